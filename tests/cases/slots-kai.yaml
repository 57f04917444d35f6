kind: List
about: KAI shares a card among the pods of a group, and rounds 15360 MiB down to 15300.
expect:
- run: [--, kai]
  jq: '.nodes[0] | [.scheme, .model, .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: ["kai", "Tesla-T4", 2, 30600, 9650, null, null]
# The reservation pod is not counted beside the pods that share its card.
- run: [--, kai]
  jq: '.nodes[0] | [.gpus[] | [.uuid, .allocatedMiB, .freeMiB, [.pods[].name]]]'
  is: [["GPU-aaaa", 9650, 5650, ["kai-a", "kai-b"]], [null, 0, 15300, []]]
- run: [--, kai]
  jq: '.nodes[0] | [.gpus[0].pods[] | [.containers, .allocatedMiB, .allocatedCores]]'
  is: [[["c0"], 7650, 50], [["c1"], 2000, 14]]
- run: [--, kai]
  jq: .warnings
  is: []
# A share of each of two cards, and two cards taken whole.
- run: [--, several]
  jq: '.nodes[0] | [.gpus[] | [.uuid, .allocatedMiB, .freeMiB, [.pods[].name]]]'
  is: [[null, 3825, 11475, ["several-a"]], ["GPU-bbbb", 11475, 3825, ["several-a", "several-b"]], [null, 15300, 0, ["several-c"]], [null, 15300, 0, ["several-c"]]]
- run: [--, several]
  jq: '.nodes[0] | .largestFreeMiB'
  is: 11475
- run: [--, several]
  jq: .warnings
  is: []
# A reservation with no pod holds its card.
- run: [--, reserved]
  jq: '.nodes[0] | [.gpus[] | [.uuid, .allocatedMiB, .freeMiB, [.pods[].name]]]'
  is: [["GPU-cccc", 15300, 0, []]]
- run: [--, ungrouped]
  jq: '.nodes[0] | [.allocatedMiB, [.unplaced[].allocatedMiB]]'
  is: [2000, [2000]]
- run: [--, sizeless]
  jq: '.nodes[0] | [.gpuCount, .totalMiB, .allocatedMiB, [.gpus[].allocatedCores]]'
  is: [2, null, null, [29, 100]]
- run: [--, sizeless]
  jq: .warnings
  is:
  - "node sizeless: it lacks a readable label nvidia.com/gpu.memory, so shares are in percent"
- run: [--, crowded]
  jq: '.nodes[0] | [.allocatedMiB, [.unplaced[].name]]'
  is: [11475, ["crowded-b"]]
- run: [--, crowded]
  jq: .warnings
  is:
  - "node crowded: pod ml/crowded-b: the node has no GPU left for its group h"
- run: [--, kai-failed]
  jq: '.nodes[0] | [.ready, .unhealthyGpuCount, [.gpus[].healthy], .largestFreeMiB]'
  is: [true, 1, [null, null], null]
- run: [--, kai-stopped]
  jq: '.nodes[0] | [.scheme, .ready, .gpuCount, .allocatedMiB]'
  is: ["kai", false, 1, 7650]
- run: [--, kai-stopped]
  jq: .warnings
  is:
  - "node kai-stopped: none of its GPUs is allocatable: the device plugin has stopped, or all of them are unhealthy"
- run: [--, kai-on-replicas]
  jq: '.nodes[0] | [.gpuCount, .allocatedMiB, .freeMiB]'
  is: [1, 7650, null]
# Without the scheduler or a group, the annotation is not KAI's.
- run: [--, not-kai]
  jq: '.nodes[0] | [.scheme, .allocatedMiB]'
  is: ["whole", 15360]
- run: []
  jq: '[.waiting[].name | select(. == "half")]'
  is: ["half"]
- run: [--, unreadable]
  jq: '.nodes[0] | [.allocatedMiB, .freeMiB]'
  is: [300, null]
- run: [--, unreadable]
  jq: .warnings
  is:
  - "node unreadable: pod ml/unreadable-a: its annotation gpu-fraction is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-b: its annotation gpu-fraction is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-c: its annotation gpu-fraction is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-d: its annotation gpu-fraction is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-e: its annotation gpu-memory is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-f: its annotation gpu-fraction-num-devices is not valid, so its share is unknown"
  - "node unreadable: pod ml/unreadable-g: its annotation gpu-fraction-num-devices is not valid, so its share is unknown"

items:
- kind: Node
  metadata:
    name: kai
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
  status:
    capacity: {nvidia.com/gpu: 2}
    allocatable: {nvidia.com/gpu: 2}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: kai-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: kai, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: kai-b
    namespace: ml
    labels: {runai-gpu-group: g}
    annotations: {gpu-memory: "2000", gpu-fraction-container-name: c1}
  spec: {nodeName: kai, schedulerName: kai-scheduler, containers: [{name: c0}, {name: c1}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: gpu-reservation-kai-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
    annotations: {run.ai/reserve_for_gpu_index: GPU-aaaa}
  spec: {nodeName: kai, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: several
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "4"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}
- kind: Pod
  metadata:
    name: several-a
    namespace: ml
    labels: {runai-gpu-group/g: g, runai-gpu-group/h: h}
    annotations: {gpu-fraction: "0.25", gpu-fraction-num-devices: "2"}
  spec: {nodeName: several, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: several-b, namespace: ml, labels: {runai-gpu-group: h}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: several, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: several-c, namespace: ml}
  spec: {nodeName: several, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: gpu-reservation-several-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
  spec: {nodeName: several, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: gpu-reservation-several-h
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: h}
    annotations: {run.ai/reserve_for_gpu_index: GPU-bbbb}
  spec: {nodeName: several, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: reserved
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata:
    name: gpu-reservation-reserved-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
    annotations: {run.ai/reserve_for_gpu_index: GPU-cccc}
  spec: {nodeName: reserved, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: ungrouped
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata: {name: ungrouped-a, namespace: ml, annotations: {gpu-memory: "1000", gpu-fraction-num-devices: "2"}}
  spec: {nodeName: ungrouped, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}

- kind: Node
  metadata: {name: sizeless}
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Pod
  metadata: {name: sizeless-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.29"}}
  spec: {nodeName: sizeless, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: sizeless-b, namespace: ml}
  spec: {nodeName: sizeless, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: crowded
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: crowded-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: crowded, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: crowded-b, namespace: ml, labels: {runai-gpu-group: h}, annotations: {gpu-fraction: "0.25"}}
  spec: {nodeName: crowded, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: kai-failed
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 2}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: kai-failed-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: kai-failed, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: kai-stopped
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 0}, allocatable: {nvidia.com/gpu: 0}, conditions: *ready}
- kind: Pod
  metadata: {name: kai-stopped-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: kai-stopped, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: kai-on-replicas
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}
- kind: Pod
  metadata: {name: kai-on-replicas-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: kai-on-replicas, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}

- kind: Node
  metadata:
    name: not-kai
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: not-kai-a, namespace: ml, annotations: {gpu-memory: "2000"}}
  spec: {nodeName: not-kai, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: half, namespace: ml, annotations: {gpu-fraction: "0.5"}}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Pending}

- kind: Node
  metadata:
    name: unreadable
    labels:
      nvidia.com/gpu.product: Tesla-T4
      nvidia.com/gpu.count: "1"
      nvidia.com/gpu.memory: "15360"
  status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 1}, conditions: *ready}
- kind: Pod
  metadata: {name: unreadable-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "1.5"}}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: unreadable-b, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: NaN}}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: unreadable-c, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0x0.8"}}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: unreadable-d
    namespace: ml
    labels: {runai-gpu-group: g}
    annotations: {gpu-fraction: "0.5", gpu-memory: "100"}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: unreadable-e, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-memory: "2Gi"}}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: unreadable-f
    namespace: ml
    labels: {runai-gpu-group: g}
    annotations: {gpu-fraction: "0.5", gpu-fraction-num-devices: "0"}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: unreadable-g
    namespace: ml
    labels: {runai-gpu-group: g}
    annotations: {gpu-fraction: "0.5", gpu-fraction-num-devices: "99999"}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: unreadable-h, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-memory: "300"}}
  spec: {nodeName: unreadable, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
