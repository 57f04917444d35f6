apiVersion: v1
kind: List
about: A file that leaves out slices or claims shows no card as free, unless nothing refers to a claim.
expect:
- run: []
  jq: '[.nodes[] | [.name, .scheme, .gpuCount, .freeMiB]]'
  is: [[gke, dra, null, null], [idle, null, null, null]]
- {run: [], jq: '.warnings[0]', is: "node gke: the input holds no resourceslices, so its GPUs are unknown"}
- run: [--from, slices.yaml]
  jq: '[.nodes[] | [.name, .scheme, .totalMiB, .freeMiB]]'
  is: [[idle, dra, 16384, 16384]]
- run: [--from, pod.yaml]
  jq: '[.nodes[] | [.name, .scheme, .freeMiB, [.unplaced[].name]]]'
  is: [[gke, dra, null, []], [idle, dra, null, [user]]]
- run: [--from, slices.yaml, --from, pod.yaml]
  jq: '.nodes[0] | [.totalMiB, .freeMiB, .largestFreeMiB, .gpus[0].freeMiB, .unplaced[0].name]'
  is: [16384, null, null, null, user]
- run: [--from, slices.yaml, --from, pod.yaml]
  jq: .warnings
  is: ["node idle: the input holds no resourceclaims, so its free memory is unknown"]
files:
  slices.yaml: |
    kind: ResourceSlice
    metadata: {name: idle}
    spec:
      driver: gpu.nvidia.com
      nodeName: idle
      pool: {name: idle, generation: 1, resourceSliceCount: 1}
      devices: [{name: gpu-0, capacity: {memory: {value: 16Gi}}}]
  pod.yaml: |
    kind: Pod
    metadata: {name: user}
    spec: {nodeName: idle, resourceClaims: [{name: gpu, resourceClaimName: unseen}]}
items:
- {kind: Node, metadata: {name: gke, labels: {cloud.google.com/gke-gpu-dra-driver: "true"}}}
- {kind: Node, metadata: {name: idle, labels: {nvidia.com/gpu.present: "true"}}}
- {kind: PodList, items: []}
