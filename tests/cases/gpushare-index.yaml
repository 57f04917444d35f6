apiVersion: v1
kind: List
about: A pod whose index names no card of its node counts on the node, and on no card.
expect:
- run: []
  jq: '[.nodes[0].gpus[] | [.index, .allocatedMiB, [.pods[].name]]]'
  is: [[0, 2048, [half-known]], [1, 3072, [plain, signed, zeros]]]
- {run: [], jq: '[.nodes[0].unplaced[].name]', is: [below, beyond, blank, empty, half-known, huge, minus-one, word]}
- {run: [], jq: '.nodes[0] | [.allocatedMiB, .freeMiB]', is: [15360, 46080]}
- run: []
  jq: '[.warnings[] | select(contains("which the node lacks")) | split(": ")[1]]'
  is: [pod default/below, pod default/beyond, pod default/half-known]
- run: []
  jq: '[.warnings[] | select(contains("IDX is unreadable")) | split(": ")[1]]'
  is: [pod default/blank, pod default/empty, pod default/huge, pod default/word]
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: &n1 {aliyun.com/gpu-mem: "60", aliyun.com/gpu-count: "2"}, allocatable: *n1}
- kind: Pod
  metadata: {name: plain, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
  spec: &one {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "1"}}}]}
- kind: Pod
  metadata: {name: signed, annotations: {ALIYUN_COM_GPU_MEM_IDX: "+1"}}
  spec: *one
- kind: Pod
  metadata: {name: zeros, annotations: {ALIYUN_COM_GPU_MEM_IDX: "01"}}
  spec: *one
- kind: Pod
  metadata: {name: minus-one, annotations: {ALIYUN_COM_GPU_MEM_IDX: "-1"}}
  spec: *one
- kind: Pod
  metadata: {name: blank, annotations: {ALIYUN_COM_GPU_MEM_IDX: " 1"}}
  spec: *one
- kind: Pod
  metadata: {name: word, annotations: {ALIYUN_COM_GPU_MEM_IDX: "one"}}
  spec: *one
- kind: Pod
  metadata: {name: empty, annotations: {ALIYUN_COM_GPU_MEM_IDX: ""}}
  spec: *one
- kind: Pod
  metadata: {name: beyond, annotations: {ALIYUN_COM_GPU_MEM_IDX: "2"}}
  spec: *one
- kind: Pod
  metadata: {name: below, annotations: {ALIYUN_COM_GPU_MEM_IDX: "-2"}}
  spec: *one
- kind: Pod
  metadata: {name: huge, annotations: {ALIYUN_COM_GPU_MEM_IDX: "99999999999999999999"}}
  spec: *one
- kind: Pod
  metadata: {name: half-known, annotations: {scheduler.framework.gpushare.allocation: '{"0":{"0":2,"7":3}}'}}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "5"}}}]}
