kind: List
files:
  chart.yaml: |
    {kind: ResourceQuota, apiVersion: v1, metadata: {name: q}, spec: {hard: {requests.nvidia.com/gpu: 3}}}
    ---
    kind: Deployment
    apiVersion: apps/v1
    metadata: {name: x}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
      selector: {matchLabels: {app: x}}
      template: {metadata: {labels: {app: x}}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
items:
- {kind: Node, metadata: {name: a}, status: {capacity: {cpu: 8, pods: 9, nvidia.com/gpu: 2}, conditions: [{type: Ready, status: "True"}]}}
- kind: Pod
  metadata: {name: x-1-a, namespace: default, labels: {app: x, pod-template-hash: "1"}, ownerReferences: [{kind: ReplicaSet, name: x-1, controller: true}]}
  spec: {nodeName: a, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}
