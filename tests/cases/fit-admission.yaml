apiVersion: v1
kind: List
about: >-
  What the API server adds to a pod, and when it refuses one. The node has 8 GPUs and 32 CPUs, of which 2 GPUs are
  promised to a pod of priority 50. The default class has 100. Worked out by hand from kube-apiserver 1.34.
filters:
- &told '[.count, .remarks[0]]'
expect:
- {run: [fit, -f, plain.yaml], jq: .count, is: 8}
- {run: [fit, -f, low.yaml], jq: .count, is: 6}
- {run: [fit, -f, own-class.yaml], jq: .count, is: 6}
# The file holds no RuntimeClass, so the one that is named may exist.
- {run: [fit, -f, boxed.yaml], jq: '[.count, .nodesWithUnknownCount]', is: [null, 1], exit: 3}
# A maximum is the default limit, and that the default request: 32 / 10.
- {run: [fit, -f, plain.yaml, -n, capped], jq: .count, is: 3}
- {run: [fit, --gpus, "1", -n, capped], jq: .count, is: 3}
- run: [fit, -f, large.yaml, -n, capped]
  jq: *told
  is: [0, "The API server would refuse the pod: LimitRange cap demands of container main a limit of at most 10 for cpu."]
- run: [fit, -f, plain.yaml, -n, stated]
  jq: *told
  is: [0, "The API server would refuse the pod: quota stated/cpu demands that container main state requests.cpu."]
# The lines are not a whole pod, so their author is told.
- run: [fit, --gpus, "1", -n, stated]
  jq: *told
  is: [8, "Add to the lines below: quota stated/cpu demands that the container state requests.cpu."]
# The scope matches the default class.
- {run: [fit, -f, plain.yaml, -n, scoped], jq: .count, is: 2}
- {run: [fit, -f, low.yaml, -n, scoped], jq: .count, is: 6}
- {run: [fit, -f, own-quota.yaml], jq: .count, is: 5}
# Each replica claims 40Gi: (200 - 50) / 40.
- {run: [fit, -f, set.yaml, -n, disks], jq: .count, is: 3}
- run: [fit, -f, set.yaml, -n, capped]
  jq: *told
  is: [0, "The API server would refuse the pod: LimitRange cap demands of volume data a size of at most 30Gi."]
files:
  plain.yaml: '{kind: Pod, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}'
  low.yaml: '{kind: Pod, spec: {priorityClassName: low, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}'
  boxed.yaml: '{kind: Pod, spec: {runtimeClassName: box, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}'
  large.yaml: '{kind: Pod, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 11}}}]}}'
  own-class.yaml: |
    {kind: PriorityClass, metadata: {name: own}, value: 50}
    ---
    {kind: Pod, spec: {priorityClassName: own, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  own-quota.yaml: |
    {kind: ResourceQuota, metadata: {name: own}, spec: {hard: {requests.nvidia.com/gpu: 5}}}
    ---
    {kind: Pod, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  set.yaml: |
    kind: StatefulSet
    metadata: {name: db}
    spec:
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
items:
- kind: Node
  metadata: {name: g1}
  status: {capacity: {cpu: 32, pods: 110, nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: promised, namespace: ml}
  spec: {priority: 50, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
  status: {phase: Pending, nominatedNodeName: g1}
- kind: Pod
  metadata: {name: cpu-only, namespace: web}
  spec: {nodeName: g1, containers: [{name: main}]}
- {kind: PriorityClass, metadata: {name: low}, value: 10}
- {kind: PriorityClass, metadata: {name: usual}, value: 100, globalDefault: true}
- {kind: StorageClass, metadata: {name: fast}, provisioner: disk.example, volumeBindingMode: WaitForFirstConsumer}
- kind: LimitRange
  metadata: {name: cap, namespace: capped}
  spec: {limits: [{type: Container, max: {cpu: 10}}, {type: PersistentVolumeClaim, max: {storage: 30Gi}}]}
- kind: ResourceQuota
  metadata: {name: cpu, namespace: stated}
  spec: {hard: {requests.cpu: 100}}
  status: {used: {requests.cpu: 0}}
- kind: ResourceQuota
  metadata: {name: usual, namespace: scoped}
  spec: {hard: {pods: 2}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [usual]}]}}
  status: {used: {pods: 0}}
- kind: ResourceQuota
  metadata: {name: fast, namespace: disks}
  spec: {hard: {fast.storageclass.storage.k8s.io/requests.storage: 200Gi, slow.storageclass.storage.k8s.io/requests.storage: 0}}
  status: {used: {fast.storageclass.storage.k8s.io/requests.storage: 50Gi}}
