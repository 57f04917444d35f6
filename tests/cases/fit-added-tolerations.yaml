apiVersion: v1
kind: List
about: >-
  A running pod shows that the admission plugin ExtendedResourceToleration is on: its toleration stands after the
  default ones, where only that plugin puts it. An older pod from before the plugin was turned on has none.
expect:
- {run: [fit, -f, pod.yaml], jq: .count, is: 2}
files:
  pod.yaml: '{kind: Pod, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}'
items:
- kind: Node
  metadata: {name: g1}
  spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}
  status: {capacity: {pods: 110, nvidia.com/gpu: 4}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: old, namespace: ml, creationTimestamp: "2026-01-01T00:00:00Z"}
  spec: {nodeName: g1, containers: &one [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: new, namespace: ml, creationTimestamp: "2026-02-01T00:00:00Z"}
  spec:
    nodeName: g1
    containers: *one
    tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
