kind: List
about: Where nodes cannot be listed, pods tell the scheme and what they hold, and no size.
expect:
- run: []
  jq: '[.nodes[] | [.scheme, .allocatedSlots]]'
  is: [["whole", 2], ["time-slicing", 1], ["mig", 2], ["kai", null]]
- run: []
  jq: '[.nodes[] | .gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .largestFreeMiB] | unique'
  is: [null]
- run: []
  jq: '.nodes[2] | [.slotPools[] | [.profile, .slotMiB, .totalSlots, .freeSlots]]'
  is: [["1g.5gb", null, null, null], [null, null, null, null]]
- run: []
  jq: '[.nodes[3].gpus[] | [.uuid, .allocatedCores]]'
  is: [["GPU-aaaa", 50]]

items:
- kind: Pod
  metadata: {name: n1-a, namespace: ml}
  spec: {nodeName: n1, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Running}

- kind: Pod
  metadata: {name: n2-a, namespace: ml}
  spec: {nodeName: n2, containers: [{name: c0, resources: {limits: {nvidia.com/gpu.shared: 1}}}]}
  status: {phase: Running}

- kind: Pod
  metadata: {name: n3-a, namespace: ml}
  spec: {nodeName: n3, containers: [{name: c0, resources: {limits: {nvidia.com/mig-1g.5gb: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: n3-b, namespace: ml}
  spec: {nodeName: n3, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}

- kind: Pod
  metadata: {name: n4-a, namespace: ml, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: n4, schedulerName: kai-scheduler, containers: [{name: c0}]}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: gpu-reservation-n4-g
    namespace: kai-resource-reservation
    labels: {app: kai-resource-reservation, runai-gpu-group: g}
    annotations: {run.ai/reserve_for_gpu_index: GPU-aaaa}
  spec: {nodeName: n4, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
