# One card to a node, each in a state that HAMi's scheduler refuses. Memory counts blocks of 2 MiB.
kind: List
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: kube-system, labels: {app.kubernetes.io/version: 2.10.0}}
  data:
    device-config.yaml: |
      nvidia: {memoryFactor: 2, defaultMemory: 5000, defaultCores: 0}
- kind: Node
  metadata:
    name: sick
    labels: {name: sick}
    annotations:
      hami.io/node-nvidia-register: "GPU-s,10,15360,100,NVIDIA-Tesla T4,0,false,0,hami-core:"
  status: {capacity: &sick {nvidia.com/gpu: 10}, allocatable: *sick, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: closed
    labels: {name: closed}
    annotations:
      hami.io/node-nvidia-register: "GPU-c,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
      hami.io/device-cordon: GPU-c
  status: {capacity: &closed {nvidia.com/gpu: 10}, allocatable: *closed, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: slotless
    labels: {name: slotless}
    annotations:
      hami.io/node-nvidia-register: "GPU-l,1,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
  status: {capacity: &slotless {nvidia.com/gpu: 10}, allocatable: *slotless, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: shared
    labels: {name: shared}
    annotations:
      hami.io/node-nvidia-register: "GPU-h,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
  status: {capacity: &shared {nvidia.com/gpu: 10}, allocatable: *shared, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: busy
    labels: {name: busy}
    annotations:
      hami.io/node-nvidia-register: "GPU-u,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
  status: {capacity: &busy {nvidia.com/gpu: 10}, allocatable: *busy, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: charged
    labels: {name: charged}
    annotations:
      hami.io/node-nvidia-register: "GPU-r,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
  status: {capacity: &charged {nvidia.com/gpu: 10}, allocatable: *charged, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: empty
    labels: {name: empty}
    annotations:
      hami.io/node-nvidia-register: "GPU-e,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"
      hami.io/mutex.lock: "2020-01-01T00:00:00Z,ml,gone"
  status: {capacity: &empty {nvidia.com/gpu: 10}, allocatable: *empty, conditions: [{type: Ready, status: "True"}]}
- {kind: ResourceQuota, metadata: {name: share, namespace: small}, spec: {hard: {limits.nvidia.com/gpumem: 2500}}}
- kind: Pod
  metadata: {name: slot, namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-l,NVIDIA,1,0:;"}}
  spec: {nodeName: slotless, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: sharer, namespace: small, annotations: {hami.io/vgpu-devices-allocated: "GPU-h,NVIDIA,1000,0:;"}}
  spec: {nodeName: shared, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: worker, namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-u,NVIDIA,1,100:;"}}
  spec: {nodeName: busy, schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: reserved, namespace: ml, annotations: {hami.io/vgpu-node: charged, hami.io/vgpu-devices-allocated: "GPU-r,NVIDIA,14000,0:;"}}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: charged}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 7000}}}]}
- kind: Pod
  metadata: {name: rival, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: charged}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 7000}}}]}
- kind: Pod
  metadata: {name: on-sick, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: sick}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: on-closed, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: closed}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: on-slotless, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: slotless}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: on-busy, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: busy}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1}}}]}
- kind: Pod
  metadata: {name: exclusive, namespace: ml}
  spec: {schedulerName: hami-scheduler, nodeSelector: {name: shared}, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1, nvidia.com/gpucores: 100}}}]}
- kind: Pod
  metadata: {name: over-quota, namespace: small}
  spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 2001}}}]}
files:
  default.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpucores: 0}}}]}
  bare.yaml: |
    kind: Pod
    metadata: {name: p, namespace: ml}
    spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1}}}]}
  small.yaml: |
    kind: Pod
    metadata: {name: p, namespace: small}
    spec: {schedulerName: hami-scheduler, containers: [{name: c0, resources: {limits: {nvidia.com/gpumem: 1000}}}]}

filters:
- &verdict '.pods[0].verdict'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 7}
- {run: [why, on-sick], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("unhealthy"))]', is: [not-gpu, true]}
- {run: [why, on-closed], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("cordoned"))]', is: [not-gpu, true]}
- {run: [why, on-slotless], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("no slot free"))]', is: [not-now, true]}
- {run: [why, on-busy], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("0% of compute free"))]', is: [not-now, true]}
- {run: [why, exclusive], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("to itself"))]', is: [not-now, true]}
- {run: [why, reserved], jq: *verdict, is: fits}
- {run: [why, rival], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("1360 MiB free"))]', is: [not-now, true]}
- {run: [why, over-quota], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("quota share"))]', is: [not-gpu, true]}
- {run: [fit, --memory, 7680Mi], jq: *counts, is: {empty: 2, shared: 1}}
# The default memory is 5000 MiB.
- {run: [fit, -f, default.yaml], jq: *counts, is: {empty: 3, shared: 2}}
# The webhook gives it all compute.
- {run: [fit, -f, bare.yaml], jq: *counts, is: {empty: 1}}
# The quota is 5000 MiB, of which 1000 are allocated.
- {run: [fit, -f, small.yaml], jq: .count, is: 2}
- {run: [check], jq: '[.findings[] | select(.code == "stale-lock").node]', is: [empty]}
