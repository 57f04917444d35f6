apiVersion: v1
kind: List
about: One pod on each other vendor's last card. Cores are percent of a card, and dummy figures stay unknown.
expect:
- run: []
  jq: >-
    [.nodes[] | select(.name != "mixed" and .scheme == "hami")
     | [.name, .gpuCount, (.gpus[-1] | .allocatedSlots, .totalSlots, .allocatedMiB, .totalMiB, .allocatedCores, .totalCores)]]
  is:
  - [amd, 1, 1, 4, 49152, 196608, 25, 100]
  - [ascend, 1, 1, 4, 16384, 65536, null, null]
  - [aws, 2, 1, null, null, null, null, null]
  - [biren, 1, 1, 1, null, null, null, null]
  - [cambricon, 2, 1, 100, 5120, 24576, 30, 100]
  - [drs, null, 1, null, 6144, null, null, null]
  - [gcu, 2, 1, 1, null, null, null, null]
  - [hygon, 1, 1, 4, 2000, 32768, 15, 100]
  - [iluvatar, 1, 1, 10, 16384, 32768, 50, 100]
  - [iluvatar-old, null, 1, null, 512, null, 5, null]
  - [kunlun, 2, 1, null, null, null, null, null]
  - [metax, 2, 1, 1, null, null, null, null]
  - [mthreads, 2, 1, 100, 16384, 49152, 25, 100]
  - [sgpu, 1, 1, 16, 4096, 65536, 60, 100]
  - [vastai, 1, 1, 1, null, null, null, null]
  - [xpu, 1, 1, 4, 24576, 98304, null, null]
- run: []
  jq: '.nodes[] | select(.name == "mixed") | [.largestFreeMiB, (.gpus[] | [.index, .uuid])]'
  is: [15360, [0, GPU-a], [1, DCU-a]]
- {run: [], jq: '[.warnings[] | split(":")[0]]', is: [node drs, node iluvatar-old]}
- {run: [], jq: '.nodes[] | select(.name == "without-hami") | [.scheme, .gpuCount]', is: [whole, 2]}
- {run: [], jq: '[.waiting[].name]', is: [waits]}
items:
- kind: Node
  metadata: {name: without-hami}
  status: {capacity: &plain {aws.amazon.com/neuron: "2"}, allocatable: *plain}
- kind: Node
  metadata:
    name: mixed
    annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:", hami.io/node-dcu-register: "DCU-a,4,32768,100,Z100,0,true:"}
  status: {capacity: &mixed {nvidia.com/gpu: "10", hygon.com/dcunum: "0"}, allocatable: *mixed}
- kind: Pod
  metadata: {name: waits}
  spec: {containers: [{name: main, resources: {limits: {huawei.com/Ascend310P: "1"}}}]}
- kind: Node
  metadata: {name: amd, annotations: {hami.io/node-amd-register: '[{"id":"c0","count":4,"devmem":196608,"devcore":304,"health":true}]'}}
  status: {capacity: &amd {amd.com/gpu: "4"}, allocatable: *amd}
- {kind: Pod, metadata: {name: amd, annotations: {hami.io/amd-devices-allocated: "c0,AMD,49152,76:;"}}, spec: {nodeName: amd}}
- kind: Node
  metadata: {name: ascend, annotations: {hami.io/node-register-Ascend910B4-1: '[{"id":"c0","count":4,"devmem":65536,"devcore":20,"health":true}]'}}
  status: {capacity: &ascend {huawei.com/Ascend910B4-1: "4"}, allocatable: *ascend}
- {kind: Pod, metadata: {name: ascend, annotations: {hami.io/Ascend910B4-1-devices-allocated: "c0,Ascend910B4-1,16384,0:;"}}, spec: {nodeName: ascend}}
- kind: Node
  metadata: {name: aws}
  status: {capacity: &aws {aws.amazon.com/neuron: "2"}, allocatable: *aws}
- {kind: Pod, metadata: {name: aws, annotations: {hami.io/aws-neuron-devices-allocated: "aws-AWSNeuron-1,AWSNeuron,0,3:;"}}, spec: {nodeName: aws}}
- kind: Node
  metadata: {name: biren, annotations: {hami.io/node-biren-register: '[{"id":"c0","count":1,"devmem":1,"devcore":1,"health":true}]'}}
  status: {capacity: &biren {birentech.com/gpu: "1"}, allocatable: *biren}
- {kind: Pod, metadata: {name: biren, annotations: {hami.io/Biren-devices-allocated: "c0,Biren,0,0:;"}}, spec: {nodeName: biren}}
- kind: Node
  metadata: {name: cambricon}
  status: {capacity: &cambricon {cambricon.com/mlu.smlu.vcore: "200", cambricon.com/mlu.smlu.vmemory: "192"}, allocatable: *cambricon}
- {kind: Pod, metadata: {name: cambricon, annotations: {hami.io/cambricon-mlu-devices-allocated: "cambricon-cambricon-mlu-1,MLU,5120,30:;"}}, spec: {nodeName: cambricon}}
- kind: Node
  metadata: {name: drs, annotations: {enflame.com/gcu-drs-capacity: "{}"}}
  status: {capacity: &drs {enflame.com/drs-gcu: "6"}, allocatable: *drs}
- {kind: Pod, metadata: {name: drs, annotations: {hami.io/enflame-vgpu-devices-allocated: "drs-enflame-drs-0,Enflame,6144,1:;"}}, spec: {nodeName: drs}}
- kind: Node
  metadata: {name: gcu}
  status: {capacity: &gcu {enflame.com/gcu: "2"}, allocatable: *gcu}
- {kind: Pod, metadata: {name: gcu, annotations: {hami.io/enflame-gcu-devices-allocated: "gcu-GCU-1,GCU,100,100:;"}}, spec: {nodeName: gcu}}
- kind: Node
  metadata: {name: hygon, annotations: {hami.io/node-dcu-register: "c0,4,32768,100,DCU-Z100,0,true:"}}
  status: {capacity: &hygon {hygon.com/dcunum: "4"}, allocatable: *hygon}
- {kind: Pod, metadata: {name: hygon, annotations: {hami.io/dcu-devices-allocated: "c0,DCU,2000,15:;"}}, spec: {nodeName: hygon}}
- kind: Node
  metadata: {name: iluvatar, annotations: {hami.io/node-BI-V150-register: "c0,10,32768,100,BI-V150,0,true:"}}
  status: {capacity: &iluvatar {iluvatar.ai/BI-V150-vgpu: "10"}, allocatable: *iluvatar}
- {kind: Pod, metadata: {name: iluvatar, annotations: {hami.io/BI-V150-devices-allocated: "c0,BI-V150,16384,50:;"}}, spec: {nodeName: iluvatar}}
- kind: Node
  metadata: {name: iluvatar-old}
  status: {capacity: &iluvatar-old {iluvatar.ai/vgpu: "1"}, allocatable: *iluvatar-old}
- {kind: Pod, metadata: {name: iluvatar-old, annotations: {hami.io/iluvatar-vgpu-devices-allocated: "iluvatar-old-iluvatar-0,Iluvatar,512,5:;"}}, spec: {nodeName: iluvatar-old}}
- kind: Node
  metadata: {name: kunlun}
  status: {capacity: &kunlun {kunlunxin.com/xpu: "2"}, allocatable: *kunlun}
- {kind: Pod, metadata: {name: kunlun, annotations: {hami.io/kunlun-allocated: "kunlun-kunlun-1,kunlun,98304,100:;"}}, spec: {nodeName: kunlun}}
- kind: Node
  metadata: {name: metax}
  status: {capacity: &metax {metax-tech.com/gpu: "2"}, allocatable: *metax}
- {kind: Pod, metadata: {name: metax, annotations: {hami.io/metax-gpu-devices-allocated: "metax-metax-1,Metax-GPU,65536,100:;"}}, spec: {nodeName: metax}}
- kind: Node
  metadata: {name: mthreads}
  status: {capacity: &mthreads {mthreads.com/sgpu-core: "32", mthreads.com/sgpu-memory: "192"}, allocatable: *mthreads}
- {kind: Pod, metadata: {name: mthreads, annotations: {hami.io/mthreads-vgpu-devices-allocated: "mthreads-mthreads-1,Mthreads,16384,4:;"}}, spec: {nodeName: mthreads}}
- kind: Node
  metadata: {name: sgpu, annotations: {metax-tech.com/node-gpu-devices: '[{"uuid":"c0","totalDevCount":16,"totalVRam":65536,"totalCompute":100,"healthy":true}]'}}
  status: {capacity: &sgpu {metax-tech.com/sgpu: "16"}, allocatable: *sgpu}
- {kind: Pod, metadata: {name: sgpu, annotations: {hami.io/metax-sgpu-devices-allocated: "c0,Metax-SGPU,4096,60:;"}}, spec: {nodeName: sgpu}}
- kind: Node
  metadata: {name: vastai, annotations: {hami.io/node-va-register: '[{"id":"c0","count":1,"devmem":1,"devcore":1,"health":true}]'}}
  status: {capacity: &vastai {vastaitech.com/va: "1"}, allocatable: *vastai}
- {kind: Pod, metadata: {name: vastai, annotations: {hami.io/Vastai-devices-allocated: "c0,Vastai,0,0:;"}}, spec: {nodeName: vastai}}
- kind: Node
  metadata: {name: xpu, annotations: {hami.io/node-register-xpu: '[{"id":"c0","count":4,"devmem":98304,"devcore":100,"health":true}]'}}
  status: {capacity: &xpu {kunlunxin.com/vxpu: "4"}, allocatable: *xpu}
- {kind: Pod, metadata: {name: xpu, annotations: {hami.io/xpu-devices-allocated: "c0,XPU,24576,25:;"}}, spec: {nodeName: xpu}}
