kind: List
about: why and fit tell whether a group could grow to take the pod.
expect:
- run: [groups]
  jq: '[.groups[].addableGpus]'
  is: [8, 0, 3]
- run: [why, one-card]
  jq: '.pods[0] | [.verdict, .remarks]'
  is: [not-now, ["A new node of group full would hold such a pod, but the group is at its maximum of 1 node."]]
- run: [why, share]
  jq: '.pods[0] | [.verdict, .remarks]'
  is: [not-now, ["A new node of group shared would hold such a pod, and the group can grow by 3 nodes."]]
- run: [why, tolerant]
  jq: '.pods[0] | [.verdict, .remarks]'
  is: [never, ["A new node of group big would hold such a pod, and the group can grow by 2 nodes."]]
- run: [why]
  jq: '[.pods[] | select(.remarks == ["No known node group would add a node that holds such a pod."]) | .name]'
  is: [huge-share, hungry, intolerant, pinned]
- run: [why, small-share]
  jq: '.pods[0] | [.verdict, .remarks]'
  is: [fits, []]
- run: [fit, --gpus, "4"]
  jq: .remarks
  is: ["A new node of group big would hold such a pod, and the group can grow by 2 nodes."]
- run: [fit, --memory, 12Gi]
  jq: '.remarks[:2]'
  is:
  - A new node of group shared would hold such a pod, and the group can grow by 3 nodes.
  - A new node of group big might hold such a pod, and the group can grow by 2 nodes.
- run: [fit, --memory, 2Gi]
  jq: '[.count, .remarks]'
  is: [3, []]
- run: [fit, -f, pod.yaml]
  jq: '[.remarks[] | select(contains("group"))]'
  is: ["A new node of group big would hold such a pod, and the group can grow by 2 nodes."]
files:
  pod.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {tolerations: [{operator: Exists}], containers: [{name: c, resources: {limits: {nvidia.com/gpu: 3}}}]}}
shared:
- &host {cpu: 8, memory: 32Gi, pods: 110}
- &ready [{type: Ready, status: "True"}]
- &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &four [{name: c, resources: {limits: {nvidia.com/gpu: 4}}}]
- &twelve [{name: c, resources: {limits: {aliyun.com/gpu-mem: 12}}}]
- &tolerant [{key: team, operator: Exists}]
items:
- kind: Node
  metadata: {name: whole-1}
  spec: {providerID: "lab://whole-1"}
  status: {capacity: {<<: *host, nvidia.com/gpu: 1}, conditions: *ready}
- kind: Node
  metadata: {name: shared-1, labels: {kubernetes.io/hostname: shared-1}}
  spec: {providerID: "lab://shared-1", taints: [{key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule}]}
  status: {capacity: {<<: *host, aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1}, conditions: *ready}
- kind: MachinePool
  metadata: {name: full, namespace: a, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "1"}}
  spec: {clusterName: c, replicas: 1, providerIDList: ["lab://whole-1"]}
- kind: MachinePool
  metadata: {name: shared, namespace: a, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"}}
  spec: {clusterName: c, replicas: 1, providerIDList: ["lab://shared-1"]}
- kind: MachineDeployment
  metadata:
    name: big
    namespace: a
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
      capacity.cluster-autoscaler.kubernetes.io/cpu: "16"
      capacity.cluster-autoscaler.kubernetes.io/memory: 128G
      capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
      capacity.cluster-autoscaler.kubernetes.io/gpu-count: "4"
      capacity.cluster-autoscaler.kubernetes.io/taints: team=ml:NoSchedule
  spec: {clusterName: c, replicas: 0}
- {kind: Pod, metadata: {name: holder}, spec: {nodeName: whole-1, containers: *one}}
- kind: Pod
  metadata: {name: sharer, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", ALIYUN_COM_GPU_MEM_POD: "10"}}
  spec: {nodeName: shared-1, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 10}}}]}
- {kind: Pod, metadata: {name: one-card}, spec: {containers: *one}}
- {kind: Pod, metadata: {name: share}, spec: {containers: *twelve}}
- {kind: Pod, metadata: {name: pinned}, spec: {nodeSelector: {kubernetes.io/hostname: shared-1}, containers: *twelve}}
- {kind: Pod, metadata: {name: small-share}, spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 2}}}]}}
- {kind: Pod, metadata: {name: huge-share}, spec: {tolerations: *tolerant, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 17}}}]}}
- {kind: Pod, metadata: {name: tolerant}, spec: {tolerations: *tolerant, containers: *four}}
- {kind: Pod, metadata: {name: intolerant}, spec: {containers: *four}}
- {kind: Pod, metadata: {name: hungry}, spec: {tolerations: *tolerant, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, cpu: 17}}}]}}
