apiVersion: v1
kind: List
about: >-
  Which pods are a workload's old ones. Each namespace has a pod with the label app=api that holds 1 of the node's 7 GPUs, and
  namespace both has two. So a new pod fits only if an old one leaves.
expect:
# A Deployment adopts a ReplicaSet that has no owner.
- {run: [fit, -f, deployment.yaml, -n, replica-set], jq: .fits, is: true, exit: 0}
- {run: [fit, -f, deployment.yaml, -n, named], jq: .fits, is: true}
- {run: [fit, -f, deployment.yaml, -n, hashed], jq: .fits, is: true}
- {run: [fit, -f, deployment.yaml, -n, stranger], jq: .fits, is: false, exit: 3}
- {run: [fit, -f, deployment.yaml, -n, job], jq: .fits, is: false}
# Its own pod has an owner, so the copy that has none stays.
- {run: [fit, -f, deployment.yaml, -n, both, --replicas, "2"], jq: '[.fits, .count]', is: [false, 1]}
- {run: [fit, -f, stateful-set.yaml, -n, named], jq: .fits, is: true}
- {run: [fit, -f, stateful-set.yaml, -n, stranger], jq: .fits, is: false}
# api no longer needs its GPU, and gives it up to the Job.
- {run: [fit, -f, handover.yaml, -n, named], jq: '[.fits, .requested]', is: [true, 1]}
- {run: [fit, -f, handover.yaml, -n, stranger], jq: '[.fits, .passedOver]', is: [false, [Deployment api]]}
files:
  handover.yaml: |
    kind: Deployment
    metadata: {name: api}
    spec:
      selector: {matchLabels: {app: api}}
      template: {metadata: {labels: {app: api}}, spec: {containers: [{name: main}]}}
    ---
    kind: Job
    metadata: {name: train}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  deployment.yaml: |
    kind: Deployment
    metadata: {name: api}
    spec:
      strategy: {type: Recreate}
      selector: {matchLabels: {app: api}}
      template: {metadata: {labels: {app: api}}, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}
  stateful-set.yaml: |
    kind: StatefulSet
    metadata: {name: api}
    spec:
      selector: {matchLabels: {app: api}}
      template: {metadata: {labels: {app: api}}, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}
items:
- kind: Node
  metadata: {name: a}
  status: {capacity: &a {pods: 110, nvidia.com/gpu: 7}, allocatable: *a, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: api-0, namespace: named, labels: &api {app: api}}
  spec: &holds {nodeName: a, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- {kind: Pod, metadata: {name: old, namespace: hashed, labels: {app: api, pod-template-hash: h}}, spec: *holds}
- {kind: Pod, metadata: {name: debug, namespace: stranger, labels: *api}, spec: *holds}
- {kind: Pod, metadata: {name: old, namespace: replica-set, labels: *api, ownerReferences: [{kind: ReplicaSet, name: first}]}, spec: *holds}
- {kind: Pod, metadata: {name: api-x, namespace: job, labels: *api, ownerReferences: [{kind: Job, name: api}]}, spec: *holds}
- {kind: Pod, metadata: {name: api-h-x, namespace: both, labels: *api, ownerReferences: [{kind: ReplicaSet, name: api-h}]}, spec: *holds}
- {kind: Pod, metadata: {name: api-copy, namespace: both, labels: *api}, spec: *holds}
