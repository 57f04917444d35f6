# "plain" has one card held, one free and one tainted; "shares" has 50 of 80 GiB free; "pieces" has one half held.
kind: List
items:
- kind: DeviceClass
  metadata: {name: gpu.nvidia.com}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'"}}]}
- kind: DeviceClass
  metadata: {name: mig.nvidia.com}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'mig'"}}]}
- {kind: Node, metadata: {name: plain, labels: {name: plain}}, status: {conditions: [{type: Ready, status: "True"}]}}
- kind: ResourceSlice
  metadata: {name: plain}
  spec:
    driver: gpu.nvidia.com
    nodeName: plain
    pool: {name: plain, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 24Gi}}}
    - {name: gpu-1, attributes: {type: {string: gpu}}, capacity: {memory: {value: 24Gi}}}
    - {name: gpu-2, attributes: {type: {string: gpu}}, capacity: {memory: {value: 24Gi}}, taints: [{key: fan, effect: NoSchedule}]}
- {kind: Node, metadata: {name: shares, labels: {name: shares}}, status: {conditions: [{type: Ready, status: "True"}]}}
- kind: ResourceSlice
  metadata: {name: shares}
  spec:
    driver: gpu.nvidia.com
    nodeName: shares
    pool: {name: shares, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 80Gi, requestPolicy: {default: 10Gi, validRange: {min: 10Gi, step: 10Gi, max: 60Gi}}}}, allowMultipleAllocations: true}
- {kind: Node, metadata: {name: pieces, labels: {name: pieces}}, status: {conditions: [{type: Ready, status: "True"}]}}
- kind: ResourceSlice
  metadata: {name: pieces}
  spec:
    driver: gpu.nvidia.com
    nodeName: pieces
    pool: {name: pieces, resourceSliceCount: 1}
    sharedCounters: [{name: card, counters: {memory: {value: 40Gi}}}]
    devices:
    - {name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 40Gi}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 40Gi}}}]}
    - {name: gpu-0-a, attributes: {type: {string: mig}}, capacity: {memory: {value: 20Gi}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 20Gi}}}]}
    - {name: gpu-0-b, attributes: {type: {string: mig}}, capacity: {memory: {value: 20Gi}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 20Gi}}}]}
- kind: ResourceClaim
  metadata: {name: card, namespace: ml}
  status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: plain, device: gpu-0}]}}}
- {kind: Pod, metadata: {name: card, ownerReferences: [{kind: Job, name: card, controller: true}], namespace: ml}, spec: {nodeName: plain, resourceClaims: [{name: gpu, resourceClaimName: card}]}}
- {kind: Pod, metadata: {name: joins, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimName: card}]}}
- kind: ResourceClaim
  metadata: {name: share, namespace: ml}
  status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: shares, device: gpu-0, consumedCapacity: {memory: 30Gi}}]}}}
- {kind: Pod, metadata: {name: share, ownerReferences: [{kind: Job, name: share, controller: true}], namespace: ml}, spec: {nodeName: shares, resourceClaims: [{name: gpu, resourceClaimName: share}]}}
- kind: ResourceClaim
  metadata: {name: half, namespace: ml}
  status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: pieces, device: gpu-0-a}]}}}
- {kind: Pod, metadata: {name: half, ownerReferences: [{kind: Job, name: half, controller: true}], namespace: ml}, spec: {nodeName: pieces, resourceClaims: [{name: gpu, resourceClaimName: half}]}}
- kind: ResourceClaimTemplate
  metadata: {name: two, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}
- {kind: Pod, metadata: {name: two, namespace: ml}, spec: {nodeSelector: {name: plain}, resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]}}
- kind: ResourceClaimTemplate
  metadata: {name: two-shares, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}
- {kind: Pod, metadata: {name: two-shares, namespace: ml}, spec: {nodeSelector: {name: shares}, resourceClaims: [{name: gpu, resourceClaimTemplateName: two-shares}]}}
- kind: ResourceClaimTemplate
  metadata: {name: tolerant, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, count: 2, tolerations: [{key: fan, operator: Exists}]}}]}}}
- {kind: Pod, metadata: {name: tolerant, namespace: ml}, spec: {nodeSelector: {name: plain}, resourceClaims: [{name: gpu, resourceClaimTemplateName: tolerant}]}}
- kind: ResourceClaimTemplate
  metadata: {name: nine, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, count: 9}}]}}}
- {kind: Pod, metadata: {name: nine, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: nine}]}}
- kind: ResourceClaimTemplate
  metadata: {name: all, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: mig.nvidia.com, allocationMode: All}}]}}}
- {kind: Pod, metadata: {name: all, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: all}]}}
- kind: ResourceClaimTemplate
  metadata: {name: admin, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, count: 2, adminAccess: true}}]}}}
- {kind: Pod, metadata: {name: admin, namespace: ml}, spec: {nodeSelector: {name: plain}, resourceClaims: [{name: gpu, resourceClaimTemplateName: admin}]}}
- kind: ResourceClaimTemplate
  metadata: {name: uncut, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com}}]}}}
- {kind: Pod, metadata: {name: uncut, namespace: ml}, spec: {nodeSelector: {name: pieces}, resourceClaims: [{name: gpu, resourceClaimTemplateName: uncut}]}}
- kind: ResourceClaimTemplate
  metadata: {name: either, namespace: ml}
  spec: {spec: {devices: {requests: [{firstAvailable: [{deviceClassName: gpu.nvidia.com}, {deviceClassName: mig.nvidia.com}]}]}}}
- {kind: Pod, metadata: {name: either, namespace: ml}, spec: {nodeSelector: {name: pieces}, resourceClaims: [{name: gpu, resourceClaimTemplateName: either}]}}
- kind: ResourceClaimTemplate
  metadata: {name: rounded, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 51Gi}}}}]}}}
- {kind: Pod, metadata: {name: rounded, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: rounded}]}}
- kind: ResourceClaimTemplate
  metadata: {name: above-policy, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 61Gi}}}}]}}}
- {kind: Pod, metadata: {name: above-policy, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: above-policy}]}}
- kind: ResourceClaimTemplate
  metadata: {name: selected, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('81Gi')) >= 0"}}]}}]}}}
- {kind: Pod, metadata: {name: selected, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: selected}]}}
- kind: ResourceClaimTemplate
  metadata: {name: opaque, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "'%s'.format([device.driver]) != 'other'"}}]}}]}}}
- {kind: Pod, metadata: {name: opaque, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: opaque}]}}
- kind: ResourceClaimTemplate
  metadata: {name: constrained, namespace: ml}
  spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu.nvidia.com}}], constraints: [{matchAttribute: gpu.nvidia.com/type}]}}}
- {kind: Pod, metadata: {name: constrained, namespace: ml}, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: constrained}]}}
- kind: Pod
  metadata: {name: by-limit, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {deviceclass.resource.kubernetes.io/mig.nvidia.com: 2}}}]}
files:
  default.yaml: |
    {kind: Pod, metadata: {name: p, namespace: ml}, spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: tolerant}]}}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 3}
- {run: [why, joins], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("holds devices of plain"))]', is: [fits, true]}
- {run: [why, two], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("tainted"))]', is: [not-now, true]}
- {run: [why, two], jq: *room, is: [not-now, ["card"]]}
- {run: [why, tolerant], jq: *verdict, is: fits}
- {run: [why, nine], jq: *verdict, is: never}
- {run: [why, two-shares], jq: *verdict, is: fits}
- {run: [why, all], jq: *room, is: [not-now, ["half"]]}
- {run: [why, admin], jq: *verdict, is: fits}
- {run: [why, uncut], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("partitions are in the way"))]', is: [not-now, true]}
- {run: [why, either], jq: *verdict, is: fits}
- {run: [why, rounded], jq: *room, is: [not-now, ["share"]]}
- {run: [why, above-policy], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("request policy"))]', is: [never, true]}
- {run: [why, selected], jq: *verdict, is: never}
- {run: [why, opaque], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("CEL selector"))]', is: [unknown, true]}
- {run: [why, constrained], jq: *verdict, is: fits}
- {run: [why, by-limit], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("too few such devices"))]', is: [not-now, true]}
- {run: [why, two], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("held by another claim"))]', is: [not-now, true]}
# A shareable device may serve one request twice.
- {run: [fit, -f, default.yaml], jq: *counts, is: {plain: 1, shares: 2}}
# A share of 11 GiB is rounded up to 20.
- {run: [fit, --memory, 11Gi], jq: *counts, is: {pieces: 1, plain: 1, shares: 2}}
- {run: [fit, --memory, 25Gi], jq: *counts, is: {shares: 1}}
