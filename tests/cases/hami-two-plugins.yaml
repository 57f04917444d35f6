kind: List
about: >
  NVIDIA's own plugin registered last on "both", which offers its 2 cards where HAMi has 20 slots. The kubelet admits 2 pods there. The
  register of "lost" lacks a card that the kubelet still counts.
items:
- kind: Node
  metadata: {name: both, annotations: {hami.io/node-nvidia-register: "a,10,15360,100,T4,0,true:b,10,15360,100,T4,0,true:"}}
  status: {capacity: &two {nvidia.com/gpu: 2}, allocatable: *two, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: held, annotations: {hami.io/vgpu-devices-allocated: "a,NVIDIA,1024,0:;"}}, spec: {nodeName: both}}
- kind: Node
  metadata: {name: lost, annotations: {hami.io/node-nvidia-register: "c,10,15360,100,T4,0,true:"}}
  status: {capacity: &twenty {nvidia.com/gpu: 20}, allocatable: *twenty, conditions: *ready}
- kind: Node
  metadata: {name: sound, annotations: {hami.io/node-nvidia-register: "d,10,15360,100,T4,0,true:"}}
  status: {capacity: &ten {nvidia.com/gpu: 10}, allocatable: *ten, conditions: *ready}
- kind: Node
  metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "e,10,15360,T4,true,hami-core:"}}
  status: {capacity: &four {volcano.sh/vgpu-number: 4}, allocatable: *four, conditions: *ready}
expect:
- run: [check]
  jq: '[.findings[] | [.code, .node, (.message | contains("own device plugin"))]]'
  is: [[gpu-count-mismatch, both, true], [gpu-count-mismatch, lost, false], [gpu-count-mismatch, volcano, false]]
- {run: [fit, --memory, 1Gi], jq: '.nodes | map({(.name): .count}) | add', is: {both: 1, lost: 10, sound: 10, volcano: 4}}
