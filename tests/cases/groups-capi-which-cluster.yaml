kind: List
about: Where no node tells which workload cluster this is, groups are shown only if one is left.
expect:
- run: [groups]
  jq: '[.groups, (.warnings[] | select(contains("no node tells")) | contains("a/one, a/two this is"))]'
  is: [[], true]
- run: [groups, --node-group-auto-discovery, "clusterapi:clusterName=two"]
  jq: '[.groups[].name]'
  is: [MachineDeployment/a/two]
- run: [groups, --from, joined.yaml]
  jq: '[.groups[].name]'
  is: [MachineDeployment/a/one]
files:
  joined.yaml: |
    {kind: Machine, metadata: {name: m, namespace: a}, spec: {clusterName: two, providerID: "lab://m"}, status: {nodeRef: {name: far}}}
annotations: &gpus {capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"}
items:
- {kind: Node, metadata: {name: control}}
- {kind: MachineDeployment, metadata: {name: one, namespace: a, annotations: *gpus}, spec: {clusterName: one, replicas: 0}}
- {kind: MachineDeployment, metadata: {name: two, namespace: a, annotations: *gpus}, spec: {clusterName: two, replicas: 0}}
