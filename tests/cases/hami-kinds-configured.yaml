kind: List
about: >
  The device config names chips that no table has, and renames resources. Hygon's section is about its HCU. It has no section for AWS,
  so that node is not HAMi's.
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system}
  data:
    device-config.yaml: |
      nvidia: {resourceCountName: nvidia.com/gpu}
      hygon: {resourceCountName: hygon.com/hcunum, resourceMemoryName: hygon.com/hcumem, memoryFactor: 1024}
      cambricon: {resourceCountName: corp.example/mlu, resourceMemoryName: corp.example/mlu-mem, resourceCoreName: corp.example/mlu-core}
      iluvatar: {resourceCountName: iluvatar.ai/vgpu}
      iluvatars:
      - {commonWord: TG-V200, resourceCountName: corp.example/tg, resourceMemoryName: corp.example/tg-mem}
      vnpus:
        configs:
        - {commonWord: Atlas, resourceName: corp.example/npu, resourceMemoryName: corp.example/npu-size}
- kind: Node
  metadata: {name: atlas, annotations: {hami.io/node-register-Atlas: '[{"id":"a0","count":4,"devmem":65536,"devcore":20,"health":true}]'}}
  status: {capacity: &atlas {corp.example/npu: 4}, allocatable: *atlas, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: on-atlas, annotations: {hami.io/Atlas-devices-allocated: "a0,Atlas,49152,0:;"}}, spec: {nodeName: atlas}}
- kind: Node
  metadata: {name: dcu, annotations: {hami.io/node-dcu-register: "d0,4,16384,100,Z100,0,true:"}}
  status: {capacity: &dcu {hygon.com/dcunum: 4}, allocatable: *dcu, conditions: *ready}
- kind: Node
  metadata: {name: hcu, annotations: {hami.io/node-hcu-register: "h0,4,65520,100,K100,0,true,0,hami:"}}
  status: {capacity: &hcu {hygon.com/hcunum: 4}, allocatable: *hcu, conditions: *ready}
- {kind: Pod, metadata: {name: on-hcu, annotations: {hami.io/hcu-devices-allocated: "h0,HCU,8192,25:;"}}, spec: {nodeName: hcu}}
- kind: Node
  metadata: {name: mlu}
  status: {capacity: &mlu {corp.example/mlu-core: 200, corp.example/mlu-mem: 192}, allocatable: *mlu, conditions: *ready}
- kind: Node
  metadata: {name: old-iluvatar}
  status: {capacity: &old {iluvatar.ai/vcuda-core: 200, iluvatar.ai/vcuda-memory: 256}, allocatable: *old, conditions: *ready}
- kind: Node
  metadata: {name: tg, annotations: {hami.io/node-TG-V200-register: "t0,10,32768,100,TG-V200,0,true:"}}
  status: {capacity: &tg {corp.example/tg: 10}, allocatable: *tg, conditions: *ready}
- kind: Node
  metadata: {name: neuron}
  status: {capacity: &neuron {aws.amazon.com/neuron: 2}, allocatable: *neuron, conditions: *ready}
- {kind: Pod, metadata: {name: npu}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {corp.example/npu: 1, corp.example/npu-size: 32768}}}]}}
- {kind: Pod, metadata: {name: hcu}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {hygon.com/hcunum: 1, hygon.com/hcumem: 56}}}]}}
- {kind: Pod, metadata: {name: tg}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {corp.example/tg: 1, corp.example/tg-mem: 129}}}]}}
expect:
- run: [--scheme, hami]
  jq: '[.nodes[] | [.name, .ready, .gpuCount, .totalMiB, .allocatedMiB]]'
  is:
  - [atlas, true, 1, 65536, 49152]
  - [dcu, true, 1, 16384, 0]
  - [hcu, true, 1, 65520, 8192]
  - [mlu, true, 2, 49152, 0]
  - [old-iluvatar, true, 2, 65536, 0]
  - [tg, true, 1, 32768, 0]
# 56 GiB are 57344 MiB, and 57328 are free. 129 blocks of 256 MiB are one more than the card has.
- {run: [why], jq: '[.pods[] | [.name, .verdict]]', is: [[hcu, not-now], [npu, not-now], [tg, never]]}
