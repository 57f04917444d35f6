kind: List
about: >
  On cards that are not NVIDIA's the answer is no where every vendor's rule says so, and else unknown. Each card of "split" has 16 GiB
  free, "slots" has no slot free, and "idle" registers 21527 MiB of its 24 GiB.
items:
- kind: Node
  metadata:
    name: split
    annotations: {hami.io/node-register-Ascend910B3: '[{"id":"a","count":4,"devmem":65536,"health":true},{"id":"b","index":1,"count":4,"devmem":65536,"health":true}]'}
  status: {capacity: &split {huawei.com/Ascend910B3: 8}, allocatable: *split, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: both, annotations: {hami.io/Ascend910B3-devices-allocated: "a,Ascend910B3,49152,0:b,Ascend910B3,49152,0:;"}}, spec: {nodeName: split}}
- kind: Node
  metadata: {name: slots, annotations: {hami.io/node-register-Ascend910B4: '[{"id":"c","count":1,"devmem":32768,"health":true}]'}}
  status: {capacity: &slots {huawei.com/Ascend910B4: 1}, allocatable: *slots, conditions: *ready}
- {kind: Pod, metadata: {name: one, annotations: {hami.io/Ascend910B4-devices-allocated: "c,Ascend910B4,8192,0:;"}}, spec: {nodeName: slots}}
- kind: Node
  metadata: {name: idle, annotations: {hami.io/node-register-Ascend310P: '[{"id":"d","count":7,"devmem":21527,"health":true}]'}}
  status: {capacity: &idle {huawei.com/Ascend310P: 7}, allocatable: *idle, conditions: *ready}
- kind: Node
  metadata: {name: metax, annotations: {metax-tech.com/node-gpu-devices: '[{"uuid":"e","totalDevCount":16,"totalVRam":16384,"totalCompute":100,"healthy":true}]'}}
  status: {capacity: &metax {metax-tech.com/sgpu: 16}, allocatable: *metax, conditions: *ready}
- kind: Node
  metadata: {name: mthreads}
  status: {capacity: &mthreads {mthreads.com/sgpu-core: 48, mthreads.com/sgpu-memory: 288}, allocatable: *mthreads, conditions: *ready}
- {kind: Pod, metadata: {name: piece, annotations: {hami.io/mthreads-vgpu-devices-allocated: "mthreads-mthreads-0,Mthreads,1024,1:;"}}, spec: {nodeName: mthreads}}
- {kind: Pod, metadata: {name: scattered}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend910B3: 1, huawei.com/Ascend910B3-memory: 32768}}}]}}
- {kind: Pod, metadata: {name: small}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend910B3: 1, huawei.com/Ascend910B3-memory: 16384}}}]}}
- {kind: Pod, metadata: {name: three}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend910B3: 3}}}]}}
- {kind: Pod, metadata: {name: bytes}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend910B3: 1, huawei.com/Ascend910B3-memory: 16Gi}}}]}}
- {kind: Pod, metadata: {name: no-slot}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {huawei.com/Ascend910B4: 1, huawei.com/Ascend910B4-memory: 8192}}}]}}
- {kind: Pod, metadata: {name: nominal}, spec: {schedulerName: volcano, containers: [{name: c, resources: {limits: {huawei.com/Ascend310P: 1, huawei.com/Ascend310P-memory: 24576}}}]}}
- {kind: Pod, metadata: {name: metax-gib}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {metax-tech.com/sgpu: 1, metax-tech.com/vmemory: 17}}}]}}
- {kind: Pod, metadata: {name: metax-mib}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {metax-tech.com/sgpu: 1, metax-tech.com/vmemory: 2048Mi}}}]}}
- {kind: Pod, metadata: {name: mthreads-2}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {mthreads.com/vgpu: 2, mthreads.com/sgpu-memory: 192}}}]}}
- {kind: Pod, metadata: {name: mthreads-3}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {mthreads.com/vgpu: 3, mthreads.com/sgpu-memory: 288}}}]}}
filters:
- &counts '[.count, (.nodes | map({(.name): .count}) | add)]'
expect:
- run: [why]
  jq: '[.pods[] | [.name, .verdict, .cause]]'
  is:
  - [bytes, never, wrong-unit]
  - [metax-gib, never, too-large]
  - [metax-mib, unknown, unchecked]
  - [mthreads-2, unknown, unchecked]
  - [mthreads-3, not-now, full]
  - [no-slot, not-now, full]
  - [nominal, unknown, unchecked]
  - [scattered, not-now, fragmentation]
  - [small, unknown, unchecked]
  - [three, never, too-large]
- {run: [fit, --memory, 20Gi], jq: *counts, is: [null, {idle: null, metax: 0, mthreads: null, slots: 0, split: 0}]}
- {run: [fit, --memory, 65Gi], jq: *counts, is: [0, {idle: 0, metax: 0, mthreads: 0, slots: 0, split: 0}]}
