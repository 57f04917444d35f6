kind: List
about: >
  Constraints, alternatives and admin access. "numa" has GPUs 0 to 3 on the NUMA nodes 0, 1, 1, 1 and NICs on 1 and 1. "bare" has two GPUs
  that tell no NUMA node, and no NIC. "many" has 24 GPUs, two on each NUMA node. Worked out by hand from the allocator of Kubernetes 1.34.
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
- &fits '[.pods[0].nodes[] | {(.name): .fits}] | add'
- &on-numa '[.pods[0].nodes[] | select(.name == "numa") | .fits, .reasons[]]'
expect:
# The first GPU has no NIC beside it, so the search goes back on that choice. Each pod takes one of the two NICs.
- {run: [fit, -f, aligned.yaml], jq: *counts, is: {bare: 0, many: 0, numa: 2}}
- {run: [why, pair], jq: *fits, is: {bare: false, many: true, numa: true}}
- {run: [why, four], jq: *fits, is: {bare: false, many: false, numa: false}}
- {run: [why, four], jq: *on-numa, is: [false, it has too few such devices free with the same example.com/numa]}
# The constraint names one request of two, and then one alternative of two.
- {run: [why, scoped], jq: *fits, is: {bare: false, many: true, numa: true}}
- {run: [why, falls-back], jq: *fits, is: {bare: true, many: true, numa: true}}
# Each claim has its own constraint, though both come from one template: "numa" has only one pair.
- {run: [why, two-pairs], jq: *fits, is: {bare: false, many: true, numa: false}}
# The number 1 is not the string "1".
- {run: [why, typed], jq: *fits, is: {bare: false, many: false, numa: false}}
- {run: [why, apart], jq: *fits, is: {bare: false, many: true, numa: true}}
# 1.34 lets equal values pass for distinct, and later releases do not.
- {run: [why, three-apart], jq: *fits, is: {bare: false, many: true, numa: null}}
# Five requests for one GPU each.
- {run: [why, five], jq: *fits, is: {bare: false, many: true, numa: false}}
# Twelve GPUs on as many NUMA nodes, and then more than are left: too many ways to fail.
- {run: [why, endless], jq: '[.pods[0].nodes[] | select(.name == "many") | .fits, .reasons[]]', is: [null, its devices have too many combinations to try]}
# Admin access may have what an earlier claim of the pod has got, but not the other way round.
- {run: [why, then-admin], jq: *fits, is: {bare: true, many: true, numa: true}}
- {run: [why, admin-first], jq: *fits, is: {bare: false, many: false, numa: false}}
- {run: [fit, -f, monitor.yaml, -l, name=bare], jq: .count, is: 5}
# Three GPUs if there are so many, and else one.
- {run: [fit, -f, either.yaml], jq: *counts, is: {bare: 2, many: 8, numa: 2}}
- {run: [why, no-class], jq: *on-numa, is: [false, the DeviceClass gone does not exist]}
files:
  aligned.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: aligned}]}}'
  monitor.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: admin}]}}'
  either.yaml: '{kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: either}]}}'
items:
- {kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}
- {kind: DeviceClass, metadata: {name: nic}, spec: {selectors: [{cel: {expression: "device.driver == 'net.example.com'"}}]}}
- {kind: Node, metadata: {name: numa}, status: {conditions: &ready [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: many}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: bare, labels: {name: bare}}, status: {allocatable: {pods: 5}, conditions: *ready}}
- kind: ResourceSlice
  metadata: {name: numa}
  spec:
    driver: gpu.nvidia.com
    nodeName: numa
    pool: {name: numa, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {example.com/numa: {int: 0}}}
    - {name: gpu-1, attributes: &on-1 {example.com/numa: {int: 1}, example.com/root: {int: 1}}}
    - {name: gpu-2, attributes: *on-1}
    - {name: gpu-3, attributes: *on-1}
- kind: ResourceSlice
  metadata: {name: numa-net}
  spec:
    driver: net.example.com
    nodeName: numa
    pool: {name: numa, resourceSliceCount: 1}
    devices: [{name: nic-0, attributes: &nic-on-1 {example.com/numa: {int: 1}, example.com/root: {string: "1"}}}, {name: nic-1, attributes: *nic-on-1}]
- {kind: ResourceSlice, metadata: {name: bare}, spec: {driver: gpu.nvidia.com, nodeName: bare, pool: {name: bare, resourceSliceCount: 1}, devices: [{name: gpu-0}, {name: gpu-1}]}}
- kind: ResourceSlice
  metadata: {name: many}
  spec:
    driver: gpu.nvidia.com
    nodeName: many
    pool: {name: many, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {example.com/numa: {int: 0}}}
    - {name: gpu-1, attributes: {example.com/numa: {int: 1}}}
    - {name: gpu-2, attributes: {example.com/numa: {int: 2}}}
    - {name: gpu-3, attributes: {example.com/numa: {int: 3}}}
    - {name: gpu-4, attributes: {example.com/numa: {int: 4}}}
    - {name: gpu-5, attributes: {example.com/numa: {int: 5}}}
    - {name: gpu-6, attributes: {example.com/numa: {int: 6}}}
    - {name: gpu-7, attributes: {example.com/numa: {int: 7}}}
    - {name: gpu-8, attributes: {example.com/numa: {int: 8}}}
    - {name: gpu-9, attributes: {example.com/numa: {int: 9}}}
    - {name: gpu-10, attributes: {example.com/numa: {int: 10}}}
    - {name: gpu-11, attributes: {example.com/numa: {int: 11}}}
    - {name: gpu-12, attributes: {example.com/numa: {int: 0}}}
    - {name: gpu-13, attributes: {example.com/numa: {int: 1}}}
    - {name: gpu-14, attributes: {example.com/numa: {int: 2}}}
    - {name: gpu-15, attributes: {example.com/numa: {int: 3}}}
    - {name: gpu-16, attributes: {example.com/numa: {int: 4}}}
    - {name: gpu-17, attributes: {example.com/numa: {int: 5}}}
    - {name: gpu-18, attributes: {example.com/numa: {int: 6}}}
    - {name: gpu-19, attributes: {example.com/numa: {int: 7}}}
    - {name: gpu-20, attributes: {example.com/numa: {int: 8}}}
    - {name: gpu-21, attributes: {example.com/numa: {int: 9}}}
    - {name: gpu-22, attributes: {example.com/numa: {int: 10}}}
    - {name: gpu-23, attributes: {example.com/numa: {int: 11}}}
- kind: ResourceClaimTemplate
  metadata: {name: aligned, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu}}, &nic {name: n, exactly: {deviceClassName: nic}}], constraints: &same [{matchAttribute: example.com/numa}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: pair, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, count: 2}}], constraints: *same}}}
- kind: ResourceClaimTemplate
  metadata: {name: four, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, count: 4}}], constraints: *same}}}
- kind: ResourceClaimTemplate
  metadata: {name: scoped, namespace: ml}
  spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, count: 2}}, {name: b, exactly: {deviceClassName: gpu, count: 2}}], constraints: [{requests: [a], matchAttribute: example.com/numa}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: falls-back, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, firstAvailable: [{name: near, deviceClassName: gpu, count: 2}, {name: any, deviceClassName: gpu, count: 2}]}], constraints: [{requests: [g/near], matchAttribute: example.com/numa}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: typed, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu}}, *nic], constraints: [{matchAttribute: example.com/root}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: apart, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, count: 2}}], constraints: &distinct [{distinctAttribute: example.com/numa}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: three-apart, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, count: 3}}], constraints: *distinct}}}
- kind: ResourceClaimTemplate
  metadata: {name: five, namespace: ml}
  spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}, {name: b, exactly: {deviceClassName: gpu}}, {name: c, exactly: {deviceClassName: gpu}}, {name: d, exactly: {deviceClassName: gpu}}, {name: e, exactly: {deviceClassName: gpu}}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: endless, namespace: ml}
  spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, count: 12}}, {name: b, exactly: {deviceClassName: gpu, count: 13}}], constraints: [{requests: [a], distinctAttribute: example.com/numa}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: all, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, allocationMode: All}}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: admin, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu, allocationMode: All, adminAccess: true}}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: either, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, firstAvailable: [{name: three, deviceClassName: gpu, count: 3}, {name: one, deviceClassName: gpu}]}]}}}
- kind: ResourceClaimTemplate
  metadata: {name: no-class, namespace: ml}
  spec: {spec: {devices: {requests: [{name: g, firstAvailable: [{name: a, deviceClassName: gpu}, {name: b, deviceClassName: gone}]}]}}}
- {kind: Pod, metadata: {name: pair, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: pair}]}}
- {kind: Pod, metadata: {name: four, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: four}]}}
- {kind: Pod, metadata: {name: scoped, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: scoped}]}}
- {kind: Pod, metadata: {name: falls-back, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: falls-back}]}}
- {kind: Pod, metadata: {name: typed, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: typed}]}}
- {kind: Pod, metadata: {name: apart, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: apart}]}}
- {kind: Pod, metadata: {name: three-apart, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: three-apart}]}}
- {kind: Pod, metadata: {name: five, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: five}]}}
- {kind: Pod, metadata: {name: endless, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: endless}]}}
- {kind: Pod, metadata: {name: no-class, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: no-class}]}}
- {kind: Pod, metadata: {name: two-pairs, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: pair}, {name: b, resourceClaimTemplateName: pair}]}}
- {kind: Pod, metadata: {name: then-admin, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: all}, {name: b, resourceClaimTemplateName: admin}]}}
- {kind: Pod, metadata: {name: admin-first, namespace: ml}, spec: {resourceClaims: [{name: a, resourceClaimTemplateName: admin}, {name: b, resourceClaimTemplateName: all}]}}
