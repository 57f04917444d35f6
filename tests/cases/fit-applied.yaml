apiVersion: v1
kind: List
about: >-
  The objects that come with a workload count as if the whole file were applied. The node has 4 GPUs, and the
  cluster's own template "pair" in ml takes 2 of them.
expect:
- {run: [fit, -f, single.yaml], jq: .count, is: 4}
- {run: [fit, -f, single.yaml, -n, lab], jq: .count, is: 4}
# A claim's spec cannot be changed, so the cluster's stands. In lab there is none but the file's.
- {run: [fit, -f, pair.yaml, -n, ml], jq: .count, is: 2}
- {run: [fit, -f, pair.yaml, -n, lab], jq: .count, is: 1}
- {run: [fit, -f, elsewhere.yaml], jq: .count, is: 0, exit: 3}
files:
  single.yaml: |
    kind: Pod
    metadata: {namespace: ml}
    spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: single}]}
    ---
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: single}
    spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: own}}]}}}
    ---
    apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: own, namespace: ignored}
    spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}}
  pair.yaml: |
    kind: ResourceClaimTemplate
    metadata: {name: pair}
    spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 3}}]}}}
    ---
    kind: Pod
    spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: pair}]}
  elsewhere.yaml: |
    kind: ResourceClaimTemplate
    metadata: {name: single, namespace: lab}
    spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}}
    ---
    kind: Pod
    metadata: {namespace: ml}
    spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: single}]}
items:
- kind: Node
  metadata: {name: d1}
  status: {capacity: {cpu: 32, pods: 110}, conditions: [{type: Ready, status: "True"}]}
- kind: DeviceClass
  metadata: {name: gpu.nvidia.com}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
- kind: ResourceSlice
  metadata: {name: d1}
  spec:
    driver: gpu.nvidia.com
    nodeName: d1
    pool: {name: d1, generation: 1, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: &whole {type: {string: gpu}}, capacity: &size {memory: {value: 40Gi}}}
    - {name: gpu-1, attributes: *whole, capacity: *size}
    - {name: gpu-2, attributes: *whole, capacity: *size}
    - {name: gpu-3, attributes: *whole, capacity: *size}
- kind: ResourceClaimTemplate
  metadata: {name: pair, namespace: ml}
  spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaimList, items: []}
- kind: Pod
  metadata: {name: cpu-only, namespace: web}
  spec: {nodeName: d1, containers: [{name: main}]}
