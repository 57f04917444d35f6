apiVersion: v1
kind: List
about: What cannot be placed on a card still counts against its node, and what cannot be read makes free memory unknown.
expect:
- run: []
  jq: '[.nodes[] | [.name, .allocatedMiB, .freeMiB, .gpus[0].allocatedMiB, [.unplaced[] | [.name, .allocatedMiB]]]]'
  is:
  - [bypassed, 0, null, 0, [[bare, null], [emptied, null]]]
  - [lenient, 17000, -1640, 17000, []]
  - [stranger, 3000, 12360, 1000, [[moved, 2000]]]
  - [voided, 0, null, 0, [[negative, null], [short, null], [wide, null]]]
- run: []
  jq: '[.warnings[] | select(contains("is unreadable")) | split(": ")[1]]'
  is: [pod default/negative, pod default/short, pod default/wide]
- run: []
  jq: '[.warnings[] | select(contains("allocated it none")) | split(": ")[1]]'
  is: [pod default/bare, pod default/emptied]
- run: []
  jq: '[.warnings[] | select(contains("GPU-x"))]'
  is: ["node stranger: pod default/moved: it names the card GPU-x, which the node lacks, and counts as unplaced"]
- {run: [], jq: '[.nodes[1].gpus[0].pods[] | [.name, .state]]', is: [[leaving, Terminating], [wordy, Unknown]]}
items:
- kind: Node
  metadata: {name: bypassed, annotations: &t4 {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"}}
  status: &up {capacity: &slots {nvidia.com/gpu: "10"}, allocatable: *slots}
- kind: Pod
  metadata: {name: bare}
  spec: &asking {nodeName: bypassed, containers: [{name: main, resources: {limits: {nvidia.com/gpu: "1"}}}]}
- {kind: Pod, metadata: {name: emptied, annotations: {hami.io/vgpu-devices-allocated: ";"}}, spec: *asking}
- {kind: Node, metadata: {name: lenient, annotations: *t4}, status: *up}
- kind: Pod
  metadata: {name: wordy, annotations: {hami.io/vgpu-devices-allocated: "junk:GPU-a,NVIDIA,9000,0,more,fields:;;"}}
  spec: {nodeName: lenient}
- kind: Pod
  metadata: {name: leaving, deletionTimestamp: "2026-01-05T08:00:00Z", annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,8000,0:;"}}
  spec: {nodeName: lenient}
- {kind: Node, metadata: {name: stranger, annotations: *t4}, status: *up}
- kind: Pod
  metadata: {name: moved, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,1000,0:GPU-x,NVIDIA,2000,0:;"}}
  spec: {nodeName: stranger}
- {kind: Node, metadata: {name: voided, annotations: *t4}, status: *up}
- kind: Pod
  metadata: {name: short, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,1000,0:;GPU-a,NVIDIA,1000:;"}}
  spec: &voided {nodeName: voided}
- {kind: Pod, metadata: {name: wide, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,2147483648,0:;"}}, spec: *voided}
- {kind: Pod, metadata: {name: negative, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,-5,0:;"}}, spec: *voided}
