kind: List
about: >
  GPUs that are on no single node. "near" has no GPU of its own and can use two of its rack, of which a claim holds one. "far" can use none.
  "host-a" and "host-b" each list one device, and both draw on a counter that has room for one. Worked out by hand from the allocator of Kubernetes 1.34.
filters:
- &fits '[.pods[0].nodes[] | {(.name): .fits}] | add'
expect:
- {run: [why, one], jq: *fits, is: {far: false, host-a: false, host-b: false, near: null}}
- {run: [why, two], jq: '.pods[0] | [.verdict, .cause]', is: [not-gpu, claim]}
- {run: [why, three], jq: '.pods[0].verdict', is: never}
# Only GPU nodes are counted, so 0 would be wrong.
- {run: [fit, -f, remote.yaml], jq: '[.count, [.nodes[].count]]', is: [null, [0, 0]]}
- {run: [why, spanning], jq: '[.pods[0].nodes[] | select(.fits).name]', is: [host-a, host-b]}
- {run: [fit, -f, spanning.yaml], jq: .count, is: 1}
files:
  remote.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: one}]}}'
  spanning.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: spanning}]}}'
items:
- {kind: DeviceClass, metadata: {name: remote}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}}
- {kind: DeviceClass, metadata: {name: spanning}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}
- {kind: Node, metadata: {name: near, labels: {rack: a}}, status: &ready {conditions: [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: far}, status: *ready}
- {kind: Node, metadata: {name: host-a}, status: *ready}
- {kind: Node, metadata: {name: host-b}, status: *ready}
- kind: ResourceSlice
  metadata: {name: rack}
  spec:
    driver: gpu.example.com
    nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}
    pool: {name: rack, resourceSliceCount: 1}
    devices: [{name: gpu-0}, {name: gpu-1}]
- kind: ResourceSlice
  metadata: {name: hosts}
  spec:
    driver: gpu.nvidia.com
    perDeviceNodeSelection: true
    pool: {name: hosts, resourceSliceCount: 1}
    sharedCounters: [{name: fabric, counters: &lane {lanes: {value: "1"}}}]
    devices:
    - {name: a, nodeName: host-a, consumesCounters: &draw [{counterSet: fabric, counters: *lane}]}
    - {name: b, nodeName: host-b, consumesCounters: *draw}
- {kind: ResourceClaim, metadata: {name: held, namespace: ml}, status: {allocation: {devices: {results: [{driver: gpu.example.com, pool: rack, device: gpu-0}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: one, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: remote}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: two, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: remote, count: 2}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: three, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: remote, count: 3}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: spanning, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: spanning}}]}}}}
- {kind: Pod, metadata: {name: one, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: one}]}}
- {kind: Pod, metadata: {name: two, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: two}]}}
- {kind: Pod, metadata: {name: three, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: three}]}}
- {kind: Pod, metadata: {name: spanning, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: spanning}]}}
