apiVersion: v1
kind: List
about: Requests whose class does not tell that they are for GPUs. The node has two.
expect:
- {run: [why, by-selector], jq: &verdict '.pods[0] | [.verdict, .cause]', is: [fits, unexplained]}
- {run: [why, anything], jq: *verdict, is: [fits, unexplained]}
- {run: [fit, -f, by-selector.yaml], jq: .count, is: 2}
files:
  by-selector.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}], resourceClaims: [{name: g, resourceClaimTemplateName: by-selector}]}}
items:
- {kind: Node, metadata: {name: n1}, status: {conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: any}, spec: {}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: n1}
  spec:
    driver: gpu.nvidia.com
    nodeName: n1
    pool: {name: n1, generation: 1, resourceSliceCount: 1}
    devices: [{name: gpu-0, capacity: &size {memory: {value: 80Gi}}}, {name: gpu-1, capacity: *size}]
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: by-selector}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: any, selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}]}}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: anything}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: any}}]}}}
- {kind: Pod, metadata: {name: by-selector}, spec: {containers: &main [{name: c}], resourceClaims: [{name: g, resourceClaimTemplateName: by-selector}]}}
- {kind: Pod, metadata: {name: anything}, spec: {containers: *main, resourceClaims: [{name: g, resourceClaimTemplateName: anything}]}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: unused}, spec: {}}
