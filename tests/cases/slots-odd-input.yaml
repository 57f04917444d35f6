kind: List
about: Figures that are malformed or absurd, and fields that need more of a cluster than nodes and pods.
expect:
- run: [--, malformed]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, null, null, null, null, 1]
- run: [--, malformed]
  jq: .warnings
  is:
  - "node malformed: its GPU resources are malformed or out of range"
- run: [--, negative]
  jq: '.nodes[0] | [.name, .gpuCount, .totalSlots]'
  is: ["negative", null, null]
- run: [--, negative]
  jq: .warnings
  is:
  - "node negative: its GPU resources are malformed or out of range"
- run: [--, vast]
  jq: '.nodes[0] | [.gpuCount, .gpus, .totalSlots]'
  is: [null, [], 1000000]
- run: [--, vast]
  jq: .warnings
  is:
  - "node vast: it claims more GPUs than any node has, so none is listed"
- run: [--, bad-labels]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, 2, null, null, 2, 0]
- run: [--, bad-request]
  jq: '.nodes[0] | [.allocatedSlots, .allocatedMiB, .freeMiB, .slotPools[0].freeSlots]'
  is: [1, 1000, null, null]
- run: [--, bad-request]
  jq: .warnings
  is:
  - "node bad-request: pod ml/bad-request-a: its GPU request is malformed or out of range, and was not counted in full"
- run: [--, overhead]
  jq: '.nodes[0] | .allocatedSlots'
  is: 2
- run: [--, kai-bad-request]
  jq: '.nodes[0] | [.allocatedMiB, .freeMiB]'
  is: [15300, null]
- run: [--, kai-overfull]
  jq: '.nodes[0] | [.allocatedMiB, .unplaced[0].allocatedMiB]'
  is: [61200, 30600]
# The ceiling on cards holds for all vendors together.
- run: [--, vast-together]
  jq: '.nodes[0] | [.gpuCount, .gpus, .totalSlots]'
  is: [null, [], 2000]

items:
- kind: Node
  metadata: {name: malformed, labels: {nvidia.com/gpu.memory: "15360"}}
  status:
    capacity: {nvidia.com/gpu: "1K"}
    allocatable: {nvidia.com/gpu: "1K"}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: malformed-a, namespace: ml}
  spec: {nodeName: malformed, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: negative}
  status: {capacity: {nvidia.com/gpu: -1}, allocatable: {nvidia.com/gpu: -1}, conditions: *ready}

- kind: Node
  metadata: {name: vast}
  status: {capacity: {nvidia.com/gpu: "1M"}, allocatable: {nvidia.com/gpu: "1M"}, conditions: *ready}

- kind: Node
  metadata:
    name: bad-labels
    labels:
      nvidia.com/gpu.count: two
      nvidia.com/gpu.memory: "-1"
      nvidia.com/gpu.replicas: x
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}

- kind: Node
  metadata: {name: bad-request, labels: {nvidia.com/gpu.memory: "1000"}}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata: {name: bad-request-a, namespace: ml}
  spec: {nodeName: bad-request, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: "8Ei"}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: bad-request-b, namespace: ml}
  spec: {nodeName: bad-request, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: overhead}
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}
- kind: Pod
  metadata: {name: overhead-a, namespace: ml}
  spec:
    nodeName: overhead
    overhead: {nvidia.com/gpu: 1}
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]
  status: {phase: Running}

- kind: Node
  metadata:
    name: kai-bad-request
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata:
    name: gpu-reservation-kai-bad-request-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
  spec: {nodeName: kai-bad-request, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: kai-bad-request-a, namespace: ml}
  spec: {nodeName: kai-bad-request, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: lots}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: kai-overfull
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata:
    name: gpu-reservation-kai-overfull-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
  spec: {nodeName: kai-overfull, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: kai-overfull-a, namespace: ml}
  spec: {nodeName: kai-overfull, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 3}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: vast-together}
  status: {capacity: &both {nvidia.com/gpu: 1000, amd.com/gpu: 1000}, allocatable: *both, conditions: *ready}
