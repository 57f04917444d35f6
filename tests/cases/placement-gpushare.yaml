apiVersion: v1
kind: List
about: >-
  How the gpushare extender chooses cards. Node four has cards of 16 GiB with 4, 8, 12 and 0 used.
  Node two has cards of 15 GiB: a terminating pod holds 10 of the first and another pod 8, and the
  second is listed as unhealthy.
shapes:
- &ready [{type: Ready, status: "True"}]
- &on-four {pool: four}
- &on-two {pool: two}
expect:
- {run: [], jq: .totals.nodeCount, is: 2}
- {run: [fit, --memory, 8Gi, -l, pool=four], jq: "[.count, .strandedMiB]", is: [4, 8192]}
- {run: [fit, --memory, 8GiB, -l, pool=four], jq: .count, is: 4}
- {run: [fit, --memory, 8G, -l, pool=four], jq: .count, is: 4}
- {run: [fit, --memory, 8gb, -l, pool=four], jq: .count, is: 4}
- {run: [fit, --memory, 8192Mi, -l, pool=four, --replicas, "4"], jq: .count, is: 4, exit: 0}
- {run: [fit, --memory, 8193Mi, -l, pool=four], jq: "[.count, .specs[0].remark]", is: [2, "in GiB, rounded up"]}
- {run: [fit, --memory, 17Gi], jq: .count, is: 0, exit: 3}
- {run: [fit, --memory, 4096Ti], jq: .count, is: 0, exit: 3}
- {run: [fit, --memory, 1Gi, --gpus, "2"], jq: "[.count, .nodes[0].reasons]", is: [0, [gpushare gives a pod one GPU at most]]}
# The extender has let the terminating pod go, and kube-scheduler has not: 30 - 18 leaves 12.
- {run: [fit, --memory, 7Gi, -l, pool=two], jq: .count, is: 1}
# A namespace filter hides no pod from the count.
- {run: [fit, --memory, 8Gi, -l, pool=four, -n, other], jq: .count, is: 4}
- {run: [why, -n, web], jq: "[.pods[] | .name, .verdict]", is: [nine, not-now]}
- {run: [why, -l, size=big], jq: "[.pods[].name]", is: [seventeen]}
- {run: [why, thirteen], jq: ".pods[0] | [.verdict, [.nodes[].fits], .schedulerAgrees]", is: [fits, [true, false], false]}
- {run: [why, seventeen], jq: ".pods[0] | [.verdict, .cause, .makeRoom]", is: [never, too-large, []]}
- {run: [why, seventeen], jq: '.pods[0].summary | test("the largest, four, has 4 GPUs of 16 GiB")', is: true}
- {run: [why, huge], jq: ".pods[0].verdict", is: never}
- run: [why, in-mib]
  jq: ".pods[0] | [.verdict, .summary]"
  is: [never, "ml/in-mib seems to give aliyun.com/gpu-mem in MiB, where it counts GiB: for 8 GiB, write 8."]
- {run: [why, in-bytes], jq: ".pods[0] | [.cause, (.summary | endswith(\"write 4.\"))]", is: [wrong-unit, true]}
- run: [why, nine]
  jq: ".pods[0] | [.nodes[1].reasons, [.makeRoom[] | .name, .fitsElsewhere, .newNode], .makeRoomIsFewest]"
  is: [["GPU 0: 7 GiB free", "GPU 1: unhealthy"], [u, true, four], true]
- {run: [why, ml/a], jq: ".pods[0] | [.verdict, .cause]", is: [fits, scheduled]}
items:
- kind: Node
  metadata: {name: four, labels: *on-four}
  status: {capacity: {aliyun.com/gpu-mem: 64, aliyun.com/gpu-count: 4, pods: 110}, conditions: *ready}
- kind: Node
  metadata: {name: two, labels: *on-two}
  status: {capacity: {aliyun.com/gpu-mem: 30, aliyun.com/gpu-count: 2, pods: 110}, conditions: *ready}
- {kind: ConfigMap, metadata: {name: unhealthy-gpu-two, namespace: kube-system}, data: {gpus: "1"}}
- kind: Pod
  metadata: {name: a, namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: four, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 4}}}]}
- kind: Pod
  metadata: {name: b, namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
  spec: {nodeName: four, containers: &eight [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8}}}]}
- kind: Pod
  metadata: {name: c, namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "2"}}
  spec: {nodeName: four, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 12}}}]}
- kind: Pod
  metadata: {name: t, namespace: ml, deletionTimestamp: "2026-01-05T08:00:00Z", annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: two, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 10}}}]}
- kind: Pod
  metadata: {name: u, ownerReferences: [{kind: Job, name: u, controller: true}], namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: two, containers: *eight}
- kind: Pod
  metadata: {name: thirteen, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 13}}}]}
  status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: 0/2 nodes are available}]}
- kind: Pod
  metadata: {name: seventeen, namespace: ml, labels: {size: big}}
  spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 17}}}]}
- kind: Pod
  metadata: {name: huge, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 100E}}}]}
- kind: Pod
  metadata: {name: in-mib, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8192}}}]}
- kind: Pod
  metadata: {name: in-bytes, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 4Gi}}}]}
- kind: Pod
  metadata: {name: nine, namespace: web}
  spec: {nodeSelector: *on-two, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 9}}}]}
