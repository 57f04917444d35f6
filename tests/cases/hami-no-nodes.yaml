apiVersion: v1
kind: List
about: With no nodes in sight, cards are known only from the pods that hold them.
expect:
- run: []
  jq: '[.nodes[] | [.name, .scheme, .gpuCount, .totalMiB, .allocatedMiB, .freeMiB, [.gpus[] | [.uuid, .allocatedMiB, .allocatedCores, .totalMiB]]]]'
  is:
  - [n1, hami, null, null, 7000, null, [[GPU-a, 3000, 30, null], [GPU-b, 4000, 30, null]]]
  - [n2, volcano, null, null, 300, null, [[GPU-v, 300, 25, null]]]
  - [n3, volcano, null, null, 2048, null, [[null, 2048, null, null]]]
  - [n4, hami, null, null, 4096, null, [[amd-0, 4096, null, null]]]
# Only n3's pod tells an index.
- {run: [], jq: '[.nodes[].gpus[].index]', is: [null, null, null, 1, null]}
items:
- kind: Pod
  metadata: {name: a, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,3000,30:GPU-b,NVIDIA,3000,30:;"}}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: "2"}}}]}
- kind: Pod
  metadata: {name: b, annotations: {hami.io/vgpu-node: n1, hami.io/vgpu-devices-allocated: "GPU-b,NVIDIA,1000,0:;"}}
- kind: Pod
  metadata: {name: c, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,300,25:"}}
  spec: {nodeName: n2}
- kind: Pod
  metadata: {name: d, annotations: {volcano.sh/gpu-index: "1"}}
  spec: {nodeName: n3, containers: [{name: main, resources: {limits: {volcano.sh/gpu-memory: "2048"}}}]}
- kind: Pod
  metadata: {name: e, annotations: {hami.io/amd-devices-allocated: "amd-0,AMD,4096,76:;"}}
  spec: {nodeName: n4}
