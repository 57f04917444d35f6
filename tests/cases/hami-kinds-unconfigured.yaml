kind: List
about: With no device config in sight, annotation keys, capacities and pods tell the kinds of card and the names of their resources.
items:
- kind: Node
  metadata: {name: ascend, annotations: {hami.io/node-register-Ascend950: '[{"id":"a0","count":4,"devmem":65536,"devcore":20,"health":true}]'}}
  status: {capacity: &ascend {huawei.com/Ascend950: 4}, allocatable: *ascend, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: on-ascend, annotations: {hami.io/Ascend950-devices-allocated: "a0,Ascend950,49152,0:;"}}, spec: {nodeName: ascend, containers: [{name: c, resources: {limits: {huawei.com/Ascend950: 1, huawei.com/npu-mem: 49152}}}]}}
- kind: Node
  metadata: {name: ascend-renamed, annotations: {hami.io/node-register-Ascend310B: '[{"id":"b0","count":7,"devmem":8192,"devcore":8,"health":true}]'}}
  status: {capacity: &renamed {corp.example/slice: 7}, allocatable: *renamed, conditions: *ready}
- kind: Node
  metadata: {name: ascend-unregistered}
  status: {capacity: &own {huawei.com/Ascend950: 8}, allocatable: *own, conditions: *ready}
- kind: Node
  metadata: {name: iluvatar, annotations: {hami.io/node-TG-V200-register: "t0,10,32768,100,TG-V200,0,true:"}}
  status: {capacity: &tg {iluvatar.ai/TG-V200-vgpu: 10}, allocatable: *tg, conditions: *ready}
- {kind: Pod, metadata: {name: on-iluvatar, annotations: {hami.io/TG-V200-devices-allocated: "t0,TG-V200,1024,60:;"}}, spec: {nodeName: iluvatar}}
- kind: Node
  metadata: {name: iluvatar-unregistered}
  status: {capacity: &bi {iluvatar.ai/BI-V300.vCore: 200, iluvatar.ai/BI-V300.vMem: 256}, allocatable: *bi, conditions: *ready}
- kind: Node
  metadata: {name: nvidia, annotations: {hami.io/node-nvidia-register: "n0,10,15360,100,T4,0,true:"}}
  status: {capacity: &nvidia {nvidia.com/gpu: 0, nvidia.com/vgpu: 10, rdma/hca: 10}, allocatable: *nvidia, conditions: *ready}
- kind: Node
  metadata: {name: stranger, annotations: {hami.io/node-zpu-register: "z0,1,24576,100,Z1,0,true:"}}
  status: {capacity: &zpu {zeta.example/slots: 1}, allocatable: *zpu, conditions: *ready}
- {kind: Pod, metadata: {name: on-stranger, annotations: {hami.io/Zeta-devices-allocated: "z0,Zeta,4096,10:;"}}, spec: {nodeName: stranger}}
- kind: Node
  metadata: {name: stranger-whole, annotations: {hami.io/node-register-ypu: '[{"id":"y0","count":1,"devmem":1,"devcore":1,"health":true}]'}}
  status: {conditions: *ready}
- {kind: Pod, metadata: {name: ascend}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend950: 1}}}]}}
- {kind: Pod, metadata: {name: ascend-share}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend950: 1, huawei.com/npu-mem: 16384}}}]}}
- {kind: Pod, metadata: {name: iluvatar}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {iluvatar.ai/TG-V200-vgpu: 1, iluvatar.ai/TG-V200.vMem: 4, iluvatar.ai/TG-V200.vCore: 50}}}]}}
- {kind: Pod, metadata: {name: nvidia}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/vgpu: 1, nvidia.com/vmem: 3000}}}]}}
- {kind: Pod, metadata: {name: renamed}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {corp.example/slice: 1, corp.example/slice-memory: 16384}}}]}}
- {kind: Pod, metadata: {name: stranger}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {zeta.example/slots: 1, zeta.example/mem: 1}}}]}}
expect:
- run: [--scheme, hami]
  jq: '[.nodes[] | [.name, .ready, .gpuCount, .totalMiB, .allocatedMiB, .gpus[0].allocatedCores]]'
  is:
  - [ascend, true, 1, 65536, 49152, null]
  - [ascend-renamed, true, 1, 8192, 0, null]
  - [iluvatar, true, 1, 32768, 1024, 60]
  - [iluvatar-unregistered, false, null, null, 0, null]
  - [nvidia, true, 1, 15360, 0, 0]
  - [stranger, true, 1, 24576, 4096, 10]
  - [stranger-whole, true, 1, null, null, null]
- run: [why]
  jq: '[.pods[] | [.name, .verdict]]'
  is: [[ascend, not-now], [ascend-share, unknown], [iluvatar, not-now], [nvidia, fits], [renamed, never], [stranger, not-now]]
- run: [check]
  jq: '[.findings[] | select(.severity == "error") | [.code, .node, (.message | contains("hami.io/node-BI-V300-register"))]]'
  is: [[no-capacity, iluvatar-unregistered, true]]
