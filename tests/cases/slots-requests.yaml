kind: List
about: A pod holds its effective request for as long as it is bound and not finished.
expect:
# A sidecar adds to the containers, and to the init containers after it.
- run: [--, requests]
  jq: '.nodes[0] | [.unplaced[].allocatedSlots]'
  is: [3, 4, 2, 5, 4, 1]
- run: [--, requests]
  jq: '.nodes[0] | [.allocatedSlots, .allocatedMiB, .freeMiB, .unplaced[3].containers]'
  is: [19, 19000, 13000, ["i0", "i1", "c0"]]
- run: [--, phases]
  jq: '.nodes[0] | [.allocatedSlots, [.unplaced[].state]]'
  is: [2, ["Pending", "Terminating"]]
- run: []
  jq: '[.waiting[].name | select(. == "too-big")]'
  is: ["too-big"]

items:
- kind: Node
  metadata: {name: requests, labels: {nvidia.com/gpu.count: "32", nvidia.com/gpu.memory: "1000"}}
  status:
    capacity: {nvidia.com/gpu: 32}
    allocatable: {nvidia.com/gpu: 32}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: requests-a, namespace: ml}
  spec:
    nodeName: requests
    containers:
    - {name: c0, resources: {limits: {nvidia.com/gpu: 1}}}
    - {name: c1, resources: {limits: {nvidia.com/gpu: 2}}}
  status: {phase: Running}
- kind: Pod
  metadata: {name: requests-b, namespace: ml}
  spec:
    nodeName: requests
    initContainers:
    - {name: i0, resources: {limits: {nvidia.com/gpu: 4}}}
    - {name: i1, resources: {limits: {nvidia.com/gpu: 1}}}
    containers:
    - {name: c0, resources: {limits: {nvidia.com/gpu: 1}}}
    - {name: c1, resources: {limits: {nvidia.com/gpu: 2}}}
  status: {phase: Running}
- kind: Pod
  metadata: {name: requests-c, namespace: ml}
  spec:
    nodeName: requests
    initContainers: [{name: i0, restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}]
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]
  status: {phase: Running}
- kind: Pod
  metadata: {name: requests-d, namespace: ml}
  spec:
    nodeName: requests
    initContainers:
    - {name: i0, restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
    - {name: i1, resources: {limits: {nvidia.com/gpu: 4}}}
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]
  status: {phase: Running}
- kind: Pod
  metadata: {name: requests-e, namespace: ml}
  spec:
    nodeName: requests
    initContainers:
    - {name: i0, resources: {limits: {nvidia.com/gpu: 4}}}
    - {name: i1, restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]
  status: {phase: Running}
- kind: Pod
  metadata: {name: requests-f, namespace: ml}
  spec:
    nodeName: requests
    initContainers: [{name: i0, resources: {limits: {nvidia.com/gpu: 1}}}]
    containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]
  status: {phase: Running}

- kind: Node
  metadata: {name: phases}
  status: {capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 4}, conditions: *ready}
- kind: Pod
  metadata: {name: phases-a, namespace: ml}
  spec: {nodeName: phases, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Pending}
- kind: Pod
  metadata: {name: phases-b, namespace: ml, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {nodeName: phases, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: phases-c, namespace: ml}
  spec: {nodeName: phases, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Succeeded}
- kind: Pod
  metadata: {name: phases-d, namespace: ml}
  spec: {nodeName: phases, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  status: {phase: Failed}
- kind: Pod
  metadata: {name: phases-e, namespace: ml}
  spec: {nodeName: phases, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 0}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: too-big, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 64}}}]}
  status: {phase: Pending}
