apiVersion: v1
kind: List
about: From v2.10 a card lists its MIG profiles, and the largest piece is the largest one that still has a free placement.
expect:
- run: []
  jq: '[.nodes[] | [.name, .allocatedMiB, .freeMiB, .largestFreeMiB]]'
  is: [[empty, 0, 24576, 24576], [packed, 12288, 12288, 12288], [scattered, 12288, 12288, 6144], [unlocated, 12288, 12288, null]]
items:
- kind: Node
  metadata:
    name: empty
    annotations: &a30
      hami.io/node-nvidia-register: >-
        [{"id":"GPU-m","count":4,"devmem":24576,"devcore":100,"type":"NVIDIA A30","mode":"mig","health":true,"migProfiles":[
        {"name":"1g.6gb","memoryMB":6144,"placements":[{"start":0,"size":1},{"start":1,"size":1},{"start":2,"size":1},{"start":3,"size":1}]},
        {"name":"2g.12gb","memoryMB":12288,"placements":[{"start":0,"size":2},{"start":2,"size":2}]},
        {"name":"4g.24gb","memoryMB":24576,"placements":[{"start":0,"size":4}]}]}]
  status: &up {capacity: &slots {nvidia.com/gpu: "4"}, allocatable: *slots}
- {kind: Node, metadata: {name: packed, annotations: *a30}, status: *up}
- kind: Pod
  metadata:
    name: neighbours
    annotations:
      hami.io/vgpu-devices-allocated: &two "GPU-m,NVIDIA,6144,25:;GPU-m,NVIDIA,6144,25:;"
      hami.io/vgpu-mig-allocations: '[{"gpuUUID":"GPU-m","placement":{"start":0,"size":1}},{"gpuUUID":"GPU-m","placement":{"start":1,"size":1}}]'
  spec: {nodeName: packed}
- {kind: Node, metadata: {name: scattered, annotations: *a30}, status: *up}
- kind: Pod
  metadata:
    name: apart
    annotations:
      hami.io/vgpu-devices-allocated: *two
      hami.io/vgpu-mig-allocations: '[{"gpuUUID":"GPU-m","placement":{"start":0,"size":1}},{"gpuUUID":"GPU-m","placement":{"start":3,"size":1}}]'
  spec: {nodeName: scattered}
- {kind: Node, metadata: {name: unlocated, annotations: *a30}, status: *up}
- {kind: Pod, metadata: {name: somewhere, annotations: {hami.io/vgpu-devices-allocated: *two}}, spec: {nodeName: unlocated}}
