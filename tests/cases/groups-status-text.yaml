kind: List
about: The autoscaler's status as text, with and without the keys of later releases.
expect:
- run: [groups]
  jq: '[.groups[] | [.name, .min, .target, .max, .maxGpus, .addableGpus, .pendingMachines]]'
  is: [[gpu, 0, 4, 8, 16, 8, null], [old, 1, 6, 5, 10, 0, null], [unlisted, null, null, null, null, null, null]]
- run: [groups]
  jq: '[.groups[].autoscalerGroups[] | [.health, .scaleUp, .registered, .ready, .notStarted, .resourceUnready]]'
  is: [[Healthy, InProgress, 3, 2, 0, 1], [Unhealthy, NoActivity, 6, 1, 0, null]]
- run: [groups, --from, broken.yaml]
  jq: '[.groups[0].max, (.warnings[] | select(contains("autoscaler")))]'
  is: [null, "the autoscaler's status could not be read: it is in neither of the known formats"]
files:
  broken.yaml: |
    {kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: all is well}}
status: &gpus {capacity: {nvidia.com/gpu: 2}, conditions: [{type: Ready, status: "True"}]}
items:
- {kind: Node, metadata: {name: n1, labels: {kubernetes.azure.com/agentpool: gpu}}, status: *gpus}
- {kind: Node, metadata: {name: n2, labels: {agentpool: old}}, status: *gpus}
- {kind: Node, metadata: {name: n3, labels: {agentpool: unlisted}}, status: *gpus}
- kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: |
      Cluster-autoscaler status at 2024-02-01 08:00:00.25 +0000 UTC:
      Cluster-wide:
        Health:      Healthy (ready=5 unready=1 (resourceUnready=1) notStarted=0 longNotStarted=0 registered=6 longUnregistered=0)
        ScaleUp:     InProgress (ready=5 registered=6)

      NodeGroups:
        Name:        aks-gpu-12345678-vmss
        Health:      Healthy (ready=2 unready=1 (resourceUnready=1) notStarted=0 longNotStarted=0 registered=3 longUnregistered=0 cloudProviderTarget=4 (minSize=0, maxSize=8))
                     LastProbeTime:      2024-02-01 08:00:00.1 +0000 UTC
        ScaleUp:     InProgress (ready=2 cloudProviderTarget=4)
        ScaleDown:   NoCandidates (candidates=0)

        Name:        aks-old-87654321-vmss
        Health:      Unhealthy (unready=5 ready=1 notStarted=0 longUnregistered=9 registered=6 cloudProviderTarget=6 (minSize=1, maxSize=5))
        ScaleUp:     NoActivity (ready=1 cloudProviderTarget=6)
