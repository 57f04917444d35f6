kind: List
about: >
  Claims for devices that are no GPUs. "plugin" offers 4 GPUs through a device plugin and has 3 NICs: a pod holds one, and a rule taints
  another. "no-nic" has the GPUs alone. "dra-a" and "dra-b" have 2 GPUs each, and rack a has 1 link. Of the 3 licences that all nodes can
  use, a pod on "dra-b" holds one. Worked out by hand from the allocator of Kubernetes 1.34.
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
- &fits '[.pods[0].nodes[] | select(.fits != false) | {(.name): .fits}] | add'
- &on-plugin '.pods[0] | [.verdict, (.nodes[] | select(.name == "plugin").reasons[])]'
- &cause '.pods[0] | [.verdict, .cause]'
expect:
- {run: [], jq: '[.nodes[] | .name, .scheme]', is: [dra-a, dra, dra-b, dra, no-nic, whole, plugin, whole]}
- {run: [fit, -f, nic.yaml], jq: *counts, is: {dra-a: 0, dra-b: 0, no-nic: 0, plugin: 1}}
- {run: [fit, -f, tolerant.yaml], jq: *counts, is: {dra-a: 0, dra-b: 0, no-nic: 0, plugin: 2}}
- {run: [why, one-nic], jq: *fits, is: {plugin: true}}
- {run: [why, two-nics], jq: '[.pods[0].nodes[] | select(.name == "plugin") | .fits, .reasons[]]', is: [false, "it has 3 such devices of the class nic, and 1 free"]}
- {run: [why, two-nics], jq: '[.pods[0].nodes[] | select(.name == "no-nic") | .fits, .reasons[]]', is: [false, it has no such device of the class nic]}
# The claim of the running pod ties another to its node.
- {run: [why, joins], jq: *fits, is: {plugin: true}}
- {run: [why, lost], jq: *on-plugin, is: [never, the ResourceClaim gone does not exist]}
- {run: [why, doomed], jq: *on-plugin, is: [never, the ResourceClaim leaving is being deleted]}
- {run: [why, lost], jq: *cause, is: [never, claim]}
- {run: [why, two-nics], jq: *cause, is: [not-gpu, claim]}
- {run: [why, three-licences], jq: *cause, is: [not-gpu, claim]}
- {run: [why, linked], jq: *fits, is: {dra-a: true}}
- {run: [fit, -f, linked.yaml], jq: .count, is: 1}
- {run: [why, two-licences], jq: *fits, is: {dra-a: true, dra-b: true}}
- {run: [why, three-licences], jq: '[.pods[0].nodes[] | select(.name == "dra-a") | .fits, .reasons[]]', is: [false, "it has 3 such devices of the class licence, and 2 free"]}
# There are three free GPUs, and two free licences for all nodes together.
- {run: [fit, -f, licensed.yaml], jq: .count, is: 2}
# An allocated claim with no node selector can be used anywhere.
- {run: [why, shares-licence], jq: *fits, is: {no-nic: true, plugin: true}}
files:
  nic.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}], resourceClaims: [{name: a, resourceClaimTemplateName: nic}]}
  tolerant.yaml: |
    kind: ResourceClaimTemplate
    metadata: {name: tolerant, namespace: ml}
    spec: {spec: {devices: {requests: [{name: n, exactly: {deviceClassName: nic, tolerations: [{key: flaky, operator: Exists}]}}]}}}
    ---
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}], resourceClaims: [{name: a, resourceClaimTemplateName: tolerant}]}
  linked.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: gpu}, {name: b, resourceClaimTemplateName: link}]}
  licensed.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: main}], resourceClaims: [{name: a, resourceClaimTemplateName: gpu}, {name: b, resourceClaimTemplateName: licence}]}
items:
- {kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}
- {kind: DeviceClass, metadata: {name: nic}, spec: {selectors: [{cel: {expression: "device.driver == 'net.example.com'"}}]}}
- {kind: DeviceClass, metadata: {name: link}, spec: {selectors: [{cel: {expression: "device.driver == 'link.example.com'"}}]}}
- {kind: DeviceClass, metadata: {name: licence}, spec: {selectors: [{cel: {expression: "device.driver == 'licence.example.com'"}}]}}
- {kind: Node, metadata: {name: plugin}, status: &four {capacity: {nvidia.com/gpu: 4}, conditions: &ready [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: no-nic}, status: *four}
- {kind: Node, metadata: {name: dra-a, labels: {rack: a}}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: dra-b, labels: {rack: b}}, status: {conditions: *ready}}
- {kind: ResourceSlice, metadata: {name: a}, spec: {driver: gpu.nvidia.com, nodeName: dra-a, pool: {name: a, resourceSliceCount: 1}, devices: &two [{name: gpu-0}, {name: gpu-1}]}}
- {kind: ResourceSlice, metadata: {name: b}, spec: {driver: gpu.nvidia.com, nodeName: dra-b, pool: {name: b, resourceSliceCount: 1}, devices: *two}}
- kind: ResourceSlice
  metadata: {name: nics}
  spec:
    driver: net.example.com
    nodeName: plugin
    pool: {name: plugin, resourceSliceCount: 1}
    devices: [{name: nic-0}, {name: nic-1, attributes: {firmware: {version: 1.0.0}}}, {name: nic-2, attributes: {firmware: {version: 2.0.0}}}]
- kind: ResourceSlice
  metadata: {name: links}
  spec:
    driver: link.example.com
    perDeviceNodeSelection: true
    pool: {name: links, resourceSliceCount: 1}
    devices:
    - {name: link-a, nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}}
    - {name: link-c, nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [c]}]}]}}
- {kind: ResourceSlice, metadata: {name: licences}, spec: {driver: licence.example.com, allNodes: true, pool: {name: all, resourceSliceCount: 1}, devices: [{name: a}, {name: b}, {name: c}]}}
- kind: DeviceTaintRule
  metadata: {name: old-firmware}
  spec:
    deviceSelector: {deviceClassName: nic, selectors: [{cel: {expression: "device.attributes['net.example.com'].firmware.isLessThan(semver('2.0.0'))"}}]}
    taint: {key: flaky, effect: NoSchedule}
- {kind: DeviceTaintRule, metadata: {name: informs}, spec: {deviceSelector: {}, taint: {key: seen, effect: None}}}
- {kind: DeviceTaintRule, metadata: {name: of-no-class}, spec: {deviceSelector: {deviceClassName: gone}, taint: {key: off, effect: NoExecute}}}
- {kind: ResourceClaimTemplate, metadata: {name: gpu, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: nic, namespace: ml}, spec: {spec: &nic {devices: {requests: [{exactly: {deviceClassName: nic}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: link, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: link}}]}}}}
- {kind: ResourceClaimTemplate, metadata: {name: licence, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: licence}}]}}}}
- {kind: ResourceClaim, metadata: {name: leaving, namespace: ml, deletionTimestamp: "2026-01-05T08:00:00Z"}, spec: *nic}
- kind: ResourceClaim
  metadata: {name: held-nic, namespace: ml}
  status:
    reservedFor: [{resource: pods, name: router}]
    allocation:
      devices: {results: [{driver: net.example.com, pool: plugin, device: nic-0}]}
      nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [plugin]}]}]}
- {kind: ResourceClaim, metadata: {name: held-gpu, namespace: ml}, status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: b, device: gpu-0}]}}}}
- {kind: ResourceClaim, metadata: {name: held-licence, namespace: ml}, status: {allocation: {devices: {results: [{driver: licence.example.com, pool: all, device: a}]}}}}
- {kind: Pod, metadata: {name: router, namespace: ml}, spec: {nodeName: plugin, resourceClaims: [&held-nic {name: a, resourceClaimName: held-nic}]}, status: {phase: Running}}
- kind: Pod
  metadata: {name: solver, namespace: ml}
  spec: {nodeName: dra-b, resourceClaims: [{name: a, resourceClaimName: held-gpu}, &held-licence {name: b, resourceClaimName: held-licence}]}
  status: {phase: Running}
- {kind: Pod, metadata: {name: one-nic, namespace: ml}, spec: {containers: &whole [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}], resourceClaims: [{name: a, resourceClaimTemplateName: nic}]}}
- {kind: Pod, metadata: {name: two-nics, namespace: ml}, spec: {containers: *whole, resourceClaims: [{name: a, resourceClaimTemplateName: nics}]}}
- {kind: ResourceClaimTemplate, metadata: {name: nics, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: nic, count: 2}}]}}}}
- {kind: Pod, metadata: {name: joins, namespace: ml}, spec: {containers: *whole, resourceClaims: [*held-nic]}}
- {kind: Pod, metadata: {name: lost, namespace: ml}, spec: {containers: *whole, resourceClaims: [{name: a, resourceClaimName: gone}]}}
- {kind: Pod, metadata: {name: doomed, namespace: ml}, spec: {containers: *whole, resourceClaims: [{name: a, resourceClaimName: leaving}]}}
- {kind: Pod, metadata: {name: shares-licence, namespace: ml}, spec: {containers: *whole, resourceClaims: [*held-licence]}}
- {kind: Pod, metadata: {name: linked, namespace: ml}, spec: {resourceClaims: [&gpu {name: a, resourceClaimTemplateName: gpu}, {name: b, resourceClaimTemplateName: link}]}}
- {kind: Pod, metadata: {name: two-licences, namespace: ml}, spec: {resourceClaims: [*gpu, {name: b, resourceClaimTemplateName: licence}, {name: c, resourceClaimTemplateName: licence}]}}
- {kind: Pod, metadata: {name: three-licences, namespace: ml}, spec: {resourceClaims: [*gpu, {name: b, resourceClaimTemplateName: licences}]}}
- {kind: ResourceClaimTemplate, metadata: {name: licences, namespace: ml}, spec: {spec: {devices: {requests: [{exactly: {deviceClassName: licence, count: 3}}]}}}}
