# MIG instances, by the geometries of the device config and by the placements of a register.
kind: List
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.10.0}}
  data:
    device-config.yaml: |
      nvidia:
        knownMigGeometries:
        - models: [A100-SXM4-40GB]
          allowedGeometries:
          - [{memory: 5120, count: 7}]
          - [{memory: 5120, count: 1}, {memory: 10240, count: 3}]
          - [{memory: 20480, count: 2}]
- kind: Node
  metadata:
    name: uncut
    labels: {name: uncut}
    annotations:
      hami.io/node-nvidia-register: "GPU-u,10,40960,100,NVIDIA-NVIDIA A100-SXM4-40GB,0,true,0,mig:"
  status: {capacity: &uncut {nvidia.com/gpu: 10}, allocatable: *uncut, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: cut
    labels: {name: cut}
    annotations:
      hami.io/node-nvidia-register: "GPU-c,10,40960,100,NVIDIA-NVIDIA A100-SXM4-40GB,0,true,0,mig:"
  status: {capacity: &cut {nvidia.com/gpu: 10}, allocatable: *cut, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: placed
    labels: {name: placed}
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-p","count":7,"devmem":40960,"devcore":100,"type":"A100","mode":"mig","health":true,"migProfiles":[{"memoryMB":20480,"core":42,"placements":[{"size":4},{"start":4,"size":4}]},{"memoryMB":10240,"core":28,"placements":[{"size":2},{"start":2,"size":2},{"start":4,"size":2}]}]}]'
  status: {capacity: &placed {nvidia.com/gpu: 7}, allocatable: *placed, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: a, ownerReferences: [{kind: Job, name: a, controller: true}], namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-c[1-1],NVIDIA,10240,28:;"}}
  spec: {nodeName: cut, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: b, namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-p,NVIDIA,10240,28:;", hami.io/vgpu-mig-allocations: '[{"gpuUUID":"GPU-p","placement":{"start":4,"size":2}}]'}}
  spec: {nodeName: placed, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: half, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: cut}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 20000}}}]}
- kind: Pod
  metadata: {name: pair, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: cut}, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 8000}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 3}
- {run: [why, half], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("no MIG instance"))]', is: [not-now, true]}
- {run: [why, half], jq: *room, is: [not-now, ["a"]]}
- {run: [why, pair], jq: *verdict, is: fits}
- {run: [fit, --memory, 5000Mi], jq: *counts, is: {cut: 3, placed: 2, uncut: 7}}
- {run: [fit, --memory, 8000Mi], jq: *counts, is: {cut: 2, placed: 2, uncut: 3}}
- {run: [fit, --memory, 20Gi], jq: *counts, is: {placed: 1, uncut: 2}}
