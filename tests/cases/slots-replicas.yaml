kind: List
about: Time-slicing and MPS, by the labels of NVIDIA and of GKE.
expect:
- run: [--, sliced]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", "Tesla-T4", 2, 30720, null, 8, 3]
- run: [--, sliced]
  jq: '.nodes[0] | [.gpus[] | [.totalMiB, .totalSlots, .allocatedSlots]]'
  is: [[15360, 4, null], [15360, 4, null]]
# A replica is a turn on the card, and no part of its memory.
- run: [--, sliced]
  jq: '.nodes[0] | [.freeMiB, .largestFreeMiB, [.unplaced[] | [.name, .allocatedMiB]]]'
  is: [null, null, [["sliced-a", null], ["sliced-b", null], ["sliced-c", null]]]
- run: [--, sliced]
  jq: .warnings
  is: []
# Four replicas are one card.
- run: [--, sliced-failed]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 1, [null, null], null]
# One replica of four is no whole number of cards.
- run: [--, sliced-odd]
  jq: '.nodes[0] | [.gpuCount, .unhealthyGpuCount]'
  is: [2, null]
- run: [--, sliced-odd]
  jq: .warnings
  is:
  - "node sliced-odd: 1 of its 8 nvidia.com/gpu is unhealthy"
- run: [--, sliced-stopped]
  jq: '.nodes[0] | [.scheme, .gpuCount, .ready]'
  is: ["time-slicing", 2, false]
- run: [--, sliced-stopped]
  jq: .warnings
  is:
  - "node sliced-stopped: none of its GPUs is allocatable: the device plugin has stopped, or all of them are unhealthy"
# Replicas stay replicas when only another vendor is up.
- run: [--, sliced-beside-intel]
  jq: '.nodes[0] | [.scheme, .gpuCount, .unhealthyGpuCount]'
  is: ["time-slicing", 3, 2]
- run: [--, sliced-two-models]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", null, null, null, null, 12, 0]
- run: [--, sliced-two-models]
  jq: .warnings
  is:
  - "node sliced-two-models: it offers more GPUs than its labels describe, so their model and size are unknown"
# Without labels nothing tells the number of cards.
- run: [--, renamed-bare]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", null, null, null, null, 8, 1]
- run: [--, partly-renamed]
  jq: '.nodes[0] | [.gpuCount, .totalMiB, [.unplaced[].allocatedMiB]]'
  is: [2, 30720, [15360, null]]
- run: [--, suffix-only]
  jq: '.nodes[0] | [.scheme, .gpuCount, .gpus[0].totalSlots]'
  is: ["time-slicing", 2, 3]
- run: [--, one-replica]
  jq: '.nodes[0] | .scheme'
  is: "whole"
- run: [--, mps]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mps", "A10", 1, 23028, 2302, 10, 1]
- run: [--, mps]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 0, [true], 2302]
- run: [--, mps]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [[null, 2302, 10, 9]]
- run: [--, mps]
  jq: '.nodes[0] | .unplaced[0].allocatedCores'
  is: 10
- run: [--, mps]
  jq: .warnings
  is: []
# Each replica has 12 percent, rounded down.
- run: [--, mps-eighths]
  jq: '.nodes[0] | .unplaced[0] | [.allocatedMiB, .allocatedCores]'
  is: [3840, 24]
- run: [--, gke-whole]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "L4", 2, null, null, 2, 0]
- run: [--, gke-sliced]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", "Tesla-T4", 2, null, null, 6, 1]
- run: [--, gke-no-clients]
  jq: '.nodes[0] | [.scheme, .gpuCount]'
  is: ["time-slicing", null]
- run: [--, gke-mps]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mps", "L4", 1, null, null, 8, 2]
- run: [--, gke-mps]
  jq: '.nodes[0] | .unplaced[0].allocatedCores'
  is: 25

items:
- kind: Node
  metadata:
    name: sliced
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status:
    capacity: {nvidia.com/gpu: 8}
    allocatable: {nvidia.com/gpu: 8}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: sliced-a, namespace: ml}
  spec: {nodeName: sliced, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: sliced-b, namespace: ml}
  spec: {nodeName: sliced, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: sliced-c, namespace: ml}
  spec: {nodeName: sliced, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: sliced-failed
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 8}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}

- kind: Node
  metadata:
    name: sliced-odd
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 8}, allocatable: {nvidia.com/gpu: 7}, conditions: *ready}

- kind: Node
  metadata:
    name: sliced-stopped
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 8}, allocatable: {nvidia.com/gpu: 0}, conditions: *ready}

- kind: Node
  metadata:
    name: sliced-beside-intel
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status:
    capacity: {nvidia.com/gpu: 8, gpu.intel.com/i915: 1}
    allocatable: {nvidia.com/gpu: 0, gpu.intel.com/i915: 1}
    conditions: *ready

- kind: Node
  metadata:
    name: sliced-two-models
    labels:
      nvidia.com/gpu.product: Tesla-T4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 12}, allocatable: {nvidia.com/gpu: 12}, conditions: *ready}

- kind: Node
  metadata: {name: renamed-bare}
  status: {capacity: {nvidia.com/gpu.shared: 8}, allocatable: {nvidia.com/gpu.shared: 8}, conditions: *ready}
- kind: Pod
  metadata: {name: renamed-bare-a, namespace: ml}
  spec: {nodeName: renamed-bare, containers: [{name: c0, resources: {limits: {nvidia.com/gpu.shared: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: partly-renamed
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.replicas: "4"
      nvidia.com/gpu.memory: "15360"
  status:
    capacity: {nvidia.com/gpu: 1, nvidia.com/gpu.shared: 4}
    allocatable: {nvidia.com/gpu: 1, nvidia.com/gpu.shared: 4}
    conditions: *ready
- kind: Pod
  metadata: {name: partly-renamed-a, namespace: ml}
  spec: {nodeName: partly-renamed, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: partly-renamed-b, namespace: ml}
  spec: {nodeName: partly-renamed, containers: [{name: c0, resources: {limits: {nvidia.com/gpu.shared: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: suffix-only, labels: {nvidia.com/gpu.product: Tesla-T4-SHARED, nvidia.com/gpu.count: "2"}}
  status: {capacity: {nvidia.com/gpu: 6}, allocatable: {nvidia.com/gpu: 6}, conditions: *ready}

- kind: Node
  metadata: {name: one-replica, labels: {nvidia.com/gpu.replicas: "1", nvidia.com/gpu.sharing-strategy: time-slicing}}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}

- kind: Node
  metadata:
    name: mps
    labels:
      nvidia.com/gpu.product: NVIDIA-A10
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.replicas: "10"
      nvidia.com/gpu.memory: "23028"
      nvidia.com/gpu.sharing-strategy: mps
  status:
    capacity: {nvidia.com/gpu: 0, nvidia.com/gpu.shared: 10}
    allocatable: {nvidia.com/gpu: 0, nvidia.com/gpu.shared: 10}
    conditions: *ready
- kind: Pod
  metadata: {name: mps-a, namespace: ml}
  spec: {nodeName: mps, containers: [{name: c0, resources: {limits: {nvidia.com/gpu.shared: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: mps-eighths
    labels:
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.replicas: "8"
      nvidia.com/gpu.memory: "15360"
      nvidia.com/gpu.sharing-strategy: mps
  status: {capacity: {nvidia.com/gpu: 8}, allocatable: {nvidia.com/gpu: 8}, conditions: *ready}
- kind: Pod
  metadata: {name: mps-eighths-a, namespace: ml}
  spec:
    nodeName: mps-eighths
    containers:
    - {name: c0, resources: {limits: {nvidia.com/gpu: 1}}}
    - {name: c1, resources: {limits: {nvidia.com/gpu: 1}}}
  status: {phase: Running}

- kind: Node
  metadata: {name: gke-whole, labels: {cloud.google.com/gke-accelerator: nvidia-l4}}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}

- kind: Node
  metadata:
    name: gke-sliced
    labels:
      cloud.google.com/gke-accelerator: nvidia-tesla-t4
      cloud.google.com/gke-gpu-sharing-strategy: time-sharing
      cloud.google.com/gke-max-shared-clients-per-gpu: "3"
  status: {capacity: {nvidia.com/gpu: 6}, allocatable: {nvidia.com/gpu: 6}, conditions: *ready}
- kind: Pod
  metadata: {name: gke-sliced-a, namespace: ml}
  spec: {nodeName: gke-sliced, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: gke-no-clients, labels: {cloud.google.com/gke-gpu-sharing-strategy: time-sharing}}
  status: {capacity: {nvidia.com/gpu: 6}, allocatable: {nvidia.com/gpu: 6}, conditions: *ready}

- kind: Node
  metadata:
    name: gke-mps
    labels:
      cloud.google.com/gke-accelerator: nvidia-l4
      cloud.google.com/gke-gpu-sharing-strategy: mps
      cloud.google.com/gke-max-shared-clients-per-gpu: "8"
  status: {capacity: {nvidia.com/gpu: 8}, allocatable: {nvidia.com/gpu: 8}, conditions: *ready}
- kind: Pod
  metadata: {name: gke-mps-a, namespace: ml}
  spec: {nodeName: gke-mps, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}
