# Four cards of 16 GiB. The answers are from Koordinator's pod webhook and its DeviceShare plugin.
kind: List
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: {nvidia.com/gpu: 4, koordinator.sh/gpu: 400, koordinator.sh/gpu-core: 400, koordinator.sh/gpu-memory-ratio: 400, koordinator.sh/gpu-memory: 64Gi, koordinator.sh/gpu.shared: 400}, conditions: [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: both-memories, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu-memory: 1Gi, koordinator.sh/gpu-memory-ratio: 10}}}]}}
- {kind: Pod, metadata: {name: shorthand-and-cores, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50, koordinator.sh/gpu-core: 50}}}]}}
- {kind: Pod, metadata: {name: cards-alone, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu.shared: 1}}}]}}
- {kind: Pod, metadata: {name: uneven, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu.shared: 2, koordinator.sh/gpu-memory-ratio: 51}}}]}}
- {kind: Pod, metadata: {name: over-a-card, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu.shared: 1, koordinator.sh/gpu-memory-ratio: 200}}}]}}
- {kind: Pod, metadata: {name: odd-cores, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu-core: 150, koordinator.sh/gpu-memory-ratio: 200}}}]}}
- {kind: Pod, metadata: {name: even, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu.shared: 2, koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory: 3Gi}}}]}}
- {kind: Pod, metadata: {name: memory-alone, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu-memory: 1Gi}}}]}}
- {kind: Pod, metadata: {name: unmutated, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu-core: 200, koordinator.sh/gpu-memory: 24Gi}}}]}}
- {kind: Pod, metadata: {name: whole-and-share, namespace: ml}, spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, koordinator.sh/gpu-memory: 1Gi}}}]}}

files:
  two.yaml: |
    kind: Pod
    metadata: {name: next, namespace: ml}
    spec:
      schedulerName: koord-scheduler
      containers:
      - {name: a, resources: {limits: {koordinator.sh/gpu: 70}}}
      - {name: b, resources: {limits: {koordinator.sh/gpu: 70}}}
expect:
- run: [why]
  jq: '[.pods[] | {(.name): .verdict}] | add'
  is:
    both-memories: never
    shorthand-and-cores: never
    cards-alone: never
    uneven: never
    over-a-card: never
    odd-cores: never
    even: fits
    memory-alone: fits
    unmutated: never
    whole-and-share: never
- {run: [why, both-memories], jq: '.pods[0] | any(.summary, .remarks[]; contains("either gpu-memory or gpu-memory-ratio"))', is: true}
# The webhook gives each container a card, so that 140 is 70 of each of two.
- {run: [fit, -f, two.yaml], jq: .count, is: 2}
