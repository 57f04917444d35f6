# GPU-a has 9360 MiB and 60% of compute free, and GPU-b 12360 MiB and 70%.
kind: List
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.10.0}}
  data: {device-config.yaml: 'nvidia: {}'}
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/node-nvidia-register: "GPU-a,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:GPU-b,10,15360,100,NVIDIA-Tesla T4,1,true,1,hami-core:"
  status: {capacity: &n1 {nvidia.com/gpu: 20}, allocatable: *n1, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: both, ownerReferences: [{kind: Job, name: both, controller: true}], namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,3000,30:GPU-b,NVIDIA,3000,30:;"}}
  spec: {nodeName: n1, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: first, namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,1000,0:;GPU-a,NVIDIA,2000,10:;"}}
  spec: {nodeName: n1, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: most, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 75}}}]}
- kind: Pod
  metadata: {name: most-twice, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem-percentage: 75}}}]}
- kind: Pod
  metadata: {name: exact, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 9360, nvidia.com/gpucores: 60}}}]}
- kind: Pod
  metadata: {name: one-more, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 9361}}}]}
- kind: Pod
  metadata: {name: all-cores, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000, nvidia.com/gpucores: 100}}}]}
- kind: Pod
  metadata: {name: no-count, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 12360}}}]}
- kind: Pod
  metadata: {name: three, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 3, nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: in-turn, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 9000}}}, {name: c1, resources: {limits: {nvidia.com/gpumem: 9000}}}]}
- kind: Pod
  metadata: {name: in-turn-too-many, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 9000}}}, {name: c1, resources: {limits: {nvidia.com/gpumem: 9000}}}, {name: c2, resources: {limits: {nvidia.com/gpumem: 3361}}}]}
- kind: Pod
  metadata: {name: init, namespace: ml}
  spec: {schedulerName: hami-scheduler, initContainers: [{name: i, resources: {limits: {nvidia.com/gpumem: 12000}}}], containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 12000}}}]}
- kind: Pod
  metadata: {name: type, namespace: ml, annotations: {nvidia.com/use-gputype: "A100, t4"}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: other-type, namespace: ml, annotations: {nvidia.com/use-gputype: A100}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: not-type, namespace: ml, annotations: {nvidia.com/nouse-gputype: tesla}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: mode, namespace: ml, annotations: {nvidia.com/vgpu-mode: mig}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: uuid, namespace: ml, annotations: {nvidia.com/use-gpuuuid: GPU-a}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 10000}}}]}
- kind: Pod
  metadata: {name: not-uuid, namespace: ml, annotations: {nvidia.com/nouse-gpuuuid: "GPU-a,GPU-b"}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: mutex, namespace: ml, annotations: {hami.io/gpu-scheduler-policy: mutex}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: numa, namespace: ml, annotations: {nvidia.com/numa-bind: "true"}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: spread, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 4000}}}, {name: c1, resources: {limits: {nvidia.com/gpumem: 12000}}}]}
- kind: Pod
  metadata: {name: binpack, namespace: ml, annotations: {hami.io/gpu-scheduler-policy: binpack}}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 4000}}}, {name: c1, resources: {limits: {nvidia.com/gpumem: 12000}}}]}
- kind: Pod
  metadata: {name: bytes, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 8Gi}}}]}
- kind: Pod
  metadata: {name: percent, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem-percentage: 4096}}}]}
- kind: Pod
  metadata: {name: lost, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: ascend, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {huawei.com/Ascend910A: 1}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 1}
- {run: [why, most], jq: *verdict, is: fits}
- {run: [why, most-twice], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("9360 MiB free"))]', is: [not-now, true]}
- {run: [why, exact], jq: *verdict, is: fits}
- {run: [why, one-more], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("9360 MiB free"))]', is: [not-now, true]}
- {run: [why, all-cores], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("70% of compute free"))]', is: [not-now, true]}
- {run: [why, no-count], jq: *verdict, is: fits}
- {run: [why, three], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("only 2 GPUs"))]', is: [never, true]}
- {run: [why, in-turn], jq: *verdict, is: fits}
- {run: [why, in-turn-too-many], jq: *verdict, is: not-now}
- {run: [why, init], jq: *verdict, is: fits}
- {run: [why, type], jq: *verdict, is: fits}
- {run: [why, other-type], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("type"))]', is: [never, true]}
- {run: [why, not-type], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("type"))]', is: [never, true]}
- {run: [why, mode], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("hami-core mode"))]', is: [never, true]}
- {run: [why, uuid], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("UUID"))]', is: [not-now, true]}
- {run: [why, not-uuid], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("UUID"))]', is: [never, true]}
- {run: [why, mutex], jq: *room, is: [not-now, ["both"]]}
- {run: [why, numa], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("NUMA"))]', is: [never, true]}
# Spread puts the first container on GPU-b, which leaves no card for the second.
- {run: [why, spread], jq: *verdict, is: not-now}
- {run: [why, binpack], jq: *verdict, is: fits}
- {run: [why, bytes], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("for 8 GiB, write 8192"))]', is: [never, true]}
- {run: [why, percent], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("counts percent"))]', is: [never, true]}
- {run: [why, lost], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("webhook"))]', is: [wrong-scheduler, true]}
- {run: [why, ascend], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("another vendor"))]', is: [never, true]}
# 3 + 4 by memory; 2 + 2 by compute; 7 + 9 by slots.
- {run: [fit, --memory, 3000Mi], jq: *counts, is: {n1: 7}}
- {run: [fit, --memory, 1Gi, --cores, '30'], jq: *counts, is: {n1: 4}}
- {run: [fit, --memory, 1Mi], jq: *counts, is: {n1: 16}}
- {run: [fit, --memory, 3000Mi, --gpus, '2'], jq: *counts, is: {n1: 3}}
