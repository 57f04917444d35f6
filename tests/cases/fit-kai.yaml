# A card counts as 15300 MiB. One of the two on "shared" has 7650 free, and "plain" has no pod yet.
kind: List
items:
- kind: Node
  metadata: {name: shared, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: &shared {nvidia.com/gpu: 2}, allocatable: *shared, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: plain, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: &plain {nvidia.com/gpu: 1}, allocatable: *plain, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: sharer, ownerReferences: [{kind: Job, name: sharer, controller: true}], namespace: ml, annotations: {gpu-fraction: "0.5"}, labels: {runai-gpu-group: g}}
  spec: {nodeName: shared, schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}
- kind: Pod
  metadata: {name: reservation, namespace: ml, labels: {runai-gpu-group: g}}
  spec: {nodeName: shared, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: halves, namespace: ml, annotations: {gpu-fraction: "0.5", gpu-fraction-num-devices: "2"}}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}
- kind: Pod
  metadata: {name: more, namespace: ml, annotations: {gpu-memory: "7651", gpu-fraction-num-devices: "2"}}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}
- kind: Pod
  metadata: {name: large, namespace: ml, annotations: {gpu-memory: "15301"}}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}
- kind: Pod
  metadata: {name: suffix, namespace: ml, annotations: {gpu-memory: 8Gi}}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}
- kind: Pod
  metadata: {name: whole, namespace: ml}
  spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
files:
  third.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml, annotations: {gpu-fraction: "0.3"}}
    spec: {schedulerName: kai-scheduler, containers: [{name: c0, resources: {limits: {}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 2}
- {run: [why, halves], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("queues"))]', is: [fits, true]}
- {run: [why, more], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("7650 MiB free"))]', is: [not-now, true]}
- {run: [why, large], jq: *verdict, is: never}
- {run: [why, suffix], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("no suffix"))]', is: [never, true]}
- {run: [why, whole], jq: *room, is: [not-now, ["sharer"]]}
- {run: [fit, -f, third.yaml], jq: *counts, is: {plain: 3, shared: 4}}
- {run: [fit, --memory, 7650Mi], jq: *counts, is: {plain: 1, shared: 3}}
# A whole card has to be idle.
- {run: [fit, --gpus, '1'], jq: *counts, is: {plain: 1, shared: 1}}
# The half-full card has room for one such share.
- {run: [fit, --gpus, '2', --memory, 5100Mi], jq: *counts, is: {shared: 1}}
- {run: [fit, --memory, 1Gi, --cores, '10'], jq: *counts, is: {plain: 1}}
