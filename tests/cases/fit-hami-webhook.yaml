kind: List
about: >
  HAMi v2.8's webhook passes over any pod that names a scheduler, even its own (pkg/scheduler/webhook.go). The card has
  16000 MiB, and the default is 4000 MiB.
expect:
# The webhook adds all compute.
- {run: [fit, -f, plain.yaml], jq: .count, is: 1}
- {run: [fit, -f, named.yaml], jq: .count, is: 4}
- {run: [fit, -f, no-count.yaml], jq: .count, is: 0}
- {run: [why, of-volcano], jq: '.pods[0].verdict', is: wrong-scheduler}
- {run: [why, of-another], jq: '.pods[0].notChecked | any(contains("whether another is"))', is: true}
files:
  plain.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  named.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  no-count.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {schedulerName: hami-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/gpumem: 1}}}]}}
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.8.3}}
  data: {device-config.yaml: 'nvidia: {defaultMemory: 4000}'}
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":16000,"devcore":100,"type":"T4","mode":"hami-core","health":true}]'
  status: {capacity: &slots {nvidia.com/gpu: 10}, allocatable: *slots, conditions: [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: of-volcano}, spec: {schedulerName: volcano, containers: &small [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]}}
- {kind: Pod, metadata: {name: of-another}, spec: {schedulerName: another, containers: *small}}
