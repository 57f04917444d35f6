kind: List
items:
- {kind: Node, metadata: {name: a}, status: &two {capacity: {cpu: 8, pods: 9, aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2}, conditions: [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: b}, status: *two}
- kind: Pod
  metadata: {name: x, ownerReferences: &owned [{kind: ReplicaSet, name: x, controller: true}], annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: a, containers: &half [{resources: {limits: {cpu: 1, aliyun.com/gpu-mem: 8}}}]}
- kind: Pod
  metadata: {name: z, ownerReferences: *owned, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
  spec: {nodeName: b, containers: *half}
- {kind: PodDisruptionBudget, metadata: {name: all}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}
