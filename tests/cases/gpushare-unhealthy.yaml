apiVersion: v1
kind: List
about: Cards fail in two ways. The plugin withdraws their memory, or a ConfigMap lists them.
expect:
- run: []
  jq: '.nodes[] | select(.name == "withdrawn") | [.gpus[] | [.allocatedMiB, .totalMiB]]'
  is: [[14336, 15360], [0, 15360], [0, 15360], [0, 15360]]
- run: []
  jq: '.nodes[] | select(.name == "withdrawn") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [1, [null, null, null, null]]
- {run: [], jq: '[.warnings[] | select(contains("does not say which")) | split(": ")[0]]', is: [node withdrawn]}
- run: []
  jq: '.nodes[] | select(.name == "all-withdrawn") | [.ready, .totalMiB, .gpus[].healthy]'
  is: [false, 30720, false, false]
- run: []
  jq: '.nodes[] | select(.name == "listed") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [2, [true, false, true, false]]
- {run: [], jq: '.nodes[] | select(.name == "listed") | .gpus[1].allocatedMiB', is: 4096}
- {run: [], jq: '.nodes[] | select(.name == "both") | [.unhealthyGpuCount, [.gpus[].healthy]]', is: [1, [null, false]]}
- run: []
  jq: '.nodes[] | select(.name == "elsewhere") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [0, [true, true]]
- run: []
  jq: '.nodes[] | select(.name == "other-key") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [0, [true, true]]
- run: []
  jq: '.nodes[] | select(.name == "beyond") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [0, [true, true]]
# The extender takes what is not an integer for card 0.
- run: []
  jq: '.nodes[] | select(.name == "spaced") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [2, [false, true, false, true]]
- run: []
  jq: '.nodes[] | select(.name == "emptied") | [.unhealthyGpuCount, [.gpus[].healthy]]'
  is: [1, [false, true]]
- {run: [], jq: '[.warnings[] | select(contains("not an integer")) | split(": ")[0]]', is: [node emptied, node spaced]}
items:
- kind: Node
  metadata: {name: withdrawn}
  status:
    capacity: {aliyun.com/gpu-mem: "60", aliyun.com/gpu-count: "4"}
    allocatable: {aliyun.com/gpu-mem: "45", aliyun.com/gpu-count: "4"}
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: withdrawn, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "14"}}}]}
- kind: Node
  metadata: {name: all-withdrawn}
  status:
    capacity: {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}
    allocatable: {aliyun.com/gpu-mem: "0", aliyun.com/gpu-count: "2"}
- kind: Node
  metadata: {name: listed}
  status: {capacity: &listed {aliyun.com/gpu-mem: "60", aliyun.com/gpu-count: "4"}, allocatable: *listed}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-listed, namespace: kube-system}, data: {gpus: "3,1,1"}}
- kind: Pod
  metadata: {name: b, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
  spec: {nodeName: listed, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
- kind: Node
  metadata: {name: both}
  status:
    capacity: {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}
    allocatable: {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "2"}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-both, namespace: kube-system}, data: {gpus: "1"}}
- kind: Node
  metadata: {name: elsewhere}
  status: {capacity: &elsewhere {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *elsewhere}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-elsewhere, namespace: default}, data: {gpus: "1"}}
- kind: Node
  metadata: {name: other-key}
  status: {capacity: &other-key {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *other-key}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-other-key, namespace: kube-system}, data: {cards: "1"}}
- kind: Node
  metadata: {name: beyond}
  status: {capacity: &beyond {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *beyond}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-beyond, namespace: kube-system}, data: {gpus: "2,-1"}}
- kind: Node
  metadata: {name: spaced}
  status: {capacity: &spaced {aliyun.com/gpu-mem: "60", aliyun.com/gpu-count: "4"}, allocatable: *spaced}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-spaced, namespace: kube-system}, data: {gpus: "2, 3"}}
- kind: Node
  metadata: {name: emptied}
  status: {capacity: &emptied {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *emptied}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-emptied, namespace: kube-system}, data: {gpus: ""}}
