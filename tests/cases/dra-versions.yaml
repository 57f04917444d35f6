apiVersion: v1
kind: List
about: >-
  The same devices and claims in each version of DRA's API, on a node named after it. Card 0 is in a
  claim of three pods and in a monitoring claim, card 1 has consumable capacity, and card 2 has 25 MIG
  alternatives. The stale-* nodes have half of a pool's newest generation.
expect:
- {run: [], jq: '[.nodes[] | select(.name | startswith("v1")) | .name]', is: [v1, v1beta1, v1beta2]}
- run: []
  jq: '[.nodes[3:][] | [.gpuCount, .totalMiB, .allocatedMiB, .freeMiB, .largestFreeMiB]] | unique'
  is: [[3, 139264, 67584, 71680, 51200]]
- run: []
  jq: '[.nodes[3:][].gpus[0] | [.uuid, .allocatedMiB, .allocatedSlots, [.pods[] | .name, .allocatedMiB]]] | unique'
  is: [[GPU-0, 16384, 1, [a, 16384, b, 16384, c, 16384]]]
- run: []
  jq: '[.nodes[3:][].gpus[1] | [.totalMiB, .allocatedMiB, .totalSlots, [.pods[].allocatedMiB]]] | unique'
  is: [[81920, 30720, null, [20480, 10240]]]
- run: []
  jq: '[.nodes[3:][].gpus[2] | [.uuid, .totalMiB, .allocatedMiB, .freeMiB]] | unique'
  is: [[GPU-2, 40960, 20480, 20480]]
- run: []
  jq: '[.nodes[:3][] | [.gpuCount, .totalMiB, [.gpus[] | .index, .freeMiB]]] | unique'
  is: [[null, null, [0, 16384]]]
- {run: [], jq: '[.warnings[] | test("^node stale-.* is incomplete, with 1 of 2 slices")]', is: [true, true, true]}
- {run: [], jq: '[.waiting[] | .namespace + "/" + .name]', is: [v1/waits, v1beta1/waits, v1beta2/waits]}
parts:
- &plain {attributes: {type: {string: gpu}, uuid: {string: GPU-0}}, capacity: {memory: {value: 16Gi}}}
- &consumable
  allowMultipleAllocations: true
  capacity:
    gpu.nvidia.com/memory: {value: 80Gi, requestPolicy: {default: 10Gi, validRange: {min: 10Gi, step: 10Gi}}}
- &mig {type: {string: mig}, parentUUID: {string: GPU-2}}
- [&1 {value: "1"}, &5 {memory: {value: 5Gi}}, &10 {memory: {value: 10Gi}}, &20 {memory: {value: 20Gi}}]
- &counters {<<: &40 {memory: {value: 40Gi}}, s0: *1, s1: *1, s2: *1, s3: *1, s4: *1, s5: *1, s6: *1, s7: *1}
- &uncut
  attributes: {type: {string: gpu}, uuid: {string: GPU-2}}
  capacity: *40
  consumesCounters: [{counterSet: card, counters: *counters}]
- &5at0 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s0: *1}}]}
- &5at1 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s1: *1}}]}
- &5at2 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s2: *1}}]}
- &5at3 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s3: *1}}]}
- &5at4 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s4: *1}}]}
- &5at5 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s5: *1}}]}
- &5at6 {attributes: *mig, capacity: *5, consumesCounters: [{counterSet: card, counters: {<<: *5, s6: *1}}]}
- &10at0 {attributes: *mig, capacity: *10, consumesCounters: [{counterSet: card, counters: {<<: *10, s0: *1, s1: *1}}]}
- &10at2 {attributes: *mig, capacity: *10, consumesCounters: [{counterSet: card, counters: {<<: *10, s2: *1, s3: *1}}]}
- &10at4 {attributes: *mig, capacity: *10, consumesCounters: [{counterSet: card, counters: {<<: *10, s4: *1, s5: *1}}]}
- &10at6 {attributes: *mig, capacity: *10, consumesCounters: [{counterSet: card, counters: {<<: *10, s6: *1, s7: *1}}]}
- &20at0 {attributes: *mig, capacity: *20, consumesCounters: [{counterSet: card, counters: {<<: *20, s0: *1, s1: *1, s2: *1, s3: *1}}]}
- &20at4 {attributes: *mig, capacity: *20, consumesCounters: [{counterSet: card, counters: {<<: *20, s4: *1, s5: *1, s6: *1, s7: *1}}]}
- &40at0 {attributes: *mig, capacity: *40, consumesCounters: [{counterSet: card, counters: *counters}]}
- &flat
  - {name: gpu-0, <<: *plain}
  - {name: gpu-1, <<: *consumable}
  - {name: gpu-2, <<: *uncut}
  - {name: gpu-2-mig-1g5gb-19-0, <<: *5at0}
  - {name: gpu-2-mig-1g5gb-19-1, <<: *5at1}
  - {name: gpu-2-mig-1g5gb-19-2, <<: *5at2}
  - {name: gpu-2-mig-1g5gb-19-3, <<: *5at3}
  - {name: gpu-2-mig-1g5gb-19-4, <<: *5at4}
  - {name: gpu-2-mig-1g5gb-19-5, <<: *5at5}
  - {name: gpu-2-mig-1g5gb-19-6, <<: *5at6}
  - {name: gpu-2-mig-1g5gb-me-20-0, <<: *5at0}
  - {name: gpu-2-mig-1g5gb-me-20-1, <<: *5at1}
  - {name: gpu-2-mig-1g5gb-me-20-2, <<: *5at2}
  - {name: gpu-2-mig-1g5gb-me-20-3, <<: *5at3}
  - {name: gpu-2-mig-1g5gb-me-20-4, <<: *5at4}
  - {name: gpu-2-mig-1g5gb-me-20-5, <<: *5at5}
  - {name: gpu-2-mig-1g5gb-me-20-6, <<: *5at6}
  - {name: gpu-2-mig-1g10gb-15-0, <<: *10at0}
  - {name: gpu-2-mig-1g10gb-15-2, <<: *10at2}
  - {name: gpu-2-mig-1g10gb-15-4, <<: *10at4}
  - {name: gpu-2-mig-1g10gb-15-6, <<: *10at6}
  - {name: gpu-2-mig-2g10gb-14-0, <<: *10at0}
  - {name: gpu-2-mig-2g10gb-14-2, <<: *10at2}
  - {name: gpu-2-mig-2g10gb-14-4, <<: *10at4}
  - {name: gpu-2-mig-3g20gb-9-0, <<: *20at0}
  - {name: gpu-2-mig-3g20gb-9-4, <<: *20at4}
  - {name: gpu-2-mig-4g20gb-5-0, <<: *20at0}
  - {name: gpu-2-mig-7g40gb-0-0, <<: *40at0}
- &basic
  - {name: gpu-0, basic: *plain}
  - {name: gpu-1, basic: *consumable}
  - {name: gpu-2, basic: *uncut}
  - {name: gpu-2-mig-1g5gb-19-0, basic: *5at0}
  - {name: gpu-2-mig-1g5gb-19-1, basic: *5at1}
  - {name: gpu-2-mig-1g5gb-19-2, basic: *5at2}
  - {name: gpu-2-mig-1g5gb-19-3, basic: *5at3}
  - {name: gpu-2-mig-1g5gb-19-4, basic: *5at4}
  - {name: gpu-2-mig-1g5gb-19-5, basic: *5at5}
  - {name: gpu-2-mig-1g5gb-19-6, basic: *5at6}
  - {name: gpu-2-mig-1g5gb-me-20-0, basic: *5at0}
  - {name: gpu-2-mig-1g5gb-me-20-1, basic: *5at1}
  - {name: gpu-2-mig-1g5gb-me-20-2, basic: *5at2}
  - {name: gpu-2-mig-1g5gb-me-20-3, basic: *5at3}
  - {name: gpu-2-mig-1g5gb-me-20-4, basic: *5at4}
  - {name: gpu-2-mig-1g5gb-me-20-5, basic: *5at5}
  - {name: gpu-2-mig-1g5gb-me-20-6, basic: *5at6}
  - {name: gpu-2-mig-1g10gb-15-0, basic: *10at0}
  - {name: gpu-2-mig-1g10gb-15-2, basic: *10at2}
  - {name: gpu-2-mig-1g10gb-15-4, basic: *10at4}
  - {name: gpu-2-mig-1g10gb-15-6, basic: *10at6}
  - {name: gpu-2-mig-2g10gb-14-0, basic: *10at0}
  - {name: gpu-2-mig-2g10gb-14-2, basic: *10at2}
  - {name: gpu-2-mig-2g10gb-14-4, basic: *10at4}
  - {name: gpu-2-mig-3g20gb-9-0, basic: *20at0}
  - {name: gpu-2-mig-3g20gb-9-4, basic: *20at4}
  - {name: gpu-2-mig-4g20gb-5-0, basic: *20at0}
  - {name: gpu-2-mig-7g40gb-0-0, basic: *40at0}
- &shared {resourceClaims: [{name: gpu, resourceClaimName: shared}], containers: [{name: main}]}
- &monitor {resourceClaims: [{name: gpu, resourceClaimName: monitor}], containers: [{name: main}]}
- &large {resourceClaims: [{name: gpu, resourceClaimName: large}], containers: [{name: main}]}
- &small {resourceClaims: [{name: gpu, resourceClaimName: small}], containers: [{name: main}]}
- &half {resourceClaims: [{name: gpu, resourceClaimName: half}], containers: [{name: main}]}
- &pending {resourceClaims: [{name: gpu, resourceClaimName: pending}], containers: [{name: main}]}
items:
- {kind: Node, metadata: {name: v1}}
- {kind: Node, metadata: {name: stale-v1}}
- kind: ResourceSliceList
  apiVersion: resource.k8s.io/v1
  items:
  - metadata: {name: v1-devices}
    spec:
      <<: &pool-v1 {driver: gpu.nvidia.com, nodeName: v1, pool: {name: v1, generation: 1, resourceSliceCount: 2}}
      devices: *flat
  - metadata: {name: v1-shared-counters}
    spec: {<<: *pool-v1, sharedCounters: [{name: card, counters: *counters}]}
  - metadata: {name: v1-old}
    spec:
      <<: &stale-v1 {driver: gpu.nvidia.com, nodeName: stale-v1}
      pool: {name: stale-v1, generation: 3, resourceSliceCount: 1}
      devices: [{name: gpu-0, <<: *plain}, {name: gpu-1, <<: *consumable}]
  - metadata: {name: v1-new}
    spec:
      <<: *stale-v1
      pool: {name: stale-v1, generation: 4, resourceSliceCount: 2}
      devices: [{name: gpu-0, <<: *plain}]
- kind: ResourceClaimList
  apiVersion: resource.k8s.io/v1
  items:
  - metadata: {name: shared, namespace: v1}
    status: {allocation: {devices: {results: [{<<: &in-v1 {driver: gpu.nvidia.com, pool: v1}, device: gpu-0}]}}}
  - metadata: {name: monitor, namespace: v1}
    status: {allocation: {devices: {results: [{<<: *in-v1, device: gpu-0, adminAccess: true}]}}}
  - metadata: {name: large, namespace: v1}
    status: {allocation: {devices: {results: [{<<: *in-v1, device: gpu-1, consumedCapacity: {memory: 20Gi}}]}}}
  - metadata: {name: small, namespace: v1}
    status: {allocation: {devices: {results: [{<<: *in-v1, device: gpu-1, consumedCapacity: {memory: 10Gi}}]}}}
  - metadata: {name: half, namespace: v1}
    status: {allocation: {devices: {results: [{<<: *in-v1, device: gpu-2-mig-3g20gb-9-0}]}}}
  - metadata: {name: pending, namespace: v1}
    spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}
- kind: PodList
  items:
  - {metadata: {name: a, namespace: v1}, spec: {<<: *shared, nodeName: v1}}
  - {metadata: {name: b, namespace: v1}, spec: {<<: *shared, nodeName: v1}}
  - {metadata: {name: c, namespace: v1}, spec: {<<: *shared, nodeName: v1}}
  - {metadata: {name: monitor, namespace: v1}, spec: {<<: *monitor, nodeName: v1}}
  - {metadata: {name: large, namespace: v1}, spec: {<<: *large, nodeName: v1}}
  - {metadata: {name: small, namespace: v1}, spec: {<<: *small, nodeName: v1}}
  - {metadata: {name: half, namespace: v1}, spec: {<<: *half, nodeName: v1}}
  - {metadata: {name: waits, namespace: v1}, spec: *pending}
- {kind: Node, metadata: {name: v1beta2}}
- {kind: Node, metadata: {name: stale-v1beta2}}
- kind: ResourceSliceList
  apiVersion: resource.k8s.io/v1beta2
  items:
  - metadata: {name: v1beta2-devices}
    spec:
      <<: &pool-v1beta2 {driver: gpu.nvidia.com, nodeName: v1beta2, pool: {name: v1beta2, generation: 1, resourceSliceCount: 2}}
      devices: *flat
  - metadata: {name: v1beta2-shared-counters}
    spec: {<<: *pool-v1beta2, sharedCounters: [{name: card, counters: *counters}]}
  - metadata: {name: v1beta2-old}
    spec:
      <<: &stale-v1beta2 {driver: gpu.nvidia.com, nodeName: stale-v1beta2}
      pool: {name: stale-v1beta2, generation: 3, resourceSliceCount: 1}
      devices: [{name: gpu-0, <<: *plain}, {name: gpu-1, <<: *consumable}]
  - metadata: {name: v1beta2-new}
    spec:
      <<: *stale-v1beta2
      pool: {name: stale-v1beta2, generation: 4, resourceSliceCount: 2}
      devices: [{name: gpu-0, <<: *plain}]
- kind: ResourceClaimList
  apiVersion: resource.k8s.io/v1beta2
  items:
  - metadata: {name: shared, namespace: v1beta2}
    status: {allocation: {devices: {results: [{<<: &in-v1beta2 {driver: gpu.nvidia.com, pool: v1beta2}, device: gpu-0}]}}}
  - metadata: {name: monitor, namespace: v1beta2}
    status: {allocation: {devices: {results: [{<<: *in-v1beta2, device: gpu-0, adminAccess: true}]}}}
  - metadata: {name: large, namespace: v1beta2}
    status: {allocation: {devices: {results: [{<<: *in-v1beta2, device: gpu-1, consumedCapacity: {memory: 20Gi}}]}}}
  - metadata: {name: small, namespace: v1beta2}
    status: {allocation: {devices: {results: [{<<: *in-v1beta2, device: gpu-1, consumedCapacity: {memory: 10Gi}}]}}}
  - metadata: {name: half, namespace: v1beta2}
    status: {allocation: {devices: {results: [{<<: *in-v1beta2, device: gpu-2-mig-3g20gb-9-0}]}}}
  - metadata: {name: pending, namespace: v1beta2}
    spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}
- kind: PodList
  items:
  - {metadata: {name: a, namespace: v1beta2}, spec: {<<: *shared, nodeName: v1beta2}}
  - {metadata: {name: b, namespace: v1beta2}, spec: {<<: *shared, nodeName: v1beta2}}
  - {metadata: {name: c, namespace: v1beta2}, spec: {<<: *shared, nodeName: v1beta2}}
  - {metadata: {name: monitor, namespace: v1beta2}, spec: {<<: *monitor, nodeName: v1beta2}}
  - {metadata: {name: large, namespace: v1beta2}, spec: {<<: *large, nodeName: v1beta2}}
  - {metadata: {name: small, namespace: v1beta2}, spec: {<<: *small, nodeName: v1beta2}}
  - {metadata: {name: half, namespace: v1beta2}, spec: {<<: *half, nodeName: v1beta2}}
  - {metadata: {name: waits, namespace: v1beta2}, spec: *pending}
- {kind: Node, metadata: {name: v1beta1}}
- {kind: Node, metadata: {name: stale-v1beta1}}
- kind: ResourceSliceList
  apiVersion: resource.k8s.io/v1beta1
  items:
  - metadata: {name: v1beta1-devices}
    spec:
      <<: &pool-v1beta1 {driver: gpu.nvidia.com, nodeName: v1beta1, pool: {name: v1beta1, generation: 1, resourceSliceCount: 2}}
      devices: *basic
  - metadata: {name: v1beta1-shared-counters}
    spec: {<<: *pool-v1beta1, sharedCounters: [{name: card, counters: *counters}]}
  - metadata: {name: v1beta1-old}
    spec:
      <<: &stale-v1beta1 {driver: gpu.nvidia.com, nodeName: stale-v1beta1}
      pool: {name: stale-v1beta1, generation: 3, resourceSliceCount: 1}
      devices: [{name: gpu-0, basic: *plain}, {name: gpu-1, basic: *consumable}]
  - metadata: {name: v1beta1-new}
    spec:
      <<: *stale-v1beta1
      pool: {name: stale-v1beta1, generation: 4, resourceSliceCount: 2}
      devices: [{name: gpu-0, basic: *plain}]
- kind: ResourceClaimList
  apiVersion: resource.k8s.io/v1beta1
  items:
  - metadata: {name: shared, namespace: v1beta1}
    status: {allocation: {devices: {results: [{<<: &in-v1beta1 {driver: gpu.nvidia.com, pool: v1beta1}, device: gpu-0}]}}}
  - metadata: {name: monitor, namespace: v1beta1}
    status: {allocation: {devices: {results: [{<<: *in-v1beta1, device: gpu-0, adminAccess: true}]}}}
  - metadata: {name: large, namespace: v1beta1}
    status: {allocation: {devices: {results: [{<<: *in-v1beta1, device: gpu-1, consumedCapacity: {memory: 20Gi}}]}}}
  - metadata: {name: small, namespace: v1beta1}
    status: {allocation: {devices: {results: [{<<: *in-v1beta1, device: gpu-1, consumedCapacity: {memory: 10Gi}}]}}}
  - metadata: {name: half, namespace: v1beta1}
    status: {allocation: {devices: {results: [{<<: *in-v1beta1, device: gpu-2-mig-3g20gb-9-0}]}}}
  - metadata: {name: pending, namespace: v1beta1}
    spec: {devices: {requests: [{name: gpu, deviceClassName: gpu.nvidia.com}]}}
- kind: PodList
  items:
  - {metadata: {name: a, namespace: v1beta1}, spec: {<<: *shared, nodeName: v1beta1}}
  - {metadata: {name: b, namespace: v1beta1}, spec: {<<: *shared, nodeName: v1beta1}}
  - {metadata: {name: c, namespace: v1beta1}, spec: {<<: *shared, nodeName: v1beta1}}
  - {metadata: {name: monitor, namespace: v1beta1}, spec: {<<: *monitor, nodeName: v1beta1}}
  - {metadata: {name: large, namespace: v1beta1}, spec: {<<: *large, nodeName: v1beta1}}
  - {metadata: {name: small, namespace: v1beta1}, spec: {<<: *small, nodeName: v1beta1}}
  - {metadata: {name: half, namespace: v1beta1}, spec: {<<: *half, nodeName: v1beta1}}
  - {metadata: {name: waits, namespace: v1beta1}, spec: *pending}
