kind: List
about: MIG instances, by the labels of NVIDIA and of GKE.
expect:
# The labels count instances, and two cards would be an inference.
- run: [--, single]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", "A100-SXM4-40GB", null, 68096, 14592, 14, 3]
- run: [--, single]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["1g.5gb", 4864, 14, 11]]
- run: [--, single]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 0, [], 4864]
- run: [--, single]
  jq: .warnings
  is: []
- run: [--, single-counted]
  jq: '.nodes[0] | [.gpuCount, .unhealthyGpuCount, .totalMiB, .gpus[0].totalMiB]'
  is: [2, 1, 68096, 40960]
- run: [--, single-failed]
  jq: .warnings
  is:
  - "node single-failed: 7 of its 14 nvidia.com/gpu are unhealthy"
# A replica of an instance has no size.
- run: [--, single-shared]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", "A100-SXM4-40GB", null, 68096, null, 28, 1]
- run: [--, single-invalid]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", "A100-SXM4-40GB", null, null, null, 2, 0]
- run: [--, single-invalid]
  jq: .warnings
  is:
  - "node single-invalid: its MIG layout does not suit the strategy \"single\": use \"mixed\""
# 40960 + 19968 + 3 x 4864, of which 40960 + 2 x 4864 are held.
- run: [--, mixed]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", "A100-SXM4-40GB", 2, 75520, 50688, 5, 3]
- run: [--, mixed]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [[null, 40960, 1, 0], ["1g.5gb", 4864, 3, 1], ["3g.20gb", 19968, 1, 1]]
- run: [--, mixed]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 0, [true, true], 19968]
- run: [--, mixed]
  jq: .warnings
  is: []
- run: [--, mixed-shared]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", null, 1, 34048, null, 14, 1]
- run: [--, mixed-shared]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["1g.5gb", null, 14, 13]]
# The size in the name is rounded.
- run: [--, mixed-bare]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", null, null, null, null, 1, 0]
# A pod holds an instance that is gone, so nothing is known to be free.
- run: [--, recut]
  jq: '.nodes[0] | [.freeMiB, [.slotPools[] | [.totalSlots, .allocatedSlots]]]'
  is: [null, [[7, 0], [0, 1]]]
- run: [--, recut]
  jq: .warnings
  is:
  - "node recut: it is overfull: it has 0 nvidia.com/mig-3g.20gb, and its pods hold 1"
# 42 slots are 14 instances on 2 cards.
- run: [--, gke-partitions]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["mig", "Tesla-A100", 2, null, null, 42, 1]
- run: [--, gke-partitions]
  jq: '.nodes[0] | .gpus[0].totalSlots'
  is: 21
# The size of a card is not that of an instance.
- run: [--, gke-card-labels]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["3g.20gb", null, 2, 2]]

items:
- kind: Node
  metadata:
    name: single
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB-MIG-1g.5gb
      nvidia.com/gpu.count: "14"
      nvidia.com/gpu.memory: "4864"
      nvidia.com/gpu.replicas: "1"
  status:
    capacity: {nvidia.com/gpu: 14}
    allocatable: {nvidia.com/gpu: 14}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: single-a, namespace: ml}
  spec: {nodeName: single, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: single-b, namespace: ml}
  spec: {nodeName: single, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: single-counted
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB-MIG-1g.5gb
      nvidia.com/gpu.count: "14"
      nvidia.com/gpu.memory: "4864"
      nvidia.com/gpu.replicas: "1"
      karpenter.k8s.aws/instance-gpu-count: "2"
      karpenter.k8s.aws/instance-gpu-memory: "40960"
  status: {capacity: {nvidia.com/gpu: 14}, allocatable: {nvidia.com/gpu: 7}, conditions: *ready}

- kind: Node
  metadata:
    name: single-failed
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB-MIG-1g.5gb
      nvidia.com/gpu.count: "14"
      nvidia.com/gpu.memory: "4864"
      nvidia.com/gpu.replicas: "1"
  status: {capacity: {nvidia.com/gpu: 14}, allocatable: {nvidia.com/gpu: 7}, conditions: *ready}

- kind: Node
  metadata:
    name: single-shared
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB-MIG-1g.5gb-SHARED
      nvidia.com/gpu.count: "14"
      nvidia.com/gpu.memory: "4864"
      nvidia.com/gpu.replicas: "2"
  status: {capacity: {nvidia.com/gpu: 28}, allocatable: {nvidia.com/gpu: 28}, conditions: *ready}
- kind: Pod
  metadata: {name: single-shared-a, namespace: ml}
  spec: {nodeName: single-shared, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: single-invalid
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB-MIG-INVALID
      nvidia.com/gpu.count: "0"
      nvidia.com/gpu.memory: "0"
      nvidia.com/gpu.replicas: "0"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}

- kind: Node
  metadata:
    name: mixed
    labels:
      nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "40960"
      nvidia.com/gpu.replicas: "1"
      nvidia.com/mig.strategy: mixed
      nvidia.com/mig-3g.20gb.count: "1"
      nvidia.com/mig-3g.20gb.memory: "19968"
      nvidia.com/mig-3g.20gb.replicas: "1"
      nvidia.com/mig-1g.5gb.count: "3"
      nvidia.com/mig-1g.5gb.memory: "4864"
      nvidia.com/mig-1g.5gb.replicas: "1"
  status:
    capacity: {nvidia.com/gpu: 1, nvidia.com/mig-3g.20gb: 1, nvidia.com/mig-1g.5gb: 3, nvidia.com/mig-2g.10gb: 0}
    allocatable: {nvidia.com/gpu: 1, nvidia.com/mig-3g.20gb: 1, nvidia.com/mig-1g.5gb: 3, nvidia.com/mig-2g.10gb: 0}
    conditions: *ready
- kind: Pod
  metadata: {name: mixed-a, namespace: ml}
  spec: {nodeName: mixed, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: mixed-b, namespace: ml}
  spec: {nodeName: mixed, containers: [{name: c0, resources: {limits: {nvidia.com/mig-1g.5gb: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: mixed-shared
    labels:
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.replicas: "0"
      nvidia.com/mig-1g.5gb.count: "7"
      nvidia.com/mig-1g.5gb.memory: "4864"
      nvidia.com/mig-1g.5gb.replicas: "2"
  status:
    capacity: {nvidia.com/mig-1g.5gb.shared: 14}
    allocatable: {nvidia.com/mig-1g.5gb.shared: 14}
    conditions: *ready
- kind: Pod
  metadata: {name: mixed-shared-a, namespace: ml}
  spec: {nodeName: mixed-shared, containers: [{name: c0, resources: {limits: {nvidia.com/mig-1g.5gb.shared: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: mixed-bare}
  status: {capacity: {nvidia.com/mig-1g.10gb.me: 1}, allocatable: {nvidia.com/mig-1g.10gb.me: 1}, conditions: *ready}

- kind: Node
  metadata: {name: recut, labels: {nvidia.com/mig-1g.5gb.memory: "4864"}}
  status: {capacity: {nvidia.com/mig-1g.5gb: 7}, allocatable: {nvidia.com/mig-1g.5gb: 7}, conditions: *ready}
- kind: Pod
  metadata: {name: recut-a, namespace: ml}
  spec: {nodeName: recut, containers: [{name: c0, resources: {limits: {nvidia.com/mig-3g.20gb: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: gke-partitions
    labels:
      cloud.google.com/gke-accelerator: nvidia-tesla-a100
      cloud.google.com/gke-gpu-sharing-strategy: time-sharing
      cloud.google.com/gke-max-shared-clients-per-gpu: "3"
      cloud.google.com/gke-gpu-partition-size: "1g.5gb"
  status: {capacity: {nvidia.com/gpu: 42}, allocatable: {nvidia.com/gpu: 42}, conditions: *ready}
- kind: Pod
  metadata: {name: gke-partitions-a, namespace: ml}
  spec: {nodeName: gke-partitions, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: gke-card-labels
    labels:
      cloud.google.com/gke-gpu-partition-size: "3g.20gb"
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "40960"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
