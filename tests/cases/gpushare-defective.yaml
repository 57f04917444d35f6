apiVersion: v1
kind: List
about: An object with a field of the wrong type is a warning, and its node has no known free memory.
expect:
- run: []
  jq: '[.nodes[] | [.name, .allocatedMiB, .freeMiB]]'
  is: [[bad-node, 0, null], [bad-pod, 2048, null], [sound, 3072, 12288]]
- run: []
  jq: '[.warnings[] | select(contains("missing or malformed")) | split(": ")[0]]'
  is: [node bad-node, node bad-pod, node bad-pod]
- {run: [], jq: '.complete', is: true}
items:
- kind: Node
  metadata: {name: sound}
  status: {capacity: &sound {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *sound}
# Quotes are left off in YAML, and that is no defect.
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: 0}}
  spec: {nodeName: sound, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: 3}}}]}
- kind: Node
  metadata: {name: bad-node, labels: [gpu]}
  status: {capacity: &bad-node {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *bad-node}
- kind: Node
  metadata: {name: bad-pod}
  status: {capacity: &bad-pod {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *bad-pod}
- kind: Pod
  metadata: {name: b}
  spec: {nodeName: bad-pod, containers: none}
- kind: Pod
  metadata: {name: c, annotations: [0]}
  spec: {nodeName: bad-pod, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2"}}}]}
