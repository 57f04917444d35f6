kind: List
about: >
  What keeps a pod with claims off a node, other than a lack of devices. "two" has two free cards of 24 GiB, "both" has one that a
  device plugin offers too, "half" shows one of its two slices, and the 80 GiB of "shares" can be shared.
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
- &on-two '.pods[0] | [.verdict, (.nodes[] | select(.name == "two").reasons[])]'
- &fits '[.pods[0].nodes[] | {(.name): .fits}] | add'
expect:
- {run: [why, no-claim], jq: *on-two, is: [never, the ResourceClaim gone does not exist]}
- {run: [why, no-claim], jq: '.pods[0].cause', is: claim}
- {run: [why, no-template], jq: *on-two, is: [never, the ResourceClaimTemplate gone does not exist]}
- {run: [why, by-limit], jq: *fits, is: {both: true, half: null, shares: true, two: true}}
- {run: [why, by-bandwidth], jq: *fits, is: {both: false, half: null, shares: false, two: false}}
- {run: [why, with-nic], jq: *fits, is: {both: true, half: null, shares: true, two: true}}
- {run: [why, by-name], jq: '.pods[0] | [.verdict, (.summary | contains("leave nodeName out"))]', is: [wrong-scheduler, true]}
# A claim can be reserved for 256 pods.
- {run: [fit, -f, shared.yaml, -l, name=two], jq: .count, is: 256}
# All of a shareable device is asked for as a capacity.
- {run: [fit, --gpus, '1', -l, name=shares], jq: '[.count, (.specs[0].text | scan("capacity:\\s*requests:\\s*(.*)")[])]', is: [1, 'memory: "81920Mi"']}
- {run: [fit, --gpus, '2', --memory, 1Gi, -l, 'name in (two,shares)'], jq: *counts, is: {shares: 0, two: 1}}
- {run: [fit, --cores, '10', --memory, 1Gi, -l, 'name in (two,shares)'], jq: *counts, is: {shares: 0, two: 2}}
files:
  shared.yaml: |
    {kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimName: pending}]}}
items:
- kind: DeviceClass
  metadata: {name: gpu.nvidia.com}
  spec: {extendedResourceName: nvidia.com/gpu, selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
- {kind: Node, metadata: {name: two, labels: {name: two}}, status: {conditions: &ready [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: half}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: shares, labels: {name: shares}}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: both}, status: {capacity: &one {nvidia.com/gpu: 1}, allocatable: *one, conditions: *ready}}
- kind: ResourceSlice
  metadata: {name: two}
  spec:
    driver: gpu.nvidia.com
    nodeName: two
    pool: {name: two, resourceSliceCount: 1}
    devices: [&card {name: gpu-0, capacity: {memory: {value: 24Gi}}}, {name: gpu-1, capacity: {memory: {value: 24Gi}}}]
- {kind: ResourceSlice, metadata: {name: half}, spec: {driver: gpu.nvidia.com, nodeName: half, pool: {name: half, resourceSliceCount: 2}, devices: [*card]}}
- {kind: ResourceSlice, metadata: {name: both}, spec: {driver: gpu.nvidia.com, nodeName: both, pool: {name: both, resourceSliceCount: 1}, devices: [*card]}}
- kind: ResourceSlice
  metadata: {name: shares}
  spec:
    driver: gpu.nvidia.com
    nodeName: shares
    pool: {name: shares, resourceSliceCount: 1}
    devices: [{name: gpu-0, capacity: {memory: {value: 80Gi}}, allowMultipleAllocations: true}]
- {kind: ResourceClaim, metadata: {name: pending, namespace: ml}, spec: &one-card {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com}}]}}}
- {kind: ResourceClaim, metadata: {name: nic, namespace: ml}, status: {allocation: {devices: {results: [{driver: net.example.com, pool: all, device: nic-0}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: card, namespace: ml}, spec: {spec: *one-card}}
- kind: ResourceClaimTemplate
  metadata: {name: bandwidth, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {bandwidth: 1G}}}}]}}}
- {kind: Pod, metadata: {name: no-claim, namespace: ml}, spec: {resourceClaims: [&gpu {name: gpu, resourceClaimTemplateName: card}, {name: more, resourceClaimName: gone}]}}
- {kind: Pod, metadata: {name: no-template, namespace: ml}, spec: {resourceClaims: [*gpu, {name: more, resourceClaimTemplateName: gone}]}}
- {kind: Pod, metadata: {name: with-nic, namespace: ml}, spec: {resourceClaims: [*gpu, {name: nic, resourceClaimName: nic}]}}
- {kind: Pod, metadata: {name: by-bandwidth, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: bandwidth}]}}
- {kind: Pod, metadata: {name: by-limit, namespace: ml}, spec: {containers: [{name: main, resources: {limits: *one}}]}}
- {kind: Pod, metadata: {name: by-name, namespace: ml}, spec: {nodeName: two, resourceClaims: [{name: gpu, resourceClaimName: pending}]}}
