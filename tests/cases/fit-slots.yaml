# Whole cards, replicas and MIG instances.
kind: List
items:
- kind: Node
  metadata: {name: whole, labels: {nvidia.com/gpu.memory: "15360"}}
  status: {capacity: &whole {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 3}, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: sliced, labels: {nvidia.com/gpu.count: "2", nvidia.com/gpu.replicas: "4", nvidia.com/gpu.memory: "15360"}}
  status: {capacity: &sliced {nvidia.com/gpu.shared: 8}, allocatable: *sliced, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: mps, labels: {nvidia.com/gpu.count: "1", nvidia.com/gpu.replicas: "4", nvidia.com/gpu.memory: "24000", nvidia.com/gpu.sharing-strategy: mps}}
  status: {capacity: &mps {nvidia.com/gpu.shared: 4}, allocatable: *mps, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: mig, labels: {nvidia.com/mig-1g.5gb.memory: "4864", nvidia.com/mig-3g.20gb.memory: "19968"}}
  status: {capacity: &mig {nvidia.com/mig-1g.5gb: 3, nvidia.com/mig-3g.20gb: 1}, allocatable: *mig, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: a, ownerReferences: [{kind: Job, name: a, controller: true}], namespace: ml}
  spec: {nodeName: whole, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: two, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 2}}}]}
- kind: Pod
  metadata: {name: three, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 3}}}]}
- kind: Pod
  metadata: {name: five, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 5}}}]}
- kind: Pod
  metadata: {name: replicas, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu.shared: 2}}}]}
- kind: Pod
  metadata: {name: for-hami, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 4}
- {run: [why, two], jq: *verdict, is: fits}
- {run: [why, three], jq: *room, is: [not-now, ["a"]]}
- {run: [why, five], jq: *verdict, is: never}
- {run: [why, replicas], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("more than one replica"))]', is: [fits, true]}
- {run: [why, for-hami], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("not registered with HAMi"))]', is: [never, true]}
# A time-sliced replica sets no memory aside.
- {run: [fit, --memory, 4Gi], jq: *counts, is: {mig: 3, mps: 4, whole: 2}}
- {run: [fit, --memory, 6001Mi], jq: *counts, is: {mig: 1, whole: 2}}
- {run: [fit, --memory, 4Gi, --cores, '25'], jq: *counts, is: {mps: 4, whole: 2}}
- {run: [fit, --memory, 4Gi, --cores, '26'], jq: *counts, is: {whole: 2}}
- {run: [fit, --memory, 4Gi, --gpus, '2'], jq: *counts, is: {mig: 1, whole: 1}}
