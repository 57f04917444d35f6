apiVersion: v1
kind: List
about: Figures out of all range are unknown, with a warning, and leave the other nodes alone.
expect:
- {run: [], jq: '.nodes[] | select(.name == "sound") | [.allocatedMiB, .freeMiB]', is: [3072, 12288]}
- {run: [], jq: '.nodes[] | select(.name == "many-cards") | [.gpuCount, .gpus]', is: [null, []]}
- {run: [], jq: '.nodes[] | select(.name == "negative-cards") | [.gpuCount, .gpus]', is: [null, []]}
- run: []
  jq: '.nodes[] | select(.name == "vast") | [.totalMiB, .freeMiB, .gpus[0].totalMiB]'
  is: [null, null, null]
- {run: [], jq: '.nodes[] | select(.name == "wordy") | .totalMiB', is: null}
- run: []
  jq: '.nodes[] | select(.name == "greedy") | [.allocatedMiB, .freeMiB, .gpus[0].freeMiB]'
  is: [2048, null, null]
- run: []
  jq: '.nodes[] | select(.name == "greedy") | [.gpus[0].pods[] | [.name, .allocatedMiB]]'
  is: [[modest, 2048], [negative, null], [overflowing, null], [vast, null], [wordy, null]]
- run: []
  jq: '[.warnings[] | select(contains("limit is malformed")) | split(": ")[1]]'
  is: [pod default/negative, pod default/overflowing, pod default/vast, pod default/wordy]
- {run: [], jq: '.nodes[] | select(.name == "generous") | [.totalMiB, .unhealthyGpuCount]', is: [15360, 0]}
- run: []
  jq: '[.warnings[] | split(": ")[0]] | unique'
  is: [node greedy, node many-cards, node negative-cards, node vast, node wordy]
- {run: [], jq: '[.complete, .totals.nodesWithUnknownMemory, .totals.totalMiB]', is: [true, 2, 107520]}
items:
- kind: Node
  metadata: {name: sound}
  status: {capacity: &sound {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *sound}
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: sound, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "3"}}}]}
- kind: Node
  metadata: {name: many-cards}
  status: {capacity: &many-cards {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2000000000"}, allocatable: *many-cards}
- kind: Node
  metadata: {name: negative-cards}
  status: {capacity: &negative-cards {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "-2"}, allocatable: *negative-cards}
- kind: Node
  metadata: {name: vast}
  status: {capacity: &vast {aliyun.com/gpu-mem: "9E", aliyun.com/gpu-count: "1"}, allocatable: *vast}
- kind: Node
  metadata: {name: wordy}
  status: {capacity: &wordy {aliyun.com/gpu-mem: "plenty", aliyun.com/gpu-count: "1"}, allocatable: *wordy}
- kind: Node
  metadata: {name: generous}
  status:
    capacity: {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}
    allocatable: {aliyun.com/gpu-mem: "99", aliyun.com/gpu-count: "1"}
- kind: Node
  metadata: {name: greedy}
  status: {capacity: &greedy {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *greedy}
- kind: Pod
  metadata: {name: modest, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: greedy, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2"}}}]}
- kind: Pod
  metadata: {name: negative, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: greedy, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "-4"}}}]}
- kind: Pod
  metadata: {name: vast, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: greedy, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "1e30"}}}]}
- kind: Pod
  metadata: {name: wordy, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: greedy, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "lots"}}}]}
- kind: Pod
  metadata: {name: overflowing, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec:
    nodeName: greedy
    containers:
    - {name: first, resources: {limits: {aliyun.com/gpu-mem: "9E"}}}
    - {name: second, resources: {limits: {aliyun.com/gpu-mem: "9E"}}}
