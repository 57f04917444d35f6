apiVersion: v1
kind: List
about: >-
  Requests that the API allows, and on which kube-scheduler 1.34.3 was seen to stray. The node has a whole GPU, and one that
  can be had whole or in two halves.
expect:
- {run: [why, halves], jq: &verdict ".pods[0].verdict", is: fits}
# The whole card has no parent, and the scheduler keeps its counters after ruling it out.
- {run: [why, leak], jq: *verdict, is: unknown}
# The scheduler takes only the first of all GPUs, and so finds room for the halves beside it.
- {run: [why, fallback], jq: *verdict, is: unknown}
items:
- {kind: Node, metadata: {name: n1}, status: {conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.nvidia.com}, spec: {selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].type == 'gpu'"}}]}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: mig.nvidia.com}, spec: {selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].type == 'mig'"}}]}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: n1}
  spec:
    driver: gpu.nvidia.com
    nodeName: n1
    pool: {name: n1, generation: 1, resourceSliceCount: 1}
    sharedCounters: [{name: gpu-1, counters: &all {memory: {value: 40Gi}}}]
    devices:
    - {name: gpu-0, attributes: {type: {string: gpu}, uuid: {string: GPU-0}}, capacity: *all}
    - {name: gpu-1, attributes: {type: {string: gpu}, uuid: {string: GPU-1}}, capacity: *all, consumesCounters: [{counterSet: gpu-1, counters: *all}]}
    - {name: gpu-1-a, attributes: &mig {type: {string: mig}, parentUUID: {string: GPU-1}}, capacity: &half {memory: {value: 20Gi}}, consumesCounters: &draws [{counterSet: gpu-1, counters: *half}]}
    - {name: gpu-1-b, attributes: *mig, capacity: *half, consumesCounters: *draws}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: halves}
  spec: {devices: {requests: [{name: a, exactly: {deviceClassName: mig.nvidia.com, count: 2}}], constraints: &same [{matchAttribute: gpu.nvidia.com/parentUUID}]}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: leak}
  spec:
    devices:
      requests: [{name: a, firstAvailable: [{name: whole, deviceClassName: gpu.nvidia.com}, {name: halves, deviceClassName: mig.nvidia.com, count: 2}]}]
      constraints: *same
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: fallback}
  spec:
    devices:
      requests:
      - {name: a, firstAvailable: [{name: half, deviceClassName: mig.nvidia.com}, {name: all, deviceClassName: gpu.nvidia.com, allocationMode: All}]}
      - {name: b, exactly: {deviceClassName: mig.nvidia.com, count: 2}}
- {kind: Pod, metadata: {name: halves}, spec: {containers: &main [{name: c}], resourceClaims: [{name: g, resourceClaimName: halves}]}}
- {kind: Pod, metadata: {name: leak}, spec: {containers: *main, resourceClaims: [{name: g, resourceClaimName: leak}]}}
- {kind: Pod, metadata: {name: fallback}, spec: {containers: *main, resourceClaims: [{name: g, resourceClaimName: fallback}]}}
