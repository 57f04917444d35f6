apiVersion: v1
kind: List
about: Where a device plugin advertises the cards that slices list, DRA takes over once one is allocated.
expect:
- {run: [], jq: '[.nodes[] | [.name, .scheme, .allocatedSlots]]', is: [[both, dra, 1], [plugin, whole, 1]]}
- {run: [], jq: '.nodes[0] | [.allocatedMiB, .freeMiB]', is: [16384, null]}
- run: []
  jq: .warnings
  is: ["node both: pod default/by-plugin: it asks for a GPU in a way that dra does not book, and was not counted"]
parts:
- &two {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}}
- &cards [{name: gpu-0, capacity: &size {memory: {value: 16Gi}}}, {name: gpu-1, capacity: *size}]
- &limit [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
items:
- {kind: Node, metadata: {name: both}, status: *two}
- {kind: Node, metadata: {name: plugin}, status: *two}
- kind: ResourceSlice
  metadata: {name: both}
  spec: {driver: gpu.nvidia.com, nodeName: both, pool: {name: both, resourceSliceCount: 1}, devices: *cards}
- kind: ResourceSlice
  metadata: {name: plugin}
  spec: {driver: gpu.nvidia.com, nodeName: plugin, pool: {name: plugin, resourceSliceCount: 1}, devices: *cards}
- kind: ResourceClaim
  metadata: {name: gpu, namespace: default}
  status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: both, device: gpu-0}]}}}
- {kind: Pod, metadata: {name: by-claim}, spec: {nodeName: both, resourceClaims: [{name: gpu, resourceClaimName: gpu}]}}
- {kind: Pod, metadata: {name: by-plugin}, spec: {nodeName: both, containers: *limit}}
- {kind: Pod, metadata: {name: only-by-plugin}, spec: {nodeName: plugin, containers: *limit}}
