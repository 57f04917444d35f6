apiVersion: v1
kind: List
about: The ways from a pod to its claims, and claims that lead nowhere.
expect:
- run: []
  jq: '.nodes[] | select(.name == "n1") | [.gpus[] | [.allocatedMiB, [.pods[] | .name, .allocatedMiB, .containers]]]'
  is:
  - [16384, [from-template, 16384, [init, all, first]]]
  - [16384, [from-template, 16384, [init, all]]]
  - [16384, [twice, 16384, [one, other]]]
  - [16384, [by-limit, 16384, [main]]]
  - [16384, []]
  - [0, []]
- {run: [], jq: '.nodes[] | select(.name == "n1") | [.allocatedMiB, .freeMiB, .allocatedSlots, .unplaced]', is: [81920, 16384, 5, []]}
- run: []
  jq: '.nodes[] | select(.name == "n2") | [.freeMiB, [.unplaced[] | .name, .allocatedMiB]]'
  is: [null, [lost-claim, null, lost-device, null]]
- run: []
  jq: .warnings
  is:
  - "node n2: pod ml/lost-claim: its ResourceClaim gone is missing, so it counts as unplaced"
  - "node n2: pod ml/lost-device: it holds the device gpu.nvidia.com/n2/gpu-7, which no slice of the node lists, and counts as unplaced"
- {run: [], jq: '[.waiting[].name]', is: [by-class-name, by-resource, custom, fallback]}
parts:
- &card {capacity: {memory: {value: 16Gi}}}
- &n1 {driver: gpu.nvidia.com, pool: n1}
items:
- {kind: NodeList, items: [metadata: {name: n1}, metadata: {name: n2}]}
- kind: DeviceClassList
  items:
  - {metadata: {name: gpu.nvidia.com}, spec: {extendedResourceName: example.com/gpu}}
  - {metadata: {name: big}, spec: {selectors: [cel: {expression: 'device.driver == "gpu.nvidia.com"'}]}}
  - metadata: {name: other}
    spec: {extendedResourceName: example.com/other, selectors: [cel: {expression: "device.driver != 'gpu.nvidia.com'"}]}
- kind: ResourceSliceList
  items:
  - metadata: {name: n1}
    spec:
      driver: gpu.nvidia.com
      nodeName: n1
      pool: {name: n1, generation: 1, resourceSliceCount: 1}
      devices: [{<<: *card, name: gpu-0}, {<<: *card, name: gpu-1}, {<<: *card, name: gpu-2},
                {<<: *card, name: gpu-3}, {<<: *card, name: gpu-4}, {<<: *card, name: gpu-5}]
  - metadata: {name: n2}
    spec: {driver: gpu.nvidia.com, nodeName: n2, pool: {name: n2, generation: 1, resourceSliceCount: 1}, devices: [{<<: *card, name: gpu-0}]}
- kind: ResourceClaimList
  items:
  - metadata: {name: generated, namespace: ml}
    status:
      allocation:
        devices:
          results:
          - {<<: *n1, request: a/large, device: gpu-0}
          - {<<: *n1, request: b, device: gpu-1}
          - {driver: nic.example.com, pool: n1, request: c, device: gpu-5}
  - {metadata: {name: one, namespace: ml}, status: {allocation: {devices: {results: [{<<: *n1, device: gpu-2}]}}}}
  - metadata: {name: extended, namespace: ml}
    status: {allocation: {devices: {results: [{<<: *n1, request: container-1-request-0, device: gpu-3}]}}}
  - {metadata: {name: one, namespace: elsewhere}, status: {allocation: {devices: {results: [{<<: *n1, device: gpu-4}]}}}}
  - {metadata: {name: stray, namespace: ml}, status: {allocation: {devices: {results: [{<<: *n1, pool: n2, device: gpu-7}]}}}}
  - {metadata: {name: custom, namespace: ml}, spec: {devices: {requests: [exactly: {deviceClassName: big}]}}}
  - {metadata: {name: other, namespace: ml}, spec: {devices: {requests: [exactly: {deviceClassName: other}]}}}
  - metadata: {name: fallback, namespace: ml}
    spec: {devices: {requests: [firstAvailable: [deviceClassName: other, deviceClassName: mig.nvidia.com]]}}
- kind: PodList
  items:
  - metadata: {name: from-template, namespace: ml}
    spec:
      nodeName: n1
      resourceClaims: [{name: gpus, resourceClaimTemplateName: two}]
      initContainers: [{name: init, resources: &all {claims: [name: gpus]}}]
      containers: [{name: all, resources: *all}, {name: first, resources: {claims: [{name: gpus, request: a}]}}, {name: none}]
    status: {resourceClaimStatuses: [{name: gpus, resourceClaimName: generated}]}
  - metadata: {name: twice, namespace: ml}
    spec:
      nodeName: n1
      resourceClaims: [{name: x, resourceClaimName: one}, {name: z, resourceClaimName: one}]
      containers: [{name: one, resources: {claims: [name: x]}}, {name: other, resources: {claims: [name: z]}}]
  - metadata: {name: by-limit, namespace: ml}
    spec: {nodeName: n1, initContainers: [name: init], containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
    status: {extendedResourceClaimStatus: {resourceClaimName: extended}}
  - {metadata: {name: lost-claim, namespace: ml}, spec: {nodeName: n2, resourceClaims: [{name: x, resourceClaimName: gone}]}}
  - {metadata: {name: lost-device, namespace: ml}, spec: {nodeName: n2, resourceClaims: [{name: x, resourceClaimName: stray}]}}
  - {metadata: {name: custom, namespace: ml}, spec: {resourceClaims: [{name: x, resourceClaimName: custom}]}}
  - {metadata: {name: other, namespace: ml}, spec: {resourceClaims: [{name: x, resourceClaimName: other}]}}
  - {metadata: {name: fallback, namespace: ml}, spec: {resourceClaims: [{name: x, resourceClaimName: fallback}]}}
  - {metadata: {name: by-resource, namespace: ml}, spec: {containers: [resources: {limits: {example.com/gpu: 1}}]}}
  - {metadata: {name: other-resource, namespace: ml}, spec: {containers: [resources: {limits: {example.com/other: 1}}]}}
  - metadata: {name: by-class-name, namespace: ml}
    spec: {containers: [resources: {limits: {deviceclass.resource.kubernetes.io/big: 1}}]}
