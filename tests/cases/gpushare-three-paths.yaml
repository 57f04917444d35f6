apiVersion: v1
kind: List
about: A pod's card comes from the allocation JSON, from the index, or from nowhere.
expect:
- {run: [], jq: '[.nodes[0].gpus[] | [.allocatedMiB, .freeMiB, .totalMiB]]', is: [[7168, 8192, 15360], [6144, 9216, 15360]]}
- run: []
  jq: '[.nodes[0].gpus[] | [.pods[] | [.namespace, .name, .allocatedMiB, .containers]]]'
  is: [[[default, a, 3072, [main]], [ml, b, 4096, [first]]], [[ml, b, 6144, [second]]]]
- {run: [], jq: '[.nodes[0].unplaced[] | [.name, .allocatedMiB]]', is: [[c, 2048]]}
- {run: [], jq: '.nodes[0] | [.scheme, .address, .ready, .allocatedMiB, .freeMiB]', is: [gpushare, 10.0.0.1, true, 15360, 15360]}
- {run: [], jq: '.totals | [.nodeCount, .gpuCount, .allocatedMiB, .totalMiB]', is: [2, 3, 15360, 46080]}
- {run: [], jq: '[.apiVersion, .kind, .complete, .warnings, .waiting]', is: [gpushare.inspect/v1, Report, true, [], []], exit: 0}
- run: []
  jq: '.nodes[0].gpus[0] | [.index, .uuid, .usedMiB, .totalCores, .allocatedCores, .totalSlots, .allocatedSlots]'
  is: [0, null, null, null, null, null, null]
- {run: [--, n2], jq: '[[.nodes[].name], .totals.totalMiB]', is: [[n2], 15360]}
items:
- kind: Node
  metadata: {name: n2}
  status:
    capacity: &one-card {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}
    allocatable: *one-card
    addresses: [{type: InternalIP, address: 10.0.0.2}]
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Node
  metadata: {name: n1}
  status:
    capacity: &two-cards {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}
    allocatable: *two-cards
    addresses: [{type: Hostname, address: n1}, {type: InternalIP, address: 10.0.0.1}, {type: InternalIP, address: 10.0.0.9}]
    conditions: *ready
- kind: Pod
  metadata: {name: c, namespace: default}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2"}}}]}
- kind: Pod
  metadata:
    name: b
    namespace: ml
    annotations: {ALIYUN_COM_GPU_MEM_IDX: "1", scheduler.framework.gpushare.allocation: '{"0":{"0":4},"1":{"1":6}}'}
  spec:
    nodeName: n1
    containers:
    - {name: first, resources: {limits: {aliyun.com/gpu-mem: "4"}}}
    - {name: second, resources: {limits: {aliyun.com/gpu-mem: "6"}}}
- kind: Pod
  metadata: {name: a, namespace: default, annotations: &card-0 {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "3"}}}]}
- kind: Pod
  metadata: {name: d, namespace: default, annotations: *card-0}
  spec: &five {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "5"}}}]}
  status: {phase: Succeeded}
- {kind: Pod, metadata: {name: e, namespace: default, annotations: *card-0}, spec: *five, status: {phase: Failed}}
