kind: List
about: The autoscaler's status as YAML gives bounds to the pools that it names beyond doubt.
expect:
- run: [groups]
  jq: '[.groups[] | [.source, .name, .min, .target, .max, .gpusPerNode, .maxGpus, .addableGpus, .scaling]]'
  is:
  - [cluster-api, MachinePool/prod/gpu-a, 0, 4, 8, 2, 16, 8, backoff]
  - [gke, half-seen, null, null, null, 2, null, null, null]
  - [eks, train, 1, 1, 3, 2, 6, 4, "on"]
  - [eks, twice, null, null, null, 2, null, null, null]
  - [gke, zonal, 1, 2, 7, 2, 14, 10, "on"]
- run: [groups]
  jq: '.groups[0] | [.pendingMachines, .obstacle, (.autoscalerGroups[0] | .registered, .ready, .notStarted, .resourceUnready, .unregistered)]'
  is: [1, "the autoscaler is backing off: creation failed: no GPU quota left", 3, 1, 1, 1, 1]
- run: [groups]
  jq: '.groups[2].autoscalerGroups[0] | [.resourceUnready, .unregistered, .error]'
  is: [0, 0, null]
- run: [groups]
  jq: '[.untiedAutoscalerGroups[].max] | sort'
  is: [11, 12, 13, 14, 15]
- run: [groups]
  jq: '[.warnings[] | select(contains("may have stopped"))]'
  is: ["the autoscaler last wrote its status at 2020-03-01T09:00:00Z, and may have stopped"]
status: &gpus {capacity: {nvidia.com/gpu: 2}, conditions: [{type: Ready, status: "True"}]}
items:
- kind: Node
  metadata:
    name: a
    annotations: {cluster.x-k8s.io/cluster-namespace: prod, cluster.x-k8s.io/owner-kind: MachinePool, cluster.x-k8s.io/owner-name: gpu-a}
  status: *gpus
- {kind: Node, metadata: {name: e1, labels: {eks.amazonaws.com/nodegroup: train}}, status: *gpus}
- {kind: Node, metadata: {name: e2, labels: {eks.amazonaws.com/nodegroup: twice}}, status: *gpus}
- {kind: Node, metadata: {name: gke-c-zonal-aaaa1111-x1, labels: {cloud.google.com/gke-nodepool: zonal}}, status: *gpus}
- {kind: Node, metadata: {name: gke-c-zonal-bbbb2222-x2, labels: {cloud.google.com/gke-nodepool: zonal}}, status: *gpus}
- {kind: Node, metadata: {name: gke-c-half-cccc3333-x3, labels: {cloud.google.com/gke-nodepool: half-seen}}, status: *gpus}
- kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: |
      time: 2020-03-01 10:00:00.5467 +0100 CET
      autoscalerStatus: Running
      nodeGroups:
      - name: MachinePool/prod/gpu-a
        health:
          status: Healthy
          nodeCounts:
            registered: {total: 3, ready: 1, notStarted: 1, unready: {total: 1, resourceUnready: 1}}
            longUnregistered: 0
            unregistered: 1
          cloudProviderTarget: 4
          minSize: 0
          maxSize: 8
        scaleUp:
          status: Backoff
          backoffInfo:
            errorCode: QUOTA_EXCEEDED
            errorMessage: 'creation failed: no GPU
              quota left'
      - health:
          cloudProviderTarget: 1
          lastProbeTime: null
          maxSize: 3
          minSize: 1
          nodeCounts: {longUnregistered: 0, registered: {notStarted: 0, ready: 1, total: 1}, unregistered: 0}
        name: eks-train-0ac1b2c3-1111-2222-3333-444455556666
        scaleUp: {backoffInfo: {}, status: NoActivity}
      - {name: eks-train-large-0ac1b2c3-1111-2222-3333-444455556666, health: {maxSize: 11}}
      - {name: eks-twice-0ac1b2c3-1111-2222-3333-444455556666, health: {maxSize: 12}}
      - {name: eks-twice-1ac1b2c3-1111-2222-3333-444455556666, health: {maxSize: 13}}
      - {name: p/zones/a/instanceGroups/gke-c-zonal-aaaa1111-grp, health: {minSize: 0, cloudProviderTarget: 1, maxSize: 3}}
      - {name: p/zones/b/instanceGroups/gke-c-zonal-bbbb2222-grp, health: {minSize: 1, cloudProviderTarget: 1, maxSize: 4}}
      - {name: p/zones/a/instanceGroups/gke-c-half-cccc3333-grp, health: {minSize: 0, cloudProviderTarget: 1, maxSize: 14}}
      - {name: p/zones/b/instanceGroups/gke-c-half-dddd4444-grp, health: {minSize: 0, cloudProviderTarget: 0, maxSize: 15}}
