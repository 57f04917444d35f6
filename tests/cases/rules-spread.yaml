apiVersion: v1
kind: List
about: >-
  Topology spread. Zones a and b each have a node with 4 GPUs. Zone c has only a tainted node without GPUs, and the node
  "bare" is in no zone. Of the pods with app=x, two run in a, and one in b, beside one that terminates and one of
  another namespace.
shapes:
- &one [{name: c, resources: {limits: {nvidia.com/gpu: "1"}}}]
- &ready [{type: Ready, status: "True"}]
- &spread {topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: x}}}
- &fitting '[.pods[0].verdict, .pods[0].cause, (.pods[0].nodes[] | select(.fits) | .name)]'
files:
  x.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml, labels: {app: x}}
    spec:
      topologySpreadConstraints:
      - {topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: x}}}
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
# Zone c counts, with no pod.
- {run: [why, plain], jq: *fitting, is: [not-gpu, spread]}
- {run: [why, honours-taints], jq: *fitting, is: [fits, late-scheduler, b1]}
- {run: [why, selects-gpus], jq: *fitting, is: [fits, late-scheduler, b1]}
- {run: [why, ignores-its-selector], jq: *fitting, is: [not-gpu, spread]}
- {run: [why, wants-three-zones], jq: *fitting, is: [not-gpu, spread]}
# It adds nothing to the count.
- {run: [why, of-another-app], jq: *fitting, is: [fits, late-scheduler, b1]}
- {run: [why, of-a-new-version], jq: *fitting, is: [fits, late-scheduler, a1, b1]}
- {run: [why, only-prefers], jq: *fitting, is: [fits, late-scheduler, a1, b1, bare]}
# Zone b ends at 1 + 4, and zone a at 2 + 4.
- {run: [fit, -f, x.yaml], jq: "[.count, .mayBeMore]", is: [8, false]}
items:
- kind: Node
  metadata: {name: a1, labels: {zone: a, gpus: "yes"}}
  status: &four {capacity: {nvidia.com/gpu: "4", pods: "110"}, conditions: *ready}
- {kind: Node, metadata: {name: b1, labels: {zone: b, gpus: "yes"}}, status: *four}
- {kind: Node, metadata: {name: bare, labels: {gpus: "yes"}}, status: *four}
- kind: Node
  metadata: {name: c1, labels: {zone: c}}
  spec: {taints: [{key: team, effect: NoSchedule}]}
  status: {capacity: {pods: "110"}, conditions: *ready}
- {kind: Pod, metadata: {name: x1, namespace: ml, labels: &x {app: x, version: "1"}}, spec: {nodeName: a1, containers: []}}
- {kind: Pod, metadata: {name: x2, namespace: ml, labels: *x}, spec: {nodeName: a1, containers: []}}
- {kind: Pod, metadata: {name: x3, namespace: ml, labels: *x}, spec: &in-b {nodeName: b1, containers: []}}
- {kind: Pod, metadata: {name: x4, namespace: ml, labels: *x, deletionTimestamp: "2026-01-05T08:00:00Z"}, spec: *in-b}
- {kind: Pod, metadata: {name: x5, namespace: other, labels: *x}, spec: *in-b}
- kind: Pod
  metadata: {name: plain, namespace: ml, labels: *x}
  spec: &plain {containers: *one, topologySpreadConstraints: [*spread]}
- kind: Pod
  metadata: {name: honours-taints, namespace: ml, labels: *x}
  spec: {containers: *one, topologySpreadConstraints: [{<<: *spread, nodeTaintsPolicy: Honor}]}
- {kind: Pod, metadata: {name: selects-gpus, namespace: ml, labels: *x}, spec: &gpus {<<: *plain, nodeSelector: {gpus: "yes"}}}
- kind: Pod
  metadata: {name: ignores-its-selector, namespace: ml, labels: *x}
  spec: {<<: *gpus, topologySpreadConstraints: [{<<: *spread, nodeAffinityPolicy: Ignore}]}
- kind: Pod
  metadata: {name: wants-three-zones, namespace: ml, labels: *x}
  spec: {<<: *gpus, topologySpreadConstraints: [{<<: *spread, minDomains: 3}]}
- {kind: Pod, metadata: {name: of-another-app, namespace: ml, labels: {app: z}}, spec: *plain}
- kind: Pod
  metadata: {name: of-a-new-version, namespace: ml, labels: {app: x, version: "2"}}
  spec: {containers: *one, topologySpreadConstraints: [{<<: *spread, matchLabelKeys: [version]}]}
- kind: Pod
  metadata: {name: only-prefers, namespace: ml, labels: *x}
  spec: {containers: *one, topologySpreadConstraints: [{<<: *spread, whenUnsatisfiable: ScheduleAnyway}]}
