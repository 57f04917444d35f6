kind: List
about: >
  What makes the allocator fail rather than refuse, and shared claims. Each node has 2 GPUs. The second of "late" and the first of "early" lack
  the attribute "tier". "twice" also has an invalid pool of NICs, and "half" an incomplete one; both are tainted. Worked out by hand from the
  allocator and the DynamicResources plugin of Kubernetes 1.34.
filters:
- &counts '[.nodes[] | select(.count != 0) | {(.name): .count}] | add'
- &fits '[.pods[0].nodes[] | select(.fits != false) | {(.name): .fits}] | add'
expect:
# The search stops at the first GPU of "late". The second pod reaches the other, and fails.
- {run: [fit, -f, late.yaml], jq: *counts, is: {late: 1}}
- {run: [why, on-early], jq: '.pods[0] | [.verdict, any(.nodes[].reasons[]; startswith("a CEL selector fails on the device gpu-0 of the pool early"))]', is: [not-gpu, true]}
- {run: [why, misspelt], jq: '.pods[0] | [.verdict, .cause, (.summary | contains("no such key: teir"))]', is: [never, claim, true]}
# A failure on one node keeps the pod from all.
- {run: [why, anywhere], jq: *fits, is: {good: null, late: null, roomy: null}}
- {run: [why, anywhere], jq: '.pods[0].cause', is: unchecked}
- {run: [why, on-good], jq: *fits, is: {good: true}}
# The invalid pool counts only for a pod that may go to its node.
- {run: [why, plain], jq: *fits, is: {early: true, good: true, late: true, roomy: true}}
- {run: [why, tolerant], jq: '.pods[0] | [.verdict, any(.nodes[].reasons[]; contains("net.example.com/twice is invalid: it has two devices called nic-0"))]', is: [unknown, true]}
# An incomplete pool of other devices matters only to a pod that wants those, or all of something.
- {run: [why, on-half], jq: *fits, is: {half: true}}
- {run: [why, nic-on-half], jq: *fits, is: {half: null}}
- {run: [why, all-on-half], jq: *fits, is: {half: null}}
# The scheduler frees a claim that no pod uses, if its node will not do.
- {run: [why, stale], jq: *fits, is: {good: null}}
# Replicas follow the first, which may go to "good" with room for 3 or "roomy" with room for 6.
- {run: [fit, -f, shared.yaml], jq: .count, is: 3}
# Each replica's claim counts against the quota of devices.
- {run: [fit, -f, limited.yaml], jq: .count, is: 3}
files:
  late.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {nodeSelector: {name: late}, containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: gold}]}}'
  shared.yaml: |
    {kind: ResourceClaim, metadata: {name: common, namespace: ml}, spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu}}]}}}
    ---
    {kind: Pod, metadata: {name: p, namespace: ml}, spec: {nodeSelector: {sound: "yes"}, containers: [{name: main}], resourceClaims: [{name: a, resourceClaimName: common}]}}
  limited.yaml: |
    {kind: ResourceClaimTemplate, metadata: {name: gpu, namespace: small}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu}}]}}}}
    ---
    {kind: Pod, metadata: {name: p, namespace: small}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: gpu}]}}
items:
- {kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}
- {kind: DeviceClass, metadata: {name: nic}, spec: {selectors: [{cel: {expression: "device.driver == 'net.example.com'"}}]}}
- kind: ResourceQuota
  metadata: {name: devices, namespace: small}
  spec: {hard: &hard {gpu.deviceclass.resource.k8s.io/devices: 4}}
  status: {hard: *hard, used: {gpu.deviceclass.resource.k8s.io/devices: 1}}
- {kind: Node, metadata: {name: good, labels: {name: good, sound: "yes"}}, status: {allocatable: {pods: 3}, conditions: &ready [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: roomy, labels: {sound: "yes"}}, status: {allocatable: {pods: 6}, conditions: *ready}}
- {kind: Node, metadata: {name: late, labels: {name: late}}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: early, labels: {name: early}}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: twice}, spec: &tainted {taints: [{key: odd, effect: NoSchedule}]}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: half, labels: {name: half}}, spec: *tainted, status: {conditions: *ready}}
- kind: ResourceSlice
  metadata: {name: good}
  spec:
    driver: gpu.nvidia.com
    nodeName: good
    pool: {name: good, resourceSliceCount: 1}
    devices: &both [&first {name: gpu-0, attributes: {tier: {string: gold}}}, &second {name: gpu-1, attributes: {tier: {string: gold}}}]
- {kind: ResourceSlice, metadata: {name: roomy}, spec: {driver: gpu.nvidia.com, nodeName: roomy, pool: {name: roomy, resourceSliceCount: 1}, devices: *both}}
- {kind: ResourceSlice, metadata: {name: late}, spec: {driver: gpu.nvidia.com, nodeName: late, pool: {name: late, resourceSliceCount: 1}, devices: [*first, {name: gpu-1}]}}
- {kind: ResourceSlice, metadata: {name: early}, spec: {driver: gpu.nvidia.com, nodeName: early, pool: {name: early, resourceSliceCount: 1}, devices: [{name: gpu-0}, *second]}}
- {kind: ResourceSlice, metadata: {name: twice}, spec: {driver: gpu.nvidia.com, nodeName: twice, pool: {name: twice, resourceSliceCount: 1}, devices: *both}}
- {kind: ResourceSlice, metadata: {name: half}, spec: {driver: gpu.nvidia.com, nodeName: half, pool: {name: half, resourceSliceCount: 1}, devices: *both}}
- {kind: ResourceSlice, metadata: {name: twice-a}, spec: &nics {driver: net.example.com, nodeName: twice, pool: {name: twice, resourceSliceCount: 2}, devices: [{name: nic-0}]}}
- {kind: ResourceSlice, metadata: {name: twice-b}, spec: *nics}
- {kind: ResourceSlice, metadata: {name: half-a}, spec: {driver: net.example.com, nodeName: half, pool: {name: half, resourceSliceCount: 2}, devices: [{name: nic-0}]}}
- {kind: ResourceClaim, metadata: {name: stale, namespace: ml}, status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: twice, device: gpu-0}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: gpu, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: nic, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: nic}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: all, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu, allocationMode: All}}]}}}}
- kind: ResourceClaimTemplate
  metadata: {name: gold, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].tier == 'gold'"}}]}}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: misspelt, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].teir == 'gold'"}}]}}]}}}
- {kind: Pod, metadata: {name: misspelt, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: misspelt}]}}
- {kind: Pod, metadata: {name: anywhere, namespace: ml}, spec: {resourceClaims: &gold [{name: a, resourceClaimTemplateName: gold}]}}
- {kind: Pod, metadata: {name: on-good, namespace: ml}, spec: {nodeSelector: {name: good}, resourceClaims: *gold}}
- {kind: Pod, metadata: {name: on-early, namespace: ml}, spec: {nodeSelector: {name: early}, resourceClaims: *gold}}
- {kind: Pod, metadata: {name: plain, namespace: ml}, spec: {resourceClaims: [&gpu {name: a, resourceClaimTemplateName: gpu}]}}
- {kind: Pod, metadata: {name: tolerant, namespace: ml}, spec: {tolerations: &odd [{key: odd, operator: Exists}], resourceClaims: [*gpu]}}
- {kind: Pod, metadata: {name: on-half, namespace: ml}, spec: {nodeSelector: &half {name: half}, tolerations: *odd, resourceClaims: [*gpu]}}
- {kind: Pod, metadata: {name: nic-on-half, namespace: ml}, spec: {nodeSelector: *half, tolerations: *odd, resourceClaims: [*gpu, {name: b, resourceClaimTemplateName: nic}]}}
- {kind: Pod, metadata: {name: all-on-half, namespace: ml}, spec: {nodeSelector: *half, tolerations: *odd, resourceClaims: [{name: a, resourceClaimTemplateName: all}]}}
- {kind: Pod, metadata: {name: stale, namespace: ml}, spec: {nodeSelector: {name: good}, resourceClaims: [{name: a, resourceClaimName: stale}]}}
