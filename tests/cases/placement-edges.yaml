apiVersion: v1
kind: List
about: Rarer turns of why and fit. Each pod selects the one node that it is about.
filters:
- &verdict '.pods[0] | [.verdict, .cause]'
- &reasons '[.pods[0].nodes[] | select(.name == "ranked") | .reasons[]]'
expect:
# The larger card is not the first.
- {run: [why, huge], jq: '.pods[0].summary | endswith("(the largest, mixed, has 2 GPUs of up to 40 GiB).")', is: true}
# The taint's value is 5.
- {run: [why, above-4], jq: *reasons, is: []}
- {run: [why, above-5], jq: *reasons, is: ["its taint rank=5:NoSchedule is not tolerated"]}
- {run: [why, below-6], jq: *reasons, is: []}
- {run: [why, odd-operator], jq: *reasons, is: [it does not match the required node affinity]}
- {run: [why, gated-and-huge], jq: '.pods[0] | [.verdict, (.remarks[0] | startswith("It also is held back by the scheduling gate queue"))]', is: [never, true]}
- {run: [why, off-the-gpus], jq: *verdict, is: [fits, scheduled]}
# A DaemonSet's pod holds the only card.
- {run: [why, behind-daemon], jq: '.pods[0] | [.verdict, .makeRoom]', is: [not-now, []]}
# No pod's leaving gives the node a resource that it lacks.
- {run: [why, wants-fpga], jq: '.pods[0] | [.verdict, .makeRoom]', is: [not-gpu, []]}
# Both cards have 10 GiB free, and a pod on no known card leaves the node 20 - 12 = 8.
- {run: [why, beside-lost], jq: '.pods[0] | [.verdict, (.makeRoom | length), .makeRoomIsFewest]', is: [not-now, 1, true]}
# 6 GiB pieces leave 16 - 12 = 4 GiB of the open card. What the cordoned one has is not too small.
- {run: [fit, --memory, 6Gi, -l, name=half-closed], jq: '[.count, .strandedMiB]', is: [2, 4096]}
- {run: [fit, -f, named.yaml], jq: '[.nodes[] | select(.count > 0) | [.name, .count]]', is: [[ranked, 4]]}
- {run: [fit, -f, list.yaml], jq: '[.requested, .remarks]', is: [2, [The pods will wait until their scheduling gates are removed.]]}
- {run: [fit, -f, cpu.yaml], exit: 0, jq: '[.fits, .count, .passedOver]', is: [true, 0, [Pod]]}
- {run: [fit, -f, mib.yaml], exit: 3, jq: '[.count, (.remarks[0] | endswith("for 8 GiB, write 8."))]', is: [0, true]}
files:
  named.yaml: |
    {kind: Pod, spec: {nodeName: ranked, tolerations: [{operator: Exists}], containers: [{resources: {limits: {aliyun.com/gpu-mem: 4}}}]}}
  list.yaml: |
    kind: List
    items:
    - {kind: Service}
    - kind: Job
      spec:
        parallelism: 5
        completions: 2
        template: {spec: {schedulingGates: [{name: queue}], containers: [{resources: {limits: {aliyun.com/gpu-mem: 1}}}]}}
  cpu.yaml: |
    {kind: Pod, spec: {containers: [{resources: {limits: {cpu: 1}}}]}}
  mib.yaml: |
    {kind: Pod, spec: {containers: [{resources: {limits: {aliyun.com/gpu-mem: 8192}}}]}}
parts:
- &ready [{type: Ready, status: "True"}]
- &one-card {capacity: &sixteen {aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1}, allocatable: *sixteen, conditions: *ready}
- &hami {capacity: &twenty {nvidia.com/gpu: 20}, allocatable: *twenty, conditions: *ready}
- &four [{name: main, resources: {limits: {aliyun.com/gpu-mem: 4}}}]
- &six [{name: main, resources: {limits: {aliyun.com/gpu-mem: 6}}}]
- &ten [{name: main, resources: {limits: {aliyun.com/gpu-mem: 10}}}]
- &huge [{name: main, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 50000}}}]
- &card-0 {ALIYUN_COM_GPU_MEM_IDX: "0"}
items:
- kind: Node
  metadata:
    name: mixed
    annotations: {hami.io/node-nvidia-register: "GPU-a,10,8192,100,NVIDIA-P4,0,true,0,hami-core:GPU-b,10,40960,100,NVIDIA-A100,0,true,1,hami-core:"}
  status: *hami
- kind: Node
  metadata:
    name: half-closed
    labels: {name: half-closed}
    annotations:
      hami.io/node-nvidia-register: "GPU-c,10,16384,100,NVIDIA-T4,0,true,0,hami-core:GPU-d,10,5120,100,NVIDIA-T4,0,true,1,hami-core:"
      hami.io/device-cordon: GPU-d
  status: *hami
- {kind: Node, metadata: {name: ranked, labels: {name: ranked}}, spec: {taints: [{key: rank, value: "5", effect: NoSchedule}]}, status: *one-card}
- {kind: Node, metadata: {name: taken, labels: {name: taken}}, status: *one-card}
- {kind: Node, metadata: {name: busy, labels: {name: busy}}, status: *one-card}
- kind: Node
  metadata: {name: two, labels: {name: two}}
  status: {capacity: &two {aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2}, allocatable: *two, conditions: *ready}
- {kind: Node, metadata: {name: plain}, status: {conditions: *ready}}

- {kind: Pod, metadata: {name: daemon, annotations: *card-0, ownerReferences: [{kind: DaemonSet, name: d}]}, spec: {nodeName: taken, containers: *ten}}
- {kind: Pod, metadata: {name: sharer, ownerReferences: [{kind: Job, name: sharer, controller: true}], annotations: *card-0}, spec: {nodeName: busy, containers: *ten}}
- {kind: Pod, metadata: {name: first, ownerReferences: [{kind: Job, name: first, controller: true}], annotations: *card-0}, spec: {nodeName: two, containers: *six}}
- {kind: Pod, metadata: {name: second, ownerReferences: [{kind: Job, name: second, controller: true}], annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}, spec: {nodeName: two, containers: *six}}
- {kind: Pod, metadata: {name: lost, ownerReferences: [{kind: Job, name: lost, controller: true}]}, spec: {nodeName: two, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: 12}}}]}}
- {kind: Pod, metadata: {name: off-the-gpus}, spec: {nodeName: gone, containers: [{name: main}]}}

- {kind: Pod, metadata: {name: huge}, spec: {schedulerName: hami-scheduler, containers: *huge}}
- {kind: Pod, metadata: {name: gated-and-huge}, spec: {schedulerName: hami-scheduler, schedulingGates: [{name: queue}], containers: *huge}}
- {kind: Pod, metadata: {name: above-4}, spec: {tolerations: [{key: rank, operator: Gt, value: "4"}], containers: *four}}
- {kind: Pod, metadata: {name: above-5}, spec: {tolerations: [{key: rank, operator: Gt, value: "5"}], containers: *four}}
- {kind: Pod, metadata: {name: below-6}, spec: {tolerations: [{key: rank, operator: Lt, value: "6"}], containers: *four}}
- kind: Pod
  metadata: {name: odd-operator}
  spec:
    tolerations: [{operator: Exists}]
    affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: name, operator: Like}]}]}}}
    containers: *four
- {kind: Pod, metadata: {name: behind-daemon}, spec: {nodeSelector: {name: taken}, containers: *ten}}
- kind: Pod
  metadata: {name: wants-fpga}
  spec: {nodeSelector: {name: busy}, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: 10, example.com/fpga: 1}}}]}
- {kind: Pod, metadata: {name: beside-lost}, spec: {nodeSelector: {name: two}, containers: *ten}}
