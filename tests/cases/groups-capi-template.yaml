kind: List
about: The labels and taints of a new node, in the autoscaler's order of precedence.
expect:
- run: [why]
  jq: '[.pods[] | {(.name): any(.remarks[]; contains("group arm would"))}] | add'
  is: {amd: false, arm: true, managed: true, unmanaged: false, overruled: false, old-value: false}
shared:
- &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &tolerant [{key: team, value: ml}]
items:
- {kind: Node, metadata: {name: c1}, status: {capacity: {cpu: 8}, conditions: [{type: Ready, status: "True"}]}}
- kind: MachineDeployment
  metadata:
    name: arm
    namespace: a
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
      capacity.cluster-autoscaler.kubernetes.io/labels: node.cluster.x-k8s.io/tier=gold
      capacity.cluster-autoscaler.kubernetes.io/taints: team=ml:NoSchedule
  spec:
    clusterName: c
    replicas: 0
    template:
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LabMachineTemplate, name: arm}
        metadata: {labels: {node-role.kubernetes.io/gpu: "yes", node.cluster.x-k8s.io/tier: silver, colour: red}}
        taints: [{key: team, value: ads, effect: NoSchedule}]
- kind: LabMachineTemplate
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  metadata: {name: arm, namespace: a}
  status: {capacity: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}, nodeInfo: {architecture: arm64, operatingSystem: linux}}
- {kind: Pod, metadata: {name: amd}, spec: {containers: *one, tolerations: *tolerant, nodeSelector: {kubernetes.io/arch: amd64}}}
- {kind: Pod, metadata: {name: arm}, spec: {containers: *one, tolerations: *tolerant, nodeSelector: {kubernetes.io/arch: arm64}}}
- {kind: Pod, metadata: {name: managed}, spec: {containers: *one, tolerations: *tolerant, nodeSelector: {node-role.kubernetes.io/gpu: "yes"}}}
- {kind: Pod, metadata: {name: unmanaged}, spec: {containers: *one, tolerations: *tolerant, nodeSelector: {colour: red}}}
- {kind: Pod, metadata: {name: overruled}, spec: {containers: *one, tolerations: *tolerant, nodeSelector: {node.cluster.x-k8s.io/tier: silver}}}
- {kind: Pod, metadata: {name: old-value}, spec: {containers: *one, tolerations: [{key: team, value: ads}]}}
