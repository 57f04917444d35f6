apiVersion: v1
kind: List
about: >-
  The running pod's toleration stands before the default ones, so its author wrote it. That shows nothing of the
  admission plugin ExtendedResourceToleration, which is off by default.
expect:
- run: [fit, -f, pod.yaml]
  jq: '[.count, (.notChecked[] | select(test("toleration")))]'
  is: [0, whether the API server adds a toleration for nvidia.com/gpu]
files:
  pod.yaml: '{kind: Pod, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}'
items:
- kind: Node
  metadata: {name: g1}
  spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}
  status: {capacity: {pods: 110, nvidia.com/gpu: 4}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: own, namespace: ml}
  spec:
    nodeName: g1
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
    tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}
