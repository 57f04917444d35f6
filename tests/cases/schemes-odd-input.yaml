kind: List
about: Figures that cannot be read, or contradict one another, give unknown sizes and a warning, and never a number.
filters:
- &node '.nodes[0] | [.totalMiB, .allocatedMiB, .freeMiB, .largestFreeMiB]'
expect:
# A grant of a device that no slice lists.
- {run: [--, dra-stray], jq: *node, is: [24576, 0, null, null]}
- {run: [--, dra-stray], jq: '[.warnings[] | contains("gpu.nvidia.com/dra-stray/gpu-7, which no slice")]', is: [true]}
# 75 of 80 GiB are taken, and the least share is 10.
- {run: [--, dra-crumbs], jq: *node, is: [81920, 76800, 5120, 0]}
# 2^32 GiB.
- {run: [--gpushare-unit, GiB, --, gpushare-vast], jq: '[.nodes[0].totalMiB, (.warnings[] | contains("out of range"))]', is: [null, true]}
# A geometry with no memory voids those of its model.
- {run: [--, hami-geometry], jq: *node, is: [40960, 0, 40960, null]}
# A placement beyond any card's slices leaves the layout unknown.
- {run: [--, hami-placement], jq: *node, is: [40960, 5120, 35840, null]}
# Two groups on one card: the second reservation has no card.
- {run: [--, kai-groups], jq: '[.nodes[0].allocatedMiB, (.warnings[] | contains("no GPU left for its group g2"))]', is: [15300, true]}
- {run: [--, koordinator-negative], jq: '[.nodes[0].freeMiB, (.warnings[] | contains("is unreadable"))]', is: [null, true]}
- {run: [--, volcano-limit], jq: '[.nodes[0].freeMiB, (.warnings[] | contains("limit is malformed"))]', is: [null, true]}
items:
- {kind: Node, metadata: {name: dra-stray}}
- kind: ResourceSlice
  metadata: {name: dra-stray}
  spec: {driver: gpu.nvidia.com, nodeName: dra-stray, pool: {name: dra-stray, resourceSliceCount: 1}, devices: [{name: gpu-0, capacity: {memory: {value: 24Gi}}}]}
- {kind: ResourceClaim, metadata: {name: stray, namespace: ml}, status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: dra-stray, device: gpu-7}]}}}}
- {kind: Pod, metadata: {name: stray, namespace: ml}, spec: {nodeName: dra-stray, resourceClaims: [{name: gpu, resourceClaimName: stray}]}}

- {kind: Node, metadata: {name: dra-crumbs}, status: {conditions: &ready [{type: Ready, status: "True"}]}}
- kind: ResourceSlice
  metadata: {name: dra-crumbs}
  spec:
    driver: gpu.nvidia.com
    nodeName: dra-crumbs
    pool: {name: dra-crumbs, resourceSliceCount: 1}
    devices: [{name: gpu-0, allowMultipleAllocations: true, capacity: {memory: {value: 80Gi, requestPolicy: {validRange: {min: 10Gi}}}}}]
- kind: ResourceClaim
  metadata: {name: most, namespace: ml}
  status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: dra-crumbs, device: gpu-0, consumedCapacity: {memory: 75Gi}}]}}}

- {kind: Node, metadata: {name: gpushare-vast}, status: {capacity: &vast {aliyun.com/gpu-mem: 4Gi, aliyun.com/gpu-count: 1}, allocatable: *vast}}

- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system}
  data:
    device-config.yaml: |
      nvidia: {knownMigGeometries: [{models: [A100], allowedGeometries: [[{memory: 5120, count: 7}], [{count: 2}]]}]}
- kind: Node
  metadata: {name: hami-geometry, annotations: {hami.io/node-nvidia-register: "a,7,40960,100,A100,0,true,0,mig:"}}
  status: &seven {capacity: &slots {nvidia.com/gpu: 7}, allocatable: *slots, conditions: *ready}
- kind: Node
  metadata:
    name: hami-placement
    annotations:
      hami.io/node-nvidia-register: >
        [{"id": "b", "count": 7, "devmem": 40960, "devcore": 100, "mode": "mig", "health": true,
          "migProfiles": [{"name": "1g", "memoryMB": 5120, "placements": [{"size": 1}, {"start": 1, "size": 1}]}]}]
  status: *seven
- kind: Pod
  metadata:
    name: far
    namespace: ml
    annotations:
      hami.io/vgpu-devices-allocated: "b,NVIDIA,5120,14:;"
      hami.io/vgpu-mig-allocations: '[{"gpuUUID": "other", "placement": {"size": 1}}, {"gpuUUID": "b", "placement": {"start": 99, "size": 1}}]'
  spec: {nodeName: hami-placement, containers: &one-card [{name: main, resources: {limits: &one {nvidia.com/gpu: 1}}}]}

- {kind: Node, metadata: {name: kai-groups, labels: {nvidia.com/gpu.memory: "15360"}}, status: {capacity: *one, allocatable: *one}}
- {kind: Pod, metadata: {name: g1, namespace: kai, labels: {runai-gpu-group: g1}}, spec: {nodeName: kai-groups, containers: *one-card}}
- {kind: Pod, metadata: {name: g2, namespace: kai, labels: {runai-gpu-group: g2}}, spec: {nodeName: kai-groups, containers: *one-card}}

- kind: Node
  metadata: {name: koordinator-negative}
  status: {capacity: &koordinator {koordinator.sh/gpu-memory-ratio: 100, koordinator.sh/gpu-memory: 16Gi}, allocatable: *koordinator}
- kind: Pod
  metadata:
    name: negative
    namespace: ml
    annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-memory-ratio":-50}}]}'}
  spec: {nodeName: koordinator-negative}

- {kind: Node, metadata: {name: volcano-limit}, status: {capacity: &volcano {volcano.sh/gpu-number: 1, volcano.sh/gpu-memory: 16384}, allocatable: *volcano}}
- kind: Pod
  metadata: {name: wordy, namespace: ml, annotations: {volcano.sh/gpu-index: "0"}}
  spec: {nodeName: volcano-limit, containers: [{name: main, resources: {limits: {volcano.sh/gpu-memory: much}}}]}
