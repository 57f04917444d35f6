# GPU 0 has 8 GiB and 40% of compute free, GPU 1 is empty, and GPU 2 has failed.
kind: List
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: &n1 {koordinator.sh/gpu: 200, koordinator.sh/gpu-core: 200, koordinator.sh/gpu-memory-ratio: 200, koordinator.sh/gpu-memory: 32Gi, koordinator.sh/gpu.shared: 200}, allocatable: *n1, conditions: [{type: Ready, status: "True"}]}
- kind: Device
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: n1}
  spec:
    devices:
    - {type: gpu, minor: 0, health: true, resources: {koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory: 16Gi}}
    - {type: gpu, minor: 1, health: true, resources: {koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory: 16Gi}}
    - {type: gpu, minor: 2, health: false, resources: {koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory: 16Gi}}
- kind: Pod
  metadata: {name: a, ownerReferences: [{kind: Job, name: a, controller: true}], namespace: ml, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":60,"koordinator.sh/gpu-memory-ratio":50}}]}'}}
  spec: {nodeName: n1, schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu-core: 60, koordinator.sh/gpu-memory-ratio: 50}}}]}
- kind: Pod
  metadata: {name: halves, namespace: ml}
  spec: {schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu.shared: 2, koordinator.sh/gpu-memory-ratio: 100}}}]}
- kind: Pod
  metadata: {name: cores, namespace: ml}
  spec: {schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu.shared: 2, koordinator.sh/gpu-memory: 2Gi, koordinator.sh/gpu-core: 82}}}]}
- kind: Pod
  metadata: {name: two, namespace: ml}
  spec: {schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu: 200}}}]}
- kind: Pod
  metadata: {name: odd, namespace: ml}
  spec: {schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu: 150}}}]}
- kind: Pod
  metadata: {name: large, namespace: ml}
  spec: {schedulerName: koord-scheduler, containers: [{name: c0, resources: {limits: {koordinator.sh/gpu-memory: 17Gi}}}]}
- kind: Pod
  metadata: {name: lost, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {koordinator.sh/gpu: 10}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 1}
- {run: [why, halves], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("reservations"))]', is: [fits, true]}
- {run: [why, cores], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("40% of compute free"))]', is: [not-now, true]}
- {run: [why, two], jq: *room, is: [not-now, ["a"]]}
- {run: [why, odd], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("only whole GPUs"))]', is: [never, true]}
- {run: [why, large], jq: *verdict, is: never}
- {run: [why, lost], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("koord-scheduler"))]', is: [wrong-scheduler, true]}
- {run: [fit, --memory, 5Gi], jq: *counts, is: {n1: 4}}
- {run: [fit, --memory, 1Gi, --cores, '30'], jq: *counts, is: {n1: 4}}
- {run: [fit, --gpus, '1'], jq: *counts, is: {n1: 1}}
# GPU 0 has room for two such shares.
- {run: [fit, --gpus, '2', --memory, 4Gi], jq: '[.count, (.specs[0].text | scan("koordinator.sh/.*"))]', is: [2, 'koordinator.sh/gpu-memory: "8192Mi"', 'koordinator.sh/gpu.shared: "2"']}
