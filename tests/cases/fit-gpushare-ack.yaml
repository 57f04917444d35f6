kind: List
about: >
  ACK's scheduler shares out compute too, and spreads a pod evenly over cards. On "ack", GPU 0 has 12 GiB and 20% free, and two cards
  of 16 GiB are empty. "plain" has the extender, and one card of 8 GiB.
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
- &said '.pods[0] | [.verdict, (.nodes[] | select(.name == "ack").reasons[])]'
expect:
# Three times 30% on each empty card.
- {run: [fit, --memory, 4Gi, --cores, '30'], jq: *counts, is: {ack: 6, plain: 0}}
# Each part is rounded up to 8 GiB. The first pod takes GPUs 0 and 1, the second 1 and 2.
- {run: [fit, --memory, 7500Mi, --gpus, '2'], jq: *counts, is: {ack: 2, plain: 0}}
- run: [fit, --memory, 7500Mi, --gpus, '2', --cores, '10']
  jq: '[.specs[0].text | scan("aliyun.*")] | sort'
  is: ['aliyun.com/gpu-core.percentage: "20"', 'aliyun.com/gpu-count: "2"', 'aliyun.com/gpu-mem: "16"']
- {run: [why, uneven], jq: *said, is: [never, it cannot split the request evenly over 2 GPUs]}
items:
- kind: Node
  metadata: {name: ack}
  status:
    capacity: &ack {aliyun.com/gpu-mem: 48, aliyun.com/gpu-count: 3, aliyun.com/gpu-core.percentage: 300}
    allocatable: *ack
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Node
  metadata: {name: plain}
  status: {capacity: &plain {aliyun.com/gpu-mem: 8, aliyun.com/gpu-count: 1}, allocatable: *plain, conditions: *ready}
- kind: Pod
  metadata:
    name: a
    namespace: ml
    annotations:
      scheduler.framework.gpushare.allocation: '{"0":{"0":4}}'
      gpushare.alibabacloud.com/core-percentage: '{"0":{"0":80}}'
  spec: {nodeName: ack, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: 4, aliyun.com/gpu-core.percentage: 80}}}]}
- kind: Pod
  metadata: {name: uneven, namespace: ml, labels: {aliyun.com/gpu-count: "2"}}
  spec: {containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: 9}}}]}
