# Four nodes with GPUs, and one with another kind of device.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: ml, labels: {resource.kubernetes.io/admin-access: "true"}}}
- &node
  apiVersion: v1
  kind: Node
  metadata: {name: whole, labels: {nvidia.com/gpu.present: "true"}}
  status:
    capacity: &room {cpu: "8", memory: 8Gi, pods: "20"}
    allocatable: *room
    conditions: [{type: Ready, status: "True"}]
- {<<: *node, metadata: {name: consumable}}
- {<<: *node, metadata: {name: partitionable}}
- {<<: *node, metadata: {name: extended}}
- {<<: *node, metadata: {name: network}}

- &class
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: gpu.nvidia.com}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
- <<: *class
  metadata: {name: accelerator}
  spec:
    extendedResourceName: example.com/unit
    selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
- <<: *class
  metadata: {name: nic}
  spec: {selectors: [{cel: {expression: "device.driver == 'nic.example.com'"}}]}

- &slice
  apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: whole}
  spec:
    driver: gpu.nvidia.com
    nodeName: whole
    pool: {name: whole, generation: 1, resourceSliceCount: 1}
    devices:
    - name: gpu-0
      attributes: {type: {string: gpu}, uuid: {string: GPU-w0}, productName: {string: NVIDIA L4}}
      capacity: &l4 {memory: {value: 24Gi}}
    - {name: gpu-1, attributes: {uuid: {string: GPU-w1}}, capacity: *l4}
    - {name: gpu-2, attributes: {uuid: {string: GPU-w2}}, capacity: *l4}
- <<: *slice
  metadata: {name: consumable}
  spec:
    driver: gpu.nvidia.com
    nodeName: consumable
    pool: {name: consumable, generation: 1, resourceSliceCount: 1}
    devices:
    - name: gpu-0
      allowMultipleAllocations: true
      attributes: {uuid: {string: GPU-c0}}
      capacity:
        memory: {value: 80Gi, requestPolicy: {default: 10Gi, validRange: {min: 10Gi, step: 10Gi}}}
- <<: *slice
  metadata: {name: partitionable}
  spec:
    driver: gpu.nvidia.com
    nodeName: partitionable
    pool: {name: partitionable, generation: 1, resourceSliceCount: 1}
    sharedCounters:
    - name: card
      counters: &all {memory: {value: 40Gi}, left: &one {value: "1"}, right: *one}
    devices:
    - name: gpu-0
      attributes: {type: {string: gpu}, uuid: {string: GPU-p0}}
      capacity: {memory: {value: 40Gi}}
      consumesCounters: [{counterSet: card, counters: *all}]
    - name: gpu-0-mig-3g20gb-9-0
      attributes: {type: {string: mig}, uuid: {string: MIG-left}, parentUUID: {string: GPU-p0}}
      capacity: &half {memory: {value: 20Gi}}
      consumesCounters: [{counterSet: card, counters: {<<: *half, left: *one}}]
    - name: gpu-0-mig-2g10gb-14-0
      attributes: {type: {string: mig}, uuid: {string: MIG-small-left}, parentUUID: {string: GPU-p0}}
      capacity: &quarter {memory: {value: 10Gi}}
      consumesCounters: [{counterSet: card, counters: {<<: *quarter, left: *one}}]
    - name: gpu-0-mig-2g10gb-14-4
      attributes: {type: {string: mig}, uuid: {string: MIG-small-right}, parentUUID: {string: GPU-p0}}
      capacity: *quarter
      consumesCounters: [{counterSet: card, counters: {<<: *quarter, right: *one}}]
- <<: *slice
  metadata: {name: extended}
  spec:
    driver: gpu.example.com
    nodeName: extended
    pool: {name: rack-1, generation: 1, resourceSliceCount: 1}
    devices: [{name: gpu-0, capacity: {memory: {value: 16Gi}}}]
- <<: *slice
  metadata: {name: network}
  spec:
    driver: nic.example.com
    nodeName: network
    pool: {name: network, generation: 1, resourceSliceCount: 1}
    devices: [{name: nic-0}]
