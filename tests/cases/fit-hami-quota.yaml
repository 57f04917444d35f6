kind: List
about: >
  HAMi v2.10 charges a quota what it charges the cards: the greater of a pod's largest init container and its ordinary ones,
  and only the latter once the init containers have succeeded. Each quota is 10000 MiB.
expect:
# Of 8000 and 2000, only 2000 are left charged: 8000 / 1000.
- {run: [fit, -f, plain.yaml, -n, started], jq: .count, is: 8}
# The greater, 8000, and not the sum: 2000 / 1000.
- {run: [fit, -f, plain.yaml, -n, starting], jq: .count, is: 2}
# Its init container needs 3000, which is more than is left.
- {run: [why, starting/warming], jq: '.pods[0] | [.verdict, .cause]', is: [not-gpu, quota]}
# 8000 / 3000.
- {run: [fit, -f, warming.yaml, -n, started], jq: .count, is: 2}
# 4% of the card's 81920 MiB are 3276: 8000 / 3276.
- {run: [fit, -f, part.yaml, -n, started], jq: .count, is: 2}
files:
  part.yaml: |
    kind: Pod
    metadata: {name: p}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpumem-percentage: 4}}}]}
  plain.yaml: |
    kind: Pod
    metadata: {name: p}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpumem: 1000}}}]}
  warming.yaml: |
    kind: Pod
    metadata: {name: p}
    spec:
      initContainers: [{name: warm, resources: {limits: {nvidia.com/gpumem: 3000}}}]
      containers: [{name: main, resources: {limits: {nvidia.com/gpumem: 1000}}}]
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.10.0}}
  data: {device-config.yaml: 'nvidia: {}'}
- kind: Node
  metadata: {name: n1, annotations: {hami.io/node-nvidia-register: "a,20,81920,100,A100,0,true:"}}
  status: {capacity: &slots {nvidia.com/gpu: 20}, allocatable: *slots, conditions: [{type: Ready, status: "True"}]}
- {kind: ResourceQuota, metadata: {name: gpus, namespace: started}, spec: &quota {hard: {limits.nvidia.com/gpumem: 10000}}}
- {kind: ResourceQuota, metadata: {name: gpus, namespace: starting}, spec: *quota}
- kind: Pod
  metadata: {name: a, namespace: started, annotations: &given {hami.io/vgpu-devices-allocated: "a,NVIDIA,8000,0:;a,NVIDIA,2000,0:;"}}
  spec: &spec
    nodeName: n1
    schedulerName: hami-scheduler
    initContainers: [{name: warm, resources: {limits: {nvidia.com/gpumem: 8000}}}]
    containers: [{name: main, resources: {limits: {nvidia.com/gpumem: 2000}}}]
  status: {phase: Running, initContainerStatuses: [{name: warm, state: {terminated: {exitCode: 0}}}]}
- {kind: Pod, metadata: {name: a, namespace: starting, annotations: *given}, spec: *spec}
- kind: Pod
  metadata: {name: warming, namespace: starting}
  spec:
    schedulerName: hami-scheduler
    initContainers: [{name: warm, resources: {limits: {nvidia.com/gpumem: 3000}}}]
    containers: [{name: main, resources: {limits: {nvidia.com/gpumem: 1000}}}]
