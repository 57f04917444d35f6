apiVersion: v1
kind: List
about: >-
  HAMi's scheduler holds a replacement against its namespace's quota, which gets back what the old pod held. Each node but "large"
  has a card of 16000 MiB, and the pods of the namespace of its name. Node large has 40000 MiB free.
  In "exact" the pod fills its quota. In "over" the quota was lowered to half of what the pod holds.
  The other pods take half of any card, so 12000 MiB more on large. That is too much for "grows", and just fits in "roomy".
  The quota of "pair" has room for one of its two pods to grow, which the plan does not count on.
shapes:
- &status {capacity: {nvidia.com/gpu: 10, pods: 110}, conditions: [{type: Ready, status: "True"}]}
- &owned [{kind: ReplicaSet, name: app, controller: true}]
- &fixed [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 16000}}}]
- &half [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 50}}}]
- &answer "[.feasible, .moves[].to, .blocked[].reason]"
expect:
- {run: [plan, drain, exact], jq: *answer, is: [true, large]}
- {run: [plan, drain, over], jq: *answer, is: [false, quota]}
- {run: [plan, drain, grows, roomy], jq: '[.feasible, [.blocked[] | .namespace, .reason]]', is: [false, [grows, no-room]]}
- {run: [plan, drain, roomy, grows], jq: '[.moves[] | .namespace, .to]', is: [roomy, large]}
- {run: [plan, drain, pair, roomy, grows], jq: '[.blocked[] | select(.namespace == "pair") | .reason]', is: [unchecked, unchecked]}
- {run: [why, for-exact], jq: '.pods[0] | [.makeRoom[].namespace, .passedOver[].reason]', is: [exact]}
- {run: [why, for-over], jq: '.pods[0] | [.makeRoom[].namespace, .passedOver[].reason]', is: [quota]}
items:
- kind: Node
  metadata:
    name: exact
    labels: {name: exact}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-exact","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Node
  metadata:
    name: over
    labels: {name: over}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-over","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Node
  metadata:
    name: grows
    labels: {name: grows}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-grows","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Node
  metadata:
    name: roomy
    labels: {name: roomy}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-roomy","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Node
  metadata:
    name: pair
    labels: {name: pair}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-pair","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Node
  metadata:
    name: large
    labels: {name: large}
    annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-large","count":10,"devmem":40000,"devcore":100,"type":"NVIDIA","health":true}]'}
  status: *status
- kind: Pod
  metadata: {name: p, namespace: exact, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-exact,NVIDIA,16000,0:;"}}
  spec: {nodeName: exact, schedulerName: hami-scheduler, containers: *fixed}
- kind: Pod
  metadata: {name: p, namespace: over, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-over,NVIDIA,16000,0:;"}}
  spec: {nodeName: over, schedulerName: hami-scheduler, containers: *fixed}
- kind: Pod
  metadata: {name: p, namespace: grows, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-grows,NVIDIA,8000,0:;"}}
  spec: {nodeName: grows, schedulerName: hami-scheduler, containers: *half}
- kind: Pod
  metadata: {name: p, namespace: roomy, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-roomy,NVIDIA,8000,0:;"}}
  spec: {nodeName: roomy, schedulerName: hami-scheduler, containers: *half}
- kind: Pod
  metadata: {name: p, namespace: pair, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-pair,NVIDIA,8000,0:;"}}
  spec: {nodeName: pair, schedulerName: hami-scheduler, containers: *half}
- kind: Pod
  metadata: {name: q, namespace: pair, ownerReferences: *owned, annotations: {hami.io/vgpu-devices-allocated: "GPU-pair,NVIDIA,8000,0:;"}}
  spec: {nodeName: pair, schedulerName: hami-scheduler, containers: *half}
- {kind: Pod, metadata: {name: for-exact, namespace: other}, spec: {schedulerName: hami-scheduler, nodeSelector: {name: exact}, containers: *fixed}}
- {kind: Pod, metadata: {name: for-over, namespace: other}, spec: {schedulerName: hami-scheduler, nodeSelector: {name: over}, containers: *fixed}}
- {kind: ResourceQuota, metadata: {name: q, namespace: exact}, spec: {hard: {limits.nvidia.com/gpumem: 16000}}, status: {used: {}}}
- {kind: ResourceQuota, metadata: {name: q, namespace: over}, spec: {hard: {limits.nvidia.com/gpumem: 8000}}, status: {used: {}}}
- {kind: ResourceQuota, metadata: {name: q, namespace: grows}, spec: {hard: {limits.nvidia.com/gpumem: 19999}}, status: {used: {}}}
- {kind: ResourceQuota, metadata: {name: q, namespace: roomy}, spec: {hard: {limits.nvidia.com/gpumem: 20000}}, status: {used: {}}}
- {kind: ResourceQuota, metadata: {name: q, namespace: pair}, spec: {hard: {limits.nvidia.com/gpumem: 28000}}, status: {used: {}}}
