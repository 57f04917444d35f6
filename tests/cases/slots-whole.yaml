kind: List
about: Whole GPUs of each vendor.
expect:
# The GPU Operator sets mig.strategy on every node.
- run: [--, t4]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "Tesla-T4", 4, 61440, 46080, 4, 3]
# No pod is on a card that can be named.
- run: [--, t4]
  jq: '.nodes[0] | .gpus[3] | [.index, .totalMiB, .allocatedMiB, .freeMiB, .allocatedSlots, .pods]'
  is: [3, 15360, null, null, null, []]
- run: [--, t4]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 0, [true, true, true, true], 15360]
- run: [--, t4]
  jq: .warnings
  is: []
- run: [--, bare]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, 2, null, null, 2, 2]
- run: [--, bare]
  jq: '.nodes[0] | .largestFreeMiB'
  is: 0
# An old Feature Discovery wrote bytes.
- run: [--, bytes]
  jq: '.nodes[0] | .totalMiB'
  is: 15360
# The labels describe only one of two models.
- run: [--, two-models]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, 3, null, null, 3, 0]
- run: [--, two-models]
  jq: .warnings
  is:
  - "node two-models: it offers more GPUs than its labels describe, so their model and size are unknown"
- run: [--, karpenter]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "A10G", 4, 98304, 0, 4, 0]
# Four slots of one card are not four cards.
- run: [--, unlabelled-sharing]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "A10G", 1, 24576, null, 4, 1]
- run: [--, unlabelled-sharing]
  jq: .warnings
  is:
  - "node unlabelled-sharing: it offers more nvidia.com/gpu than it has cards, and no label says how they are shared"
- run: [--, ack]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "A10", 2, 46056, 0, 2, 0]
# The fourth card is not free: it has failed.
- run: [--, one-failed]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 1, [null, null, null, null], 0]
- run: [--, one-failed]
  jq: .warnings
  is:
  - "node one-failed: 1 of its 4 GPUs is unhealthy; the API does not say which"
- run: [--, plugin-stopped]
  jq: '.nodes[0] | [.scheme, .gpuCount, .allocatedSlots]'
  is: ["whole", 2, 1]
- run: [--, plugin-stopped]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [false, null, [null, null], 0]
- run: [--, plugin-stopped]
  jq: .warnings
  is:
  - "node plugin-stopped: none of its GPUs is allocatable: the device plugin has stopped, or all of them are unhealthy"
# The key stays listed.
- run: [--, plugin-gone]
  jq: '.nodes[0] | [.scheme, .ready]'
  is: [null, false]
- run: [--, overfull]
  jq: .warnings
  is:
  - "node overfull: it is overfull: it has 1 nvidia.com/gpu, and its pods hold 2"
- run: [--, overfull-sized]
  jq: '.nodes[0] | .freeMiB'
  is: -15360
- run: [--, overfull-sized]
  jq: .warnings
  is:
  - "node overfull-sized: it is overfull: it has 15 GiB, and 30 GiB are allocated"
# 192G is GiB.
- run: [--, amd]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "Instinct-MI300X-OAM", 8, 1572864, 393216, 8, 2]
# Partitions are not cards.
- run: [--, amd-cpx]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "Instinct-MI300X-OAM", 8, null, null, 64, 3]
- run: [--, amd-cpx]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["cpx_nps4", null, 64, 61]]
- run: [--, amd-cpx-no-model]
  jq: '.nodes[0] | [.gpuCount, .gpus, .totalSlots]'
  is: [null, [], 64]
- run: [--, amd-mixed]
  jq: '.nodes[0] | .gpuCount'
  is: 8
- run: [--, amd-mixed]
  jq: '.nodes[0] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["cpx_nps4", null, 40, 40], ["spx_nps1", null, 3, 2]]
- run: [--, amd-unlike]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, 3, 65536, null, 3, 1]
- run: [--, amd-legacy]
  jq: '.nodes[0] | .totalMiB'
  is: 16384
# Memory is that of the node, and monitoring is no GPU.
- run: [--, intel]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", "Flex-170", 2, 32768, 16384, 2, 1]
- run: [--, intel-shared]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", null, 2, null, null, 20, 1]
- run: [--, intel-millicores]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["time-slicing", null, 1, 16384, null, 10, 0]
- run: [--, gaudi]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["whole", null, 8, null, null, 8, 4]
- run: [--, two-vendors]
  jq: '.nodes[0] | [.gpuCount, .totalMiB, .allocatedSlots, [.gpus[] | [.index, .model, .totalMiB]]]'
  is: [2, null, 2, [[0, "Tesla-T4", 15360], [1, null, null]]]

items:
- kind: Node
  metadata:
    name: t4
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "4"
      nvidia.com/gpu.memory: "15360"
      nvidia.com/gpu.replicas: "1"
      nvidia.com/gpu.sharing-strategy: none
      nvidia.com/mig.strategy: single
      nvidia.com/mig.capable: "true"
  status:
    capacity: {nvidia.com/gpu: 4}
    allocatable: {nvidia.com/gpu: 4}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: t4-a, namespace: ml}
  spec: {nodeName: t4, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: t4-b, namespace: ml}
  spec: {nodeName: t4, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: bare}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata: {name: bare-a, namespace: ml}
  spec: {nodeName: bare, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: bytes, labels: {nvidia.com/gpu.memory: "16106127360"}}
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}

- kind: Node
  metadata:
    name: two-models
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
      nvidia.com/gpu.replicas: "1"
  status: {capacity: {nvidia.com/gpu: 3}, allocatable: {nvidia.com/gpu: 3}, conditions: *ready}

- kind: Node
  metadata:
    name: karpenter
    labels:
      karpenter.k8s.aws/instance-gpu-name: a10g
      karpenter.k8s.aws/instance-gpu-count: "4"
      karpenter.k8s.aws/instance-gpu-memory: "24576"
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}

- kind: Node
  metadata:
    name: unlabelled-sharing
    labels:
      karpenter.k8s.aws/instance-gpu-name: a10g
      karpenter.k8s.aws/instance-gpu-count: "1"
      karpenter.k8s.aws/instance-gpu-memory: "24576"
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}
- kind: Pod
  metadata: {name: unlabelled-sharing-a, namespace: ml}
  spec: {nodeName: unlabelled-sharing, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: ack
    labels:
      aliyun.accelerator/nvidia_name: NVIDIA-A10
      aliyun.accelerator/nvidia_count: "2"
      aliyun.accelerator/nvidia_mem: "23028MiB"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}

- kind: Node
  metadata: {name: one-failed, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 3}, conditions: *ready}
- kind: Pod
  metadata: {name: one-failed-a, namespace: ml}
  spec: {nodeName: one-failed, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 3}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: plugin-stopped, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 0}, conditions: *ready}
- kind: Pod
  metadata: {name: plugin-stopped-a, namespace: ml}
  spec: {nodeName: plugin-stopped, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: plugin-gone, labels: {nvidia.com/gpu.product: Tesla-T4}}
  status: {capacity: {nvidia.com/gpu: 0}, allocatable: {nvidia.com/gpu: 0}, conditions: *ready}

- kind: Node
  metadata: {name: overfull}
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: overfull-a, namespace: ml}
  spec: {nodeName: overfull, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: overfull-sized, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: overfull-sized-a, namespace: ml}
  spec: {nodeName: overfull-sized, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: amd
    labels:
      amd.com/gpu.product-name: AMD_Instinct_MI300X_OAM
      amd.com/gpu.vram: "192G"
      amd.com/compute-memory-partition: spx_nps1
  status: {capacity: {amd.com/gpu: 8}, allocatable: {amd.com/gpu: 8}, conditions: *ready}
- kind: Pod
  metadata: {name: amd-a, namespace: ml}
  spec: {nodeName: amd, containers: [{name: c0, resources: {limits: {amd.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: amd-cpx
    labels:
      amd.com/gpu.product-name: AMD_Instinct_MI300X_OAM
      amd.com/gpu.vram: "192G"
      amd.com/compute-memory-partition: cpx_nps4
  status: {capacity: {amd.com/gpu: 64}, allocatable: {amd.com/gpu: 64}, conditions: *ready}
- kind: Pod
  metadata: {name: amd-cpx-a, namespace: ml}
  spec: {nodeName: amd-cpx, containers: [{name: c0, resources: {limits: {amd.com/gpu: 3}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: amd-cpx-no-model, labels: {amd.com/compute-memory-partition: cpx_nps4}}
  status: {capacity: {amd.com/gpu: 64}, allocatable: {amd.com/gpu: 64}, conditions: *ready}

- kind: Node
  metadata: {name: amd-mixed, labels: {amd.com/gpu.product-name: AMD_Instinct_MI300X_OAM, amd.com/gpu.vram: "192G"}}
  status:
    capacity: {amd.com/cpx_nps4: 40, amd.com/spx_nps1: 3}
    allocatable: {amd.com/cpx_nps4: 40, amd.com/spx_nps1: 3}
    conditions: *ready
- kind: Pod
  metadata: {name: amd-mixed-a, namespace: ml}
  spec: {nodeName: amd-mixed, containers: [{name: c0, resources: {limits: {amd.com/spx_nps1: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: amd-unlike, labels: {amd.com/gpu.vram.16G: "2", amd.com/gpu.vram.32G: "1"}}
  status: {capacity: {amd.com/gpu: 3}, allocatable: {amd.com/gpu: 3}, conditions: *ready}
- kind: Pod
  metadata: {name: amd-unlike-a, namespace: ml}
  spec: {nodeName: amd-unlike, containers: [{name: c0, resources: {limits: {amd.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: amd-legacy, labels: {beta.amd.com/gpu.vram: "16G"}}
  status: {capacity: {amd.com/gpu: 1}, allocatable: {amd.com/gpu: 1}, conditions: *ready}

- kind: Node
  metadata:
    name: intel
    labels:
      gpu.intel.com/product: Flex_170
      gpu.intel.com/device.count: "2"
      gpu.intel.com/memory.max: "34359738368"
  status:
    capacity: {gpu.intel.com/i915: 2, gpu.intel.com/i915_monitoring: 1, gpu.intel.com/monitoring: 1, gpu.intel.com/millicores: "2k", gpu.intel.com/tiles: 2}
    allocatable: {gpu.intel.com/i915: 2, gpu.intel.com/i915_monitoring: 1, gpu.intel.com/monitoring: 1, gpu.intel.com/millicores: "2k", gpu.intel.com/tiles: 2}
    conditions: *ready
- kind: Pod
  metadata: {name: intel-a, namespace: ml}
  spec: {nodeName: intel, containers: [{name: c0, resources: {limits: {gpu.intel.com/i915: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: intel-b, namespace: ml}
  spec: {nodeName: intel, containers: [{name: c0, resources: {limits: {gpu.intel.com/i915_monitoring: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: intel-shared, labels: {gpu.intel.com/device.count: "2"}}
  status: {capacity: {gpu.intel.com/xe: 20}, allocatable: {gpu.intel.com/xe: 20}, conditions: *ready}
- kind: Pod
  metadata: {name: intel-shared-a, namespace: ml}
  spec: {nodeName: intel-shared, containers: [{name: c0, resources: {limits: {gpu.intel.com/xe: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: intel-millicores}
  status:
    capacity: {gpu.intel.com/i915: 10, gpu.intel.com/millicores: "1k", gpu.intel.com/memory.max: "16Gi"}
    allocatable: {gpu.intel.com/i915: 10, gpu.intel.com/millicores: "1k", gpu.intel.com/memory.max: "16Gi"}
    conditions: *ready

- kind: Node
  metadata: {name: gaudi}
  status: {capacity: {habana.ai/gaudi: 8}, allocatable: {habana.ai/gaudi: 8}, conditions: *ready}
- kind: Pod
  metadata: {name: gaudi-a, namespace: ml}
  spec: {nodeName: gaudi, containers: [{name: c0, resources: {limits: {habana.ai/gaudi: 4}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: two-vendors
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status:
    capacity: {nvidia.com/gpu: 1, gpu.intel.com/i915: 1}
    allocatable: {nvidia.com/gpu: 1, gpu.intel.com/i915: 1}
    conditions: *ready
- kind: Pod
  metadata: {name: two-vendors-a, namespace: ml}
  spec:
    nodeName: two-vendors
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, gpu.intel.com/i915: 1}}}]
  status: {phase: Running}
