kind: Snapshot
formatVersion: 1
whole: true
capturedAt: "2026-01-05T12:00:00Z"
about: Which nodes are unready, and to whom. It is a snapshot, so that the nodes keep their age.
expect:
- run: [check]
  exit: 3
  jq: '[.findings[] | "\(.severity) \(.code) \(.node)"]'
  is:
  - error gpu-not-ready ageless
  - error gpu-not-ready cordoned
  - error gpu-not-ready exactly-15-minutes
  - error gpu-not-ready withdrawn
  - error gpu-unhealthy three-of-four
  - warning node-not-ready down
  - info gpu-not-ready nearly-15-minutes
  - info gpu-not-ready three-minutes
  - info node-not-ready joining
  - info autoscaler-unready mig-only
  - info autoscaler-unready says-false
- {run: [check, three-minutes], exit: 0, jq: '[.findings[] | .severity, (.advice | test("under 15"))]', is: [info, true]}
- run: [check, down]
  exit: 0
  jq: '[.findings[].message]'
  is: ["its Ready condition is False since 2026-01-05T11:00:00Z: KubeletNotReady"]
- run: [check, cordoned]
  jq: '.findings[0].message | endswith("created at 2026-01-05T10:00:00Z; it is cordoned")'
  is: true
- run: [check, dra]
  exit: 0
  jq: '[.findings, any(.notChecked[]; startswith("node dra: the input holds no resourceslices"))]'
  is: [[], true]
- run: [check, dra, --from, no-slices.json]
  exit: 3
  jq: '[.findings[].code]'
  is: [gpu-not-ready]
- {run: [], jq: '[.nodes[] | select(.ready) | .name] | index("mig-only") != null', is: true}
files:
  no-slices.json: '{"apiVersion": "resource.k8s.io/v1", "kind": "ResourceSliceList", "items": []}'
parts:
- &old {creationTimestamp: "2026-01-05T10:00:00Z", labels: &gke {cloud.google.com/gke-accelerator: nvidia-l4}}
- &ready {conditions: [{type: Ready, status: "True"}]}
- &mig {<<: *ready, capacity: {nvidia.com/mig-1g.5gb: 7}}
- &mig-meta {labels: {<<: *gke, nvidia.com/gpu.count: "1", nvidia.com/mig-1g.5gb.memory: "4864"}}
items:
- {kind: Node, metadata: {name: three-minutes, labels: *gke, creationTimestamp: "2026-01-05T11:57:00Z"}, status: *ready}
- {kind: Node, metadata: {name: nearly-15-minutes, labels: *gke, creationTimestamp: "2026-01-05T11:45:01Z"}, status: *ready}
- {kind: Node, metadata: {name: exactly-15-minutes, labels: *gke, creationTimestamp: "2026-01-05T11:45:00Z"}, status: *ready}
- {kind: Node, metadata: {name: ageless, labels: *gke}, status: *ready}
- {kind: Node, metadata: {<<: *old, name: cordoned}, spec: {unschedulable: true}, status: *ready}
- kind: Node
  metadata: {<<: *old, name: withdrawn}
  status: {<<: *ready, capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: "0"}}
- kind: Node
  metadata: {<<: *old, name: three-of-four}
  status: {<<: *ready, capacity: {nvidia.com/gpu: 4}, allocatable: {nvidia.com/gpu: 3}}
- {kind: Node, metadata: {name: plain}, status: *ready}
- {kind: Node, metadata: {<<: *old, name: amd}, status: {<<: *ready, capacity: {amd.com/gpu: 1}}}
- {kind: Node, metadata: {<<: *mig-meta, name: mig-only}, status: *mig}
- {kind: Node, metadata: {<<: *mig-meta, name: mig-cordoned}, spec: {unschedulable: true}, status: *mig}
- kind: Node
  metadata: {<<: *mig-meta, name: mig-tainted}
  spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}
  status: *mig
- kind: Node
  metadata: {<<: *mig-meta, name: mig-offline}
  status: {<<: *mig, conditions: [{type: Ready, status: "True"}, {type: NetworkUnavailable, status: "True"}]}
- {kind: Node, metadata: {name: says-false, labels: {hcloud/gpu-node: "false"}}, status: *ready}
- {kind: Node, metadata: {name: dra, labels: {<<: *gke, cloud.google.com/gke-gpu-dra-driver: "true"}}, status: *ready}
- kind: Node
  metadata: {<<: *old, name: down}
  status:
    conditions: [{type: Ready, status: "False", reason: KubeletNotReady, lastTransitionTime: "2026-01-05T11:00:00Z"}]
- kind: Node
  metadata: {name: joining, labels: *gke, creationTimestamp: "2026-01-05T11:59:00Z"}
  status: {conditions: [{type: Ready, status: "False"}]}
- {kind: Pod, metadata: {name: web}, spec: {nodeName: plain}}
