apiVersion: v1
kind: List
about: Slots, memory and cores are summed card by card, from the moment that the scheduler picks a node.
expect:
- run: []
  jq: '[.nodes[] | select(.name == "text").gpus[] | [.uuid, .model, .allocatedSlots, .totalSlots, .allocatedMiB, .totalMiB, .allocatedCores, .totalCores]]'
  is: [[GPU-a, Tesla-T4, 3, 10, 6000, 15360, 40, 100], [GPU-b, Tesla-T4, 1, 10, 3000, 15360, 30, 100]]
- run: []
  jq: '[.nodes[] | select(.name == "text").gpus[0].pods[] | [.name, .containers, .allocatedSlots, .allocatedMiB]]'
  is: [[filler, [first, third], 2, 3000], [pair, [main], 1, 3000]]
- run: []
  jq: '.nodes[] | select(.name == "text") | [.scheme, .ready, .gpuCount, .totalSlots, .allocatedSlots, .freeMiB, .largestFreeMiB]'
  is: [hami, true, 2, 20, 4, 21720, 12360]
- run: []
  jq: '[.nodes[] | select(.name == "json").gpus[] | [.index, .uuid, .healthy, .allocatedSlots, .allocatedMiB, .totalMiB, .allocatedCores, .totalCores]]'
  is: [[0, GPU-a, false, 0, 0, 46056, 0, 200], [1, GPU-b, true, 1, 30000, 46056, 100, 200]]
- {run: [], jq: '.nodes[] | select(.name == "json") | [.unhealthyGpuCount, .largestFreeMiB]', is: [1, 16056]}
- {run: [], jq: '.nodes[] | select(.name == "cordoned") | [.freeMiB, .largestFreeMiB]', is: [55296, 7168]}
- {run: [], jq: '[.waiting[].name]', is: [by-memory, chosen]}
- {run: [], jq: .warnings, is: ["node json: GPU 0 is unhealthy, and takes no new pods"]}
items:
- kind: Node
  metadata:
    name: text
    annotations:
      hami.io/node-nvidia-register: "GPU-a,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:GPU-b,10,15360,100,NVIDIA-Tesla T4,0,true,1,hami-core:"
  status: &up
    capacity: &slots {nvidia.com/gpu: "20"}
    allocatable: *slots
    conditions: [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: pair, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,3000,30:GPU-b,NVIDIA,3000,30:;"}}
  spec: {nodeName: text, containers: [{name: main, resources: {limits: {nvidia.com/gpu: "2"}}}]}
  status: &running {phase: Running}
- kind: Pod
  metadata:
    name: filler
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,1000,0:;,,0,0:;GPU-a,NVIDIA,2000,10:;"
      hami.io/vgpu-devices-to-allocate: ";"
      hami.io/bind-phase: failed
  spec:
    nodeName: text
    containers: [{name: first, resources: &one {limits: {nvidia.com/gpu: "1"}}}, {name: second}, {name: third, resources: *one}]
  status: *running
- kind: Pod
  metadata: {name: done, annotations: {hami.io/vgpu-devices-allocated: "GPU-b,NVIDIA,9000,50:;"}}
  spec: {nodeName: text, containers: &main [{name: main, resources: *one}]}
  status: {phase: Succeeded}
- kind: Node
  metadata:
    name: json
    annotations:
      hami.io/node-nvidia-register: >-
        [{"id":"GPU-b","index":1,"count":10,"devmem":46056,"devcore":200,"type":"NVIDIA A10","mode":"hami-core","health":true},
        {"id":"GPU-a","count":10,"devmem":46056,"devcore":200,"type":"NVIDIA A10","mode":"hami-core"}]
  status: *up
- kind: Pod
  metadata: {name: chosen, annotations: {hami.io/vgpu-node: json, hami.io/vgpu-devices-allocated: "GPU-b,NVIDIA,30000,100:;"}}
  spec: {containers: *main}
  status: &pending {phase: Pending}
- kind: Pod
  metadata: {name: by-memory}
  spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpumem: 3k}}}]}
  status: *pending
- kind: Pod
  metadata: {name: no-card}
  spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: "0", nvidia.com/gpumem: 3k}}}]}
  status: *pending
- kind: Node
  metadata:
    name: cordoned
    annotations:
      hami.io/node-nvidia-register: "GPU-a,10,24064,100,A10,0,true:GPU-b,10,24064,100,A10,0,true:GPU-c,10,7168,100,P4,0,true:"
      hami.io/device-cordon: "GPU-a, GPU-b ,GPU-gone"
  status: *up
