apiVersion: v1
kind: List
about: Devices are grouped into physical cards, and what a card can still give follows its layout.
expect:
- run: []
  jq: '.nodes[] | select(.name == "static-mig") | [.gpuCount, .largestFreeMiB, [.gpus[] | [.index, .uuid, .totalMiB, .allocatedMiB, .totalSlots]]]'
  is: [2, 10240, [[0, GPU-a, 35840, 20480, 3], [3, GPU-b, 5120, 0, 1]]]
- run: []
  jq: '.nodes[] | select(.name == "vfio") | [.gpuCount, .largestFreeMiB, [.gpus[] | .totalMiB, .allocatedMiB]]'
  is: [1, 0, [20480, 20480]]
- run: []
  jq: '.nodes[] | select(.name == "vfio-alone") | [.gpuCount, .totalMiB, .allocatedMiB, .totalSlots, .allocatedSlots]'
  is: [1, null, null, 1, 1]
- {run: [], jq: '.nodes[] | select(.name == "tainted") | [.freeMiB, .largestFreeMiB]', is: [35840, 5120]}
- {run: [], jq: '.nodes[] | select(.name == "amd") | [.gpuCount, .totalMiB, .totalSlots]', is: [1, 20480, 2]}
- {run: [], jq: '.nodes[] | select(.name == "untyped") | [.gpuCount, .totalMiB, .allocatedMiB, .largestFreeMiB]', is: [1, 20480, 5120, 0]}
- {run: [], jq: '.nodes[] | select(.name == "sizes") | [.freeMiB, .largestFreeMiB]', is: [15360, 8192]}
- {run: [], jq: '.nodes[] | select(.name == "no-compute") | [.freeMiB, .largestFreeMiB]', is: [15360, 0]}
- run: []
  jq: '.nodes[] | select(.name == "odd") | [.gpuCount, .totalMiB, [.gpus[] | .index, .totalMiB]]'
  is: [4, null, [0, null, 1, 5120, 2, null, 3, null]]
- {run: [], jq: '[.nodes[] | select(.name == "channels")]', is: []}
- {run: [], jq: .warnings, is: []}
parts:
- [&5 {memory: {value: 5Gi}}, &10 {memory: {value: 10Gi}}, &20 {memory: {value: 20Gi}}]
- &pool {generation: 1, resourceSliceCount: 1}
- &nvidia {driver: gpu.nvidia.com}
- &view
  name: gpu-vfio-0
  attributes: {type: {string: vfio}, resource.kubernetes.io/pciBusID: &bus {string: "0000:3b:00.0"}}
  capacity: {addressableMemory: {value: 64Gi}}
items:
- kind: NodeList
  items: [metadata: {name: static-mig}, metadata: {name: vfio}, metadata: {name: vfio-alone}, metadata: {name: tainted},
          metadata: {name: amd}, metadata: {name: untyped}, metadata: {name: sizes}, metadata: {name: no-compute},
          metadata: {name: odd}, metadata: {name: channels}]
- {kind: PodList, items: []}
- kind: ResourceSliceList
  items:
  - metadata: {name: static-mig}
    spec:
      <<: *nvidia
      nodeName: static-mig
      pool: {<<: *pool, name: static-mig}
      devices:
      - {name: gpu-0-mig-9-4-4, attributes: &of-a {type: {string: mig}, parentUUID: {string: GPU-a}}, capacity: *20}
      - {name: gpu-3-mig-19-0-1, attributes: {type: {string: mig}, parentUUID: {string: GPU-b}}, capacity: *5}
      - {name: gpu-0-mig-14-0-2, attributes: *of-a, capacity: *10}
      - {name: gpu-0-mig-19-2-1, attributes: *of-a, capacity: *5}
  - metadata: {name: vfio}
    spec:
      <<: *nvidia
      nodeName: vfio
      pool: {<<: *pool, name: vfio}
      devices: [*view, {name: gpu-0, attributes: {resource.kubernetes.io/pciBusID: *bus}, capacity: *20}]
  - metadata: {name: vfio-alone}
    spec: {<<: *nvidia, nodeName: vfio-alone, pool: {<<: *pool, name: vfio-alone}, devices: [*view]}
  - metadata: {name: tainted}
    spec:
      <<: *nvidia
      perDeviceNodeSelection: true
      pool: {<<: *pool, name: rack}
      devices:
      - {name: gpu-0, nodeName: tainted, capacity: *20, taints: [{key: xid, effect: NoExecute}]}
      - {name: gpu-1, nodeName: tainted, capacity: *10, taints: [{key: hot, effect: NoSchedule}]}
      - {name: gpu-2, nodeName: tainted, capacity: *5, taints: [{key: old, effect: None}]}
      - {name: gpu-3, allNodes: true, capacity: *20}
  - metadata: {name: amd}
    spec:
      driver: gpu.amd.com
      nodeName: amd
      pool: {<<: *pool, name: amd}
      devices:
      - {name: gpu-1-128, attributes: &part {type: {string: amdgpu-partition}, parentPciAddr: *bus}, capacity: *10}
      - {name: gpu-2-129, attributes: *part, capacity: *10}
  - metadata: {name: untyped}
    spec:
      driver: gpu.example.com
      nodeName: untyped
      pool: {<<: *pool, name: untyped}
      sharedCounters: [{name: card, counters: {<<: *20, decoder: &one {value: "1"}}}]
      devices:
      - {name: small, consumesCounters: [{counterSet: card, counters: {<<: *5, decoder: *one}}]}
      - {name: medium, consumesCounters: [{counterSet: card, counters: {<<: *10, decoder: *one}}]}
  - metadata: {name: sizes}
    spec:
      <<: *nvidia
      nodeName: sizes
      pool: {<<: *pool, name: sizes}
      devices:
      - name: gpu-0
        allowMultipleAllocations: true
        capacity: {memory: {value: 20Gi, requestPolicy: {validValues: [5Gi, 8Gi, 16Gi]}}}
  - metadata: {name: no-compute}
    spec:
      <<: *nvidia
      nodeName: no-compute
      pool: {<<: *pool, name: no-compute}
      devices: [{name: gpu-0, allowMultipleAllocations: true, capacity: {<<: *20, compute: {value: "100"}}}]
  - metadata: {name: odd}
    spec:
      <<: *nvidia
      nodeName: odd
      pool: {<<: *pool, name: odd}
      devices:
      - {name: gpu-99999999999, capacity: {memory: {value: 9Ei}}}
      - {name: gpu-1, capacity: *5}
      - {name: gpu-1, capacity: *20}
      - {name: gpu-1-again, capacity: {memory: {value: "-1"}}}
      - {name: foreign, capacity: {other.example.com/memory: {value: 1Gi}}, attributes: [7]}
      - 7
  - metadata: {name: channels}
    spec: {driver: compute-domain.nvidia.com, nodeName: channels, pool: {<<: *pool, name: channels}, devices: [{name: channel-0}]}
- kind: ResourceClaim
  metadata: {name: held-by-no-pod, namespace: ml}
  status:
    allocation:
      devices:
        results:
        - {<<: *nvidia, pool: static-mig, device: gpu-0-mig-9-4-4}
        - {<<: *nvidia, pool: vfio, device: gpu-vfio-0}
        - {<<: *nvidia, pool: vfio-alone, device: gpu-vfio-0}
        - {driver: gpu.example.com, pool: untyped, device: small}
        - {<<: *nvidia, pool: sizes, device: gpu-0, consumedCapacity: {memory: 5Gi}}
        - {<<: *nvidia, pool: no-compute, device: gpu-0, consumedCapacity: {memory: 5Gi, compute: "100"}}
