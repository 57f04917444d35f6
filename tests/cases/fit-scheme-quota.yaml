apiVersion: v1
kind: List
about: >-
  A manifest that two schemes serve, under a quota that only HAMi applies. Each HAMi node has room for
  2 pods that take a whole card, and the quota lets in 1 of those. The 2 whole GPUs are not limited.
  The count must not depend on which node comes first.
expect:
- {run: [fit, -f, pod.yaml, -n, free], jq: .count, is: 6}
- {run: [fit, -f, pod.yaml, -n, ml], jq: .count, is: 3}
- {run: [fit, -f, pod.yaml, -n, ml, --node-selector, 'place!=first'], jq: .count, is: 3}
- {run: [fit, -f, pod.yaml, -n, ml, --node-selector, 'place!=last'], jq: .count, is: 3}
files:
  pod.yaml: |
    kind: Pod
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
items:
- kind: Node
  metadata:
    name: a-hami
    labels: {place: first}
    annotations: {hami.io/node-nvidia-register: "a,10,16000,100,T4,0,true:b,10,16000,100,T4,0,true:"}
  status: &hami {capacity: {nvidia.com/gpu: 20}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: m-whole, labels: {nvidia.com/gpu.memory: "16000"}}
  status: {capacity: {nvidia.com/gpu: 2}, conditions: *ready}
- kind: Node
  metadata:
    name: z-hami
    labels: {place: last}
    annotations: {hami.io/node-nvidia-register: "c,10,16000,100,T4,0,true:d,10,16000,100,T4,0,true:"}
  status: *hami
- kind: Pod
  metadata: {name: cpu-only, namespace: web}
  spec: {nodeName: m-whole, containers: [{name: main}]}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: ml}
  spec: {hard: {limits.nvidia.com/gpucores: 100}}
  status: {used: {limits.nvidia.com/gpucores: "0"}}
