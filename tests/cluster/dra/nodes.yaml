# "plugin" offers 4 GPUs through a device plugin, and has 3 NICs. "numa" has 4 GPUs and 4 NICs, of which 2 pairs share a NUMA
# node. A rule taints one NIC of "plugin". All nodes can use the 5 licences.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: ml}}
- apiVersion: v1
  kind: Node
  metadata: {name: plugin}
  status: {capacity: &gpus {cpu: "8", memory: 8Gi, pods: "20", nvidia.com/gpu: "4"}, allocatable: *gpus, conditions: &ready [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: numa}
  status: {capacity: &room {cpu: "8", memory: 8Gi, pods: "20"}, allocatable: *room, conditions: *ready}

- &class
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: gpu}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
- {<<: *class, metadata: {name: nic}, spec: {selectors: [{cel: {expression: "device.driver == 'nic.example.com'"}}]}}
- {<<: *class, metadata: {name: licence}, spec: {selectors: [{cel: {expression: "device.driver == 'licence.example.com'"}}]}}

- &slice
  apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: numa-gpus}
  spec:
    driver: gpu.nvidia.com
    nodeName: numa
    pool: &numa {name: numa, generation: 1, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {example.com/numa: {int: 0}}}
    - {name: gpu-1, attributes: &on-1 {example.com/numa: {int: 1}}}
    - {name: gpu-2, attributes: &on-2 {example.com/numa: {int: 2}}}
    - {name: gpu-3, attributes: *on-2}
- <<: *slice
  metadata: {name: numa-nics}
  spec:
    driver: nic.example.com
    nodeName: numa
    pool: *numa
    devices: [{name: nic-0, attributes: *on-2}, {name: nic-1, attributes: *on-1}, {name: nic-2, attributes: *on-1}, {name: nic-3}]
- <<: *slice
  metadata: {name: plugin-nics}
  spec: {driver: nic.example.com, nodeName: plugin, pool: {<<: *numa, name: plugin}, devices: [{name: nic-0}, {name: nic-1}, {name: nic-2}]}
- <<: *slice
  metadata: {name: licences}
  spec: {driver: licence.example.com, allNodes: true, pool: {<<: *numa, name: all}, devices: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}]}
- apiVersion: resource.k8s.io/v1alpha3
  kind: DeviceTaintRule
  metadata: {name: repair}
  spec: {deviceSelector: {driver: nic.example.com, pool: plugin, device: nic-1}, taint: {key: repair, effect: NoSchedule}}
