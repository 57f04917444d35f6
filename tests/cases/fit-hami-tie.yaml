kind: List
about: >
  HAMi takes either of two empty nodes. On the MIG card a replica is charged 14% of compute, and on the other the 60% that it
  asks for. Of a quota of 100, only the first replica is certain.
expect:
- {run: [fit, -f, pod.yaml], jq: .count, is: 1}
files:
  pod.yaml: |
    kind: Pod
    metadata: {name: p}
    spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000, nvidia.com/gpucores: 60}}}]}
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.10.0}}
  data: {device-config.yaml: 'nvidia: {}'}
- kind: Node
  metadata:
    name: a
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-a","count":7,"devmem":40960,"devcore":100,"type":"A100","mode":"mig","health":true,"migProfiles":[{"memoryMB":5120,"core":14,"placements":[{"size":1},{"start":1,"size":1},{"start":2,"size":1}]}]}]'
  status: {capacity: &slots {nvidia.com/gpu: 7}, allocatable: *slots, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: b
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-b","count":7,"devmem":40960,"devcore":100,"type":"A100","mode":"hami-core","health":true}]'
  status: {capacity: *slots, allocatable: *slots, conditions: *ready}
- {kind: ResourceQuota, metadata: {name: compute}, spec: {hard: {limits.nvidia.com/gpucores: 100}}}
- {kind: Pod, metadata: {name: other}, spec: {nodeName: a, containers: [{name: c}]}}
