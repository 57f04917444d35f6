kind: List
about: Node groups of which something is not known, or does not add up.
expect:
# The node names its MachineSet, and its machine is out of sight.
- run: [groups]
  jq: '[.groups[] | [.name, .nodeNames, .model, .min, .max, .gpusPerNode]]'
  is:
  - [MachineDeployment/a/md, [owned], null, 0, 3, 1]
  - [absurd, [n3], null, null, null, 1]
  - [mixed, [n1, n2], null, null, null, 1]
  - [short, [n4], null, null, null, 1]
- run: [groups]
  jq: '[.untiedAutoscalerGroups[].name]'
  is: [eks-short-0123456789abcdef0123456789abcdef0123]
# A node that is not Ready still shows what a new one would be, and needs report no pod limit.
- run: [why, waits]
  jq: .pods[0].remarks
  is:
  - A new node of group md would hold such a pod, and the group can grow by 2 nodes.
  - A new node of group absurd would hold such a pod, but whether the group can grow is not known.
  - A new node of group mixed would hold such a pod, but whether the group can grow is not known.
  - So might a node of 1 more group.
- run: [groups, --from, broken.yaml]
  jq: 'any(.warnings[]; startswith("the autoscaler\u0027s status could not be read"))'
  is: true
files:
  broken.yaml: |
    {kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: "a: [b"}}
status: &unready {capacity: {nvidia.com/gpu: 1}, conditions: [{type: Ready, status: "False"}]}
items:
- kind: Node
  metadata:
    name: owned
    annotations: {cluster.x-k8s.io/cluster-name: c, cluster.x-k8s.io/cluster-namespace: a, cluster.x-k8s.io/owner-kind: MachineSet, cluster.x-k8s.io/owner-name: md-1}
  status: *unready
- {kind: Node, metadata: {name: n1, labels: {agentpool: mixed, nvidia.com/gpu.product: Tesla-T4}}, status: *unready}
- {kind: Node, metadata: {name: n2, labels: {agentpool: mixed, nvidia.com/gpu.product: L4}}, status: *unready}
- {kind: Node, metadata: {name: n3, labels: {agentpool: absurd}}, status: *unready}
- {kind: Node, metadata: {name: n4, labels: {eks.amazonaws.com/nodegroup: short}}, status: *unready}
- kind: MachineDeployment
  metadata: {name: md, namespace: a, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"}}
  spec: {clusterName: c, replicas: 1}
- {kind: MachineSet, metadata: {name: md-1, namespace: a, ownerReferences: [{kind: MachineDeployment, name: md}]}, spec: {clusterName: c}}
- kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: |
      nodeGroups:
      - {name: aks-absurd-12345678-vmss, health: {minSize: 5, maxSize: 2, cloudProviderTarget: 1}}
      - {name: eks-short-0123456789abcdef0123456789abcdef0123, health: {minSize: 0, maxSize: 2}}
- {kind: Pod, metadata: {name: waits}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
