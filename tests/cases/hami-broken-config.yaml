apiVersion: v1
kind: List
about: An unreadable device config still shows that HAMi is installed, and leaves Volcano's unit unknown.
expect:
- run: []
  jq: '[.nodes[] | [.name, .scheme, .gpuCount, .totalMiB, .allocatedMiB, .allocatedSlots]]'
  is: [[idle-mlu, hami, 2, 49152, 0, 0], [volcano, volcano, 1, null, null, 1]]
- run: []
  jq: '[.warnings[] | select(contains("ConfigMap")) | split(" ")[:2] | join(" ")]'
  is: [2 namespaces, ConfigMap a/hami-scheduler-device, ConfigMap kube-system/volcano-vgpu-device-config, "node volcano:"]
items:
- {kind: ConfigMap, metadata: {name: hami-scheduler-device, namespace: a}, data: &broken {device-config.yaml: "nvidia: ["}}
- {kind: ConfigMap, metadata: {name: hami-scheduler-device, namespace: b}}
- {kind: ConfigMap, metadata: {name: volcano-vgpu-device-config, namespace: kube-system}, data: *broken}
- kind: Node
  metadata: {name: idle-mlu}
  status: {capacity: &mlu {cambricon.com/mlu.smlu.vcore: "200", cambricon.com/mlu.smlu.vmemory: "192"}, allocatable: *mlu}
- kind: Node
  metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "GPU-v,10,2302,A10,true:"}}
  status: {capacity: &slots {volcano.sh/vgpu-number: "10"}, allocatable: *slots}
- {kind: Pod, metadata: {name: a, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,300,25:"}}, spec: {nodeName: volcano}}
