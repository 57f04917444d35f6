apiVersion: v1
kind: List
about: >-
  Kueue gives each template its own flavor. Nodes a and b have 4 GPUs and 8 CPUs each, and c has 64 CPUs. The queue covers GPUs and
  CPUs, with 4 GPUs in the flavor of node a, and then 4 in that of b.
filters:
- &answer '[.fits, .requested, .workloads[0].placed]'
expect:
# The master uses up the first flavor. On nodes of their own, the workers cannot get in its way.
- {run: [fit, -f, torch.yaml], jq: *answer, is: [true, 3, 3], exit: 0}
# A head that asks for nothing gets no flavor, and may go to c.
- {run: [fit, -f, free-head.yaml], jq: *answer, is: [true, 1, 1], exit: 0}
# One that asks for CPUs gets the first flavor too, and 4 + 6 do not fit on a.
- {run: [fit, -f, bound-head.yaml], jq: '[.fits, .requested]', is: [false, 1], exit: 3}
files:
  torch.yaml: |
    kind: PyTorchJob
    metadata: {name: torch, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
    spec:
      pytorchReplicaSpecs:
        Master: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
        Worker: {replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}
  free-head.yaml: |
    kind: RayCluster
    metadata: {name: ray, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
    spec:
      headGroupSpec: {template: {spec: {nodeSelector: {name: c}, containers: [{name: head}]}}}
      workerGroupSpecs: [{replicas: 1, template: {spec: {containers: [{resources: {limits: {cpu: 6, nvidia.com/gpu: 4}}}]}}}]
  bound-head.yaml: |
    kind: RayCluster
    metadata: {name: ray, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
    spec:
      headGroupSpec: {template: {spec: {containers: [{resources: {limits: {cpu: 4}}}]}}}
      workerGroupSpecs: [{replicas: 1, template: {spec: {containers: [{resources: {limits: {cpu: 6, nvidia.com/gpu: 4}}}]}}}]
items:
- kind: Node
  metadata: {name: a, labels: {name: a}}
  status: &gpus {capacity: &a {cpu: 8, pods: 110, nvidia.com/gpu: 4}, allocatable: *a, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Node, metadata: {name: b, labels: {name: b}}, status: *gpus}
- {kind: Node, metadata: {name: c, labels: {name: c}}, status: {capacity: &c {cpu: 64, pods: 110}, allocatable: *c, conditions: *ready}}
- {kind: Pod, metadata: {name: agent, namespace: ops}, spec: {nodeName: c, containers: [{name: main}]}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: on-a}, spec: {nodeLabels: {name: a}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: on-b}, spec: {nodeLabels: {name: b}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main, namespace: ml}, spec: {clusterQueue: main}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: main}
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
      - {name: on-a, resources: &quota [{name: cpu, nominalQuota: 100}, {name: nvidia.com/gpu, nominalQuota: 4}]}
      - {name: on-b, resources: *quota}
