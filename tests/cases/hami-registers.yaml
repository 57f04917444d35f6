apiVersion: v1
kind: List
about: Every form of the register, under every key prefix, and registers that cannot be read.
expect:
- run: []
  jq: '[.nodes[] | select(.name | startswith("fields")) | [.name, (.gpus[] | [.index, .model, .healthy, .totalSlots, .totalMiB, .totalCores, .allocatedMiB])]]'
  is:
  - [fields-5, [0, Tesla-T4, true, 10, 15360, 100, 1500]]
  - [fields-6, [0, A10, true, 4, 23028, 150, 0]]
  - [fields-7, [0, Tesla-T4, true, 10, 15360, 100, 700], [1, Tesla-T4, false, 10, 15360, 100, 0]]
  - [fields-8, [2, Tesla-T4, true, 10, 15360, 100, 0], [5, Tesla-T4, true, 10, 8000, 100, 0]]
- {run: [], jq: '.nodes[] | select(.name == "both-prefixes") | [.gpus[].uuid]', is: [GPU-new]}
- run: []
  jq: '.nodes[] | select(.name == "down") | [.scheme, .ready, .totalMiB, .largestFreeMiB]'
  is: [hami, false, 15360, 0]
- run: []
  jq: '.nodes[] | select(.name == "renamed-unseen") | [.ready, .largestFreeMiB]'
  is: [true, 15360]
- run: []
  jq: '[.nodes[] | select(.name | startswith("bad")) | [.scheme, .gpuCount, .totalMiB, .freeMiB]] | [length, unique]'
  is: [7, [[hami, null, null, null]]]
- run: []
  jq: '[.warnings[] | select(contains("register is unreadable")) | split(":")[0]]'
  is: [node bad-fields, node bad-health, node bad-index, node bad-json, node bad-member, node bad-size, node bad-twins]
- run: []
  jq: '[.nodes[] | select(.name == "bad-fields" or .name == "unregistered") | [.scheme, (.gpus[] | .uuid, .allocatedMiB, .totalMiB)]]'
  is: [[hami, GPU-a, 900, null], [hami, GPU-z, 800, null]]
items:
- kind: Node
  metadata: {name: fields-5, annotations: {4pd.io/node-nvidia-register: "GPU-a,10,15360,NVIDIA-Tesla T4,true:"}}
  status: &up
    capacity: &slots {nvidia.com/gpu: "10"}
    allocatable: *slots
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: oldest, annotations: {4pd.io/vgpu-node: fields-5, 4pd.io/vgpu-ids-new: "GPU-a,NVIDIA,1000,0:;GPU-a,NVIDIA,500,0:"}}
- kind: Node
  metadata: {name: fields-6, annotations: {4pd.io/node-nvidia-register: "GPU-a,4,23028,150,NVIDIA-NVIDIA A10,T:"}}
  status: *up
- kind: Node
  metadata:
    name: fields-7
    annotations: {hami.io/node-nvidia-register: "GPU-b,10,15360,100,NVIDIA-Tesla T4,0,1:GPU-a,10,15360,100,NVIDIA-Tesla T4,1,False:"}
  status: *up
- kind: Pod
  metadata: {name: interim, annotations: {hami.sh/vgpu-devices-allocated: "GPU-b,NVIDIA,700,0:;"}}
  spec: {nodeName: fields-7}
- kind: Node
  metadata:
    name: fields-8
    annotations: {hami.io/node-nvidia-register: "GPU-a,10,8000,100,NVIDIA-Tesla T4,0,true,5:GPU-b,10,15360,100,NVIDIA-Tesla T4,0,true,2:"}
  status: *up
- kind: Node
  metadata:
    name: both-prefixes
    annotations: {4pd.io/node-nvidia-register: "GPU-old,10,15360,T4,true:", hami.io/node-nvidia-register: "GPU-new,10,15360,100,T4,0,true:"}
  status: *up
- kind: Node
  metadata: {name: down, annotations: &t4 {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"}}
  status: {capacity: *slots, allocatable: {nvidia.com/gpu: "0"}, conditions: *ready}
- kind: Node
  metadata: {name: renamed-unseen, annotations: *t4}
  status: {capacity: &renamed {example.com/vgpu: "10"}, allocatable: *renamed, conditions: *ready}
- kind: Node
  metadata: {name: bad-fields, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:GPU-b,10:"}}
  status: *up
- kind: Pod
  metadata: {name: seen, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,900,0:;"}}
  spec: {nodeName: bad-fields}
- {kind: Node, metadata: {name: bad-health, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,yes:"}}, status: *up}
- {kind: Node, metadata: {name: bad-index, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true,1024:"}}, status: *up}
- {kind: Node, metadata: {name: bad-json, annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10'}}, status: *up}
- {kind: Node, metadata: {name: bad-member, annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-a","devmem":[1]}]'}}, status: *up}
- {kind: Node, metadata: {name: bad-size, annotations: {hami.io/node-nvidia-register: "GPU-a,10,-1,100,T4,0,true:"}}, status: *up}
- {kind: Node, metadata: {name: bad-twins, annotations: {hami.io/node-nvidia-register: "GPU-a,1,9,T4,t:GPU-a,1,9,T4,t:"}}, status: *up}
- {kind: Node, metadata: {name: unregistered}, status: *up}
- kind: Pod
  metadata: {name: lone, annotations: {hami.io/vgpu-devices-allocated: "GPU-z,NVIDIA,800,0:;"}}
  spec: {nodeName: unregistered}
