kind: List
about: From a node to its machine and group, the states of machines, and other workload clusters.
expect:
- run: [groups]
  jq: '[.groups[] | [.name, .nodeNames, .pendingMachines, .failedMachines, .model]]'
  is:
  - [MachineDeployment/a/md, [by-annotation, by-id, by-short-id], 2, 2, T4]
  - [MachinePool/a/pool, [in-pool], 1, 0, null]
  - [MachineSet/a/alone, [in-set], 0, 0, null]
- run: [groups]
  jq: '[.warnings[] | select(contains("provider ID"))]'
  is: [several machines have the provider ID of node contested]
- run: [groups, --node-group-auto-discovery, "clusterapi:namespace=a,clusterName=c,tier=gpu"]
  jq: '[.groups[].name]'
  is: [MachineDeployment/a/md]
- run: [groups, --node-group-auto-discovery, "clusterapi:tier=gpu,", --node-group-auto-discovery, "clusterapi:tier=spot"]
  jq: '[.groups[].name]'
  is: [MachineDeployment/a/md, MachinePool/a/pool]
- run: [groups, --node-group-auto-discovery, "clusterapi:"]
  jq: '.groups | length'
  is: 3
- run: [groups, --node-group-auto-discovery, "clusterapi:clusterName=other"]
  jq: .groups
  is: []
- run: [check]
  jq: '[.findings[] | select(.code == "machine-not-joined") | .message]'
  is:
  - "MachineDeployment/a/md: machine failed-new has failed: no image"
  - "MachineDeployment/a/md: machine failed-old has failed: no quota"
  - "MachineDeployment/a/md: machine pending was created at 2020-01-01T00:00:00Z and has no node; its phase is Provisioned"
shared:
- &gpus {capacity: {nvidia.com/gpu: 2}, conditions: [{type: Ready, status: "True"}]}
- &size {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9", capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"}
- &owned {namespace: a, ownerReferences: [{kind: MachineSet, name: md-1}], creationTimestamp: "2020-01-01T00:00:00Z"}
- &joined {nodeRef: {name: some}}
items:
- {kind: Node, metadata: {name: by-id, labels: {cluster-api/accelerator: T4}}, spec: {providerID: "gce://proj/zone/vm-1"}, status: *gpus}
- {kind: Node, metadata: {name: by-short-id}, spec: {providerID: "aws:///us-east-1a/i-0abc"}, status: *gpus}
- {kind: Node, metadata: {name: by-annotation, annotations: {cluster.x-k8s.io/cluster-namespace: a, cluster.x-k8s.io/machine: m3}}, status: *gpus}
- {kind: Node, metadata: {name: in-pool}, spec: {providerID: "azure:///virtualMachineScaleSets/p/virtualMachines/0"}, status: *gpus}
- {kind: Node, metadata: {name: other-scale-set}, spec: {providerID: "azure:///virtualMachineScaleSets/q/virtualMachines/1"}, status: *gpus}
- {kind: Node, metadata: {name: in-set}, spec: {providerID: "lab://s1"}, status: *gpus}
- {kind: Node, metadata: {name: other-case}, spec: {providerID: "lab://S1"}, status: *gpus}
- {kind: Node, metadata: {name: control}, spec: {providerID: "lab://cp"}, status: *gpus}
- {kind: Node, metadata: {name: contested}, spec: {providerID: "lab://twin"}, status: *gpus}
- {kind: MachineDeployment, metadata: {name: md, namespace: a, labels: {tier: gpu}, annotations: *size}, spec: {clusterName: c, replicas: 7}}
- {kind: MachineSet, metadata: {name: md-1, namespace: a, annotations: *size, ownerReferences: [{kind: MachineDeployment, name: md}]}, spec: {clusterName: c}}
- {kind: MachineSet, metadata: {name: alone, namespace: a, labels: {cluster.x-k8s.io/cluster-name: c}, annotations: *size}, spec: {replicas: 1}}
- kind: MachinePool
  metadata: {name: pool, namespace: a, labels: {tier: spot}, annotations: *size}
  spec:
    clusterName: c
    replicas: 2
    providerIDList: ["azure:///virtualMachineScaleSets/p/virtualMachines/0", "azure:///virtualMachineScaleSets/p/virtualMachines/1"]
- {kind: Machine, metadata: {<<: *owned, name: m1}, spec: {clusterName: c, providerID: "gce://proj/zone/vm-1"}, status: *joined}
- {kind: Machine, metadata: {<<: *owned, name: m2}, spec: {clusterName: c, providerID: "aws:////i-0abc"}, status: *joined}
- {kind: Machine, metadata: {<<: *owned, name: m3}, spec: {clusterName: c}, status: *joined}
- {kind: Machine, metadata: {<<: *owned, name: pending}, spec: {clusterName: c, providerID: "lab://p"}, status: {phase: Provisioned}}
- {kind: Machine, metadata: {<<: *owned, name: fresh, creationTimestamp: "2999-01-01T00:00:00Z"}, spec: {clusterName: c}}
- {kind: Machine, metadata: {<<: *owned, name: failed-old}, spec: {clusterName: c}, status: {failureMessage: no quota}}
- {kind: Machine, metadata: {<<: *owned, name: failed-new}, spec: {clusterName: c}, status: {deprecated: {v1beta1: {failureMessage: no image}}}}
- {kind: Machine, metadata: {<<: *owned, name: deleting, deletionTimestamp: "2020-01-02T00:00:00Z"}, spec: {clusterName: c}}
- {kind: Machine, metadata: {<<: *owned, name: twin-1}, spec: {clusterName: c, providerID: "lab://twin"}, status: *joined}
- {kind: Machine, metadata: {<<: *owned, name: twin-2}, spec: {clusterName: c, providerID: "lab://twin"}, status: *joined}
- {kind: Machine, metadata: {name: s1, namespace: a, ownerReferences: [{kind: MachineSet, name: alone}]}, spec: {clusterName: c, providerID: "lab://s1"}, status: *joined}
- {kind: Machine, metadata: {name: cp, namespace: a, ownerReferences: [{kind: KubeadmControlPlane, name: md}]}, spec: {clusterName: c, providerID: "lab://cp"}, status: *joined}
- {kind: MachineDeployment, metadata: {name: theirs, namespace: a, labels: {tier: gpu}, annotations: *size}, spec: {clusterName: other, replicas: 1}}
- {kind: MachineDeployment, metadata: {name: md, namespace: b, labels: {tier: gpu}, annotations: *size}, spec: {clusterName: c, replicas: 1}}
- kind: Machine
  metadata: {name: m1, namespace: b, labels: {cluster.x-k8s.io/deployment-name: md}}
  spec: {clusterName: c, providerID: "gce://elsewhere/zone/vm-1"}
  status: *joined
