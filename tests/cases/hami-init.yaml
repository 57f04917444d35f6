apiVersion: v1
kind: List
about: A pod holds the greater of its largest init share and its ordinary ones, until its init containers have succeeded.
expect:
- run: []
  jq: '[.nodes[0].gpus[].pods[] | [.name, .allocatedSlots, .allocatedMiB, .allocatedCores, .containers]]'
  is:
  - [starting, 2, 8000, 40, [warm, one, two]]
  - [started, 2, 5000, 40, [one, two]]
  - [crashing, 2, 8000, 40, [warm, one, two]]
  - [unscheduled-init, 2, 5000, 40, [one, two]]
  - [behind-plain-init, 1, 2000, 20, [one]]
  - [two-inits, 1, 6000, 50, [warm, more]]
  - [two-inits, 1, 1000, 5, [one]]
- {run: [], jq: .warnings, is: []}
items:
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/node-nvidia-register: "a,10,9000,T4,t:b,10,9000,T4,t:c,10,9000,T4,t:d,10,9000,T4,t:e,10,9000,T4,t:f,10,9000,T4,t:g,10,9000,T4,t:"
  status: {capacity: &slots {nvidia.com/gpu: "70"}, allocatable: *slots}
- kind: Pod
  metadata: {name: starting, annotations: {hami.io/vgpu-devices-allocated: "a,NVIDIA,8000,10:;a,NVIDIA,2000,20:;a,NVIDIA,3000,20:;"}}
  spec: &spec
    nodeName: n1
    initContainers: [&warm {name: warm, resources: &card {limits: {nvidia.com/gpu: "1"}}}]
    containers: [&one {name: one, resources: *card}, {name: two, resources: *card}]
  status: {phase: Pending, initContainerStatuses: [{name: warm, state: {running: {}}}]}
- kind: Pod
  metadata: {name: started, annotations: {hami.io/vgpu-devices-allocated: "b,NVIDIA,8000,10:;b,NVIDIA,2000,20:;b,NVIDIA,3000,20:;"}}
  spec: *spec
  status: &started {phase: Running, initContainerStatuses: [{name: warm, state: {terminated: {exitCode: 0}}}]}
- kind: Pod
  metadata: {name: crashing, annotations: {hami.io/vgpu-devices-allocated: "c,NVIDIA,8000,10:;c,NVIDIA,2000,20:;c,NVIDIA,3000,20:;"}}
  spec: *spec
  status: {phase: Pending, initContainerStatuses: [{name: warm, state: {terminated: {exitCode: 1}}}]}
- kind: Pod
  metadata: {name: unscheduled-init, annotations: {hami.io/vgpu-devices-allocated: "d,NVIDIA,2000,20:;d,NVIDIA,3000,20:;"}}
  spec: *spec
  status: *started
- kind: Pod
  metadata: {name: behind-plain-init, annotations: {hami.io/vgpu-devices-allocated: "e,NVIDIA,2000,20:;"}}
  spec: {nodeName: n1, initContainers: [{name: warm}], containers: [*one]}
  status: *started
- kind: Pod
  metadata: {name: two-inits, annotations: {hami.io/vgpu-devices-allocated: "f,NVIDIA,6000,10:;f,NVIDIA,4000,50:;g,NVIDIA,1000,5:;"}}
  spec: {nodeName: n1, initContainers: [*warm, {name: more, resources: *card}], containers: [*one]}
  status: {phase: Pending}
