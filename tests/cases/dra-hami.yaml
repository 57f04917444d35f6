kind: List
about: >
  HAMi's driver shares memory and compute as capacities, and a claim that names no compute gets all of it. Card 1 has 11 GiB and 70 %
  free. The class of the other node's driver is selected in a way that is not evaluated.
items:
- {kind: Node, metadata: {name: n1}, status: {conditions: &ready [{type: Ready, status: "True"}]}}
- kind: DeviceClass
  metadata: {name: hami-core-gpu.project-hami.io}
  spec: {selectors: [{cel: {expression: "device.driver == 'hami-core-gpu.project-hami.io'"}}], extendedResourceName: corp.example/share}
- kind: ResourceSlice
  metadata: {name: n1}
  spec:
    driver: hami-core-gpu.project-hami.io
    nodeName: n1
    pool: {name: n1, resourceSliceCount: 1}
    devices:
    - name: hami-gpu-1
      allowMultipleAllocations: true
      capacity: &capacity
        cores: {value: 100, requestPolicy: {default: 100, validRange: {min: 0, max: 100, step: 1}}}
        memory: {value: 15Gi, requestPolicy: {default: 15Gi, validRange: {min: 1Mi, max: 15Gi, step: 1Mi}}}
    - {name: hami-gpu-0, allowMultipleAllocations: true, capacity: *capacity}
- kind: ResourceClaim
  metadata: {name: one}
  status: {allocation: {devices: {results: [{driver: hami-core-gpu.project-hami.io, pool: n1, device: hami-gpu-1, consumedCapacity: {cores: 30, memory: 4Gi}}]}}}
- {kind: Pod, metadata: {name: one}, spec: {nodeName: n1, resourceClaims: [{name: gpu, resourceClaimName: one}]}}
- {kind: Node, metadata: {name: n2}, status: {conditions: *ready}}
- kind: DeviceClass
  metadata: {name: dra.hygon.com}
  spec: {selectors: [{cel: {expression: "'%s'.format([device.driver]) == 'dra.hygon.com'"}}]}
- kind: ResourceSlice
  metadata: {name: n2}
  spec: {driver: dra.hygon.com, nodeName: n2, pool: {name: n2, resourceSliceCount: 1}, devices: [{name: hcu-0, capacity: {memory: {value: 8Gi}}}]}
- {kind: Node, metadata: {name: n3}, status: {conditions: *ready}}
- kind: ResourceSlice
  metadata: {name: n3}
  spec: {driver: ascend.project-hami.io, nodeName: n3, pool: {name: n3, resourceSliceCount: 2}, devices: [{name: npu-0, capacity: {memory: {value: 1Gi}}}]}
- kind: Pod
  metadata: {name: by-limit}
  spec: {containers: [{name: c, resources: {limits: {corp.example/share: 1}}}]}
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/3 nodes are available: 3 Insufficient corp.example/share."}]}
files:
  limits.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1024}}}]}}
filters:
- &counts '[.nodes | sort_by(.name)[].count]'
expect:
- {run: [], jq: '[.nodes[].scheme]', is: [dra, dra, dra]}
- {run: [], jq: '[.nodes[0].gpus[] | [.index, .allocatedMiB, .allocatedCores, .totalCores]]', is: [[0, 0, 0, 100], [1, 4096, 30, 100]]}
# A scheduler that lacks the feature counts the limit against nodes.
- {run: [why, by-limit], jq: '.pods[0] | [.verdict, .cause]', is: [unknown, unchecked]}
# 3 + 2 by memory; 2 + 1 by compute. A slice of n3 is missing.
- {run: [fit, --memory, 4Gi], jq: *counts, is: [5, null, null]}
- {run: [fit, --memory, 2Gi, --cores, "40"], jq: *counts, is: [3, null, null]}
- {run: [fit, -f, limits.yaml], jq: *counts, is: [null, 0, 0]}
# Two shares of 10 GiB cannot be one card, and two of 4 GiB can.
- {run: [fit, --memory, 10Gi, --gpus, "2"], jq: *counts, is: [1, 0, null]}
- {run: [fit, --memory, 4Gi, --gpus, "2"], jq: '.nodes[] | select(.name == "n1") | [.name, .count]', is: [n1, null]}
- {run: [fit, --memory, 4Gi, --gpus, "3"], jq: '.nodes[] | select(.name == "n1") | .count', is: 0}
