kind: List
about: >
  The cards are idle, and a scheduler says that it lacks a resource. Where it should ignore that one, it has not been told to. The
  Volcano node's plugin has failed to advertise its memory.
items:
- kind: Node
  metadata: {name: hami, annotations: {hami.io/node-nvidia-register: "a,10,15360,100,T4,0,true:"}}
  status: {capacity: &hami {nvidia.com/gpu: 10}, allocatable: *hami, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "b,10,81920,A100,true,hami-core:"}}
  status: {capacity: &volcano {volcano.sh/vgpu-number: 10, volcano.sh/vgpu-memory: 0, volcano.sh/vgpu-cores: 100}, allocatable: *volcano, conditions: *ready}
- kind: Pod
  metadata: {name: counted}
  spec: &share {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 3000}}}]}
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/2 nodes are available: 2 Insufficient nvidia.com/gpumem. preemption: 0/2 nodes are available."}]}
- {kind: Pod, metadata: {name: twin}, spec: *share}
- kind: Pod
  metadata: {name: offered}
  spec: *share
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/2 nodes are available: 2 Insufficient nvidia.com/gpu."}]}
- kind: Pod
  metadata: {name: unasked}
  spec: *share
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/2 nodes are available: 2 Insufficient corp.example/token."}]}
- kind: Pod
  metadata: {name: volcano}
  spec: {schedulerName: volcano, containers: [{name: c, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 3000}}}]}
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/2 nodes are unavailable: 2 Insufficient volcano.sh/vgpu-memory."}]}
expect:
- run: [why]
  jq: '[.pods[] | [.name, .verdict, .cause]]'
  is:
  - [counted, never, not-ignored]
  - [offered, fits, unexplained]
  - [twin, fits, unexplained]
  - [unasked, unknown, unchecked]
  - [volcano, never, not-ignored]
- {run: [why, counted], jq: '.pods[0] | [.schedulerAgrees, (.summary | contains("nvidia.com/gpumem"))]', is: [true, true]}
