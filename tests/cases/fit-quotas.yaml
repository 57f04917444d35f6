apiVersion: v1
kind: List
about: >-
  One request, spelt in three ways, against quotas. For 8 GiB there is room for 3 pods on each of the two
  whole-GPU nodes, whose taints make their specs differ, and for 4 on the shared node: 10 in all.
filters:
- &answer '[.count, .remarks]'
expect:
- {run: [fit, --memory, 8Gi, -n, free], jq: *answer, is: [10, []]}
# The whole GPUs share the 2 that are left, and the shared node is not limited: 2 + 4.
- run: [fit, --memory, 8Gi, -n, one]
  jq: *answer
  is: [6, ["There is room for 10, but quota one/gpus (requests.nvidia.com/gpu: 1 of 3 used) lets in 6."]]
# Each kind has a limit of its own: 16 / 8 + 3.
- run: [fit, --memory, 8Gi, -n, both]
  jq: '[.count, (.remarks[0] | test("gpu: 0 of 3 .* and quota .*gpu-mem: 0 of 16 .* let in 5"))]'
  is: [5, true]
# The same, but only 4 pods of any kind.
- {run: [fit, --memory, 8Gi, -n, pods], jq: .count, is: 4}
# A manifest's limits count against "limits.": (9 - 2) / 2.
- {run: [fit, -f, pod.yaml, -n, cpu], jq: .count, is: 3}
# A quota that its controller has yet to see counts the pods that were read: 4 - 1.
- run: [fit, --memory, 8Gi, -n, unclear]
  jq: '[.count, (.notChecked | map(select(startswith("quota"))))]'
  is: [3, ["quota new, which does not tell its use"]]
files:
  pod.yaml: |
    kind: Pod
    spec: {containers: [{name: main, resources: {requests: {cpu: 1}, limits: {cpu: 2, aliyun.com/gpu-mem: 8}}}]}
items:
- kind: Node
  metadata: {name: plain, labels: &labels {nvidia.com/gpu.memory: "16384"}}
  status: &whole {capacity: {nvidia.com/gpu: 3}, allocatable: {nvidia.com/gpu: 3}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: tainted, labels: *labels}
  spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
  status: *whole
- kind: Node
  metadata: {name: shared}
  status: {capacity: &shared {aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2}, allocatable: *shared, conditions: *ready}
- kind: Pod
  metadata: {name: cpu-only, namespace: unclear}
  spec: {nodeName: plain, containers: [{name: main}]}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: one}
  spec: {hard: {requests.nvidia.com/gpu: "3"}}
  status: {used: {requests.nvidia.com/gpu: "1"}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: both}
  spec: {hard: {requests.nvidia.com/gpu: "3", requests.aliyun.com/gpu-mem: "16"}}
  status: {used: {requests.nvidia.com/gpu: "0"}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: pods}
  spec: {hard: {requests.nvidia.com/gpu: "3", requests.aliyun.com/gpu-mem: "16", count/pods: "5"}}
  status: {used: {count/pods: "1"}}
- kind: ResourceQuota
  metadata: {name: compute, namespace: cpu}
  spec: {hard: {limits.cpu: "9", limits.aliyun.com/gpu-mem: "1"}}
  status: {used: {limits.cpu: "2"}}
- kind: ResourceQuota
  metadata: {name: scoped, namespace: unclear}
  spec: {hard: {pods: "0"}, scopes: [NotBestEffort]}
  status: {used: {pods: "0"}}
- kind: ResourceQuota
  metadata: {name: new, namespace: unclear}
  spec: {hard: {pods: "4"}}
