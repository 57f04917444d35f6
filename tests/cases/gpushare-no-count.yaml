apiVersion: v1
kind: List
about: Without gpu-count, the cards that hold a pod are known, and the totals are.
expect:
- {run: [], jq: '.nodes[] | select(.name == "bare") | [.gpuCount, .allocatedMiB, .totalMiB]', is: [null, 5120, 61440]}
- run: []
  jq: '.nodes[] | select(.name == "bare") | [.gpus[] | [.index, .allocatedMiB, .totalMiB, .freeMiB]]'
  is: [[0, 2048, null, null], [2, 3072, null, null]]
- {run: [], jq: '.nodes[] | select(.name == "labelled") | [.gpuCount, .gpus[].totalMiB]', is: [2, 15360, 15360]}
- {run: [], jq: '[.warnings[] | select(contains("gpu-count is missing")) | split(": ")[0]]', is: [node bare]}
items:
- kind: Node
  metadata: {name: bare}
  status: {capacity: &bare {aliyun.com/gpu-mem: "60"}, allocatable: *bare}
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "2"}}
  spec: {nodeName: bare, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "3"}}}]}
- kind: Pod
  metadata: {name: b, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: bare, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2"}}}]}
- kind: Node
  metadata: {name: labelled, labels: {aliyun.accelerator/nvidia_count: "2"}}
  status: {capacity: &labelled {aliyun.com/gpu-mem: "30"}, allocatable: *labelled}
