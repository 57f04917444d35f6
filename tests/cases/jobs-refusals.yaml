# Jobs that lack pods on a node with room. A quota of 2 GPUs is used up in the namespace "full".
kind: List
items:
- kind: Node
  metadata: {name: g1}
  status: {capacity: {nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True"}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: webhook, namespace: ml, uid: u1}
  spec: {template: &one {spec: {containers: &gpu [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
- &event
  kind: Event
  metadata: {name: e2, namespace: ml}
  involvedObject: {apiVersion: batch/v1, kind: Job, name: webhook, uid: u1}
  reason: FailedCreate
  message: 'Error creating: admission webhook "images" denied the request: not signed'
  lastTimestamp: 2026-01-05T09:00:00Z
- {<<: *event, metadata: {name: e3, namespace: ml}, message: an older refusal, lastTimestamp: 2026-01-05T08:00:00Z}

# The event is of an earlier Job of the same name.
- {apiVersion: batch/v1, kind: Job, metadata: {name: reborn, namespace: ml, uid: u2}, spec: {template: *one}}
- {<<: *event, metadata: {name: e4, namespace: ml}, involvedObject: {kind: Job, name: reborn, uid: u0}}

# A pod was created since the event. The next one waits for that to be ready.
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: let-in, namespace: ml}, spec: {replicas: 2, template: *one}}
- {<<: *event, metadata: {name: e5, namespace: ml}, involvedObject: {kind: StatefulSet, name: let-in}}
- kind: Pod
  metadata: {name: let-in-0, namespace: ml, creationTimestamp: 2026-01-05T09:05:00Z, ownerReferences: [{kind: StatefulSet, name: let-in, controller: true}]}
  spec: {nodeName: g1, containers: *gpu}

- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata: {name: tf, namespace: ml}
  spec: {tfReplicaSpecs: {Worker: {replicas: 2, template: *one}}}
- {<<: *event, metadata: {name: e6, namespace: ml}, involvedObject: {kind: TFJob, name: tf}, reason: FailedCreatePod}

- kind: ResourceQuota
  metadata: {name: gpus, namespace: full}
  spec: {hard: {requests.nvidia.com/gpu: 2}}
  status: {used: {requests.nvidia.com/gpu: 2}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: no-event, namespace: full}, spec: {template: *one}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: paused, namespace: full}, spec: {suspend: true, template: *one}}

# The quota refuses the extra pod of a rollout.
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: stalled, namespace: full}
  spec: {replicas: 2, template: *one}
  status: {conditions: [{type: ReplicaFailure, status: "True", message: exceeded quota}]}
- kind: Pod
  metadata: &old {name: stalled-a-1, namespace: full, labels: {pod-template-hash: a}, ownerReferences: [{kind: ReplicaSet, name: stalled-a, controller: true}]}
  spec: {nodeName: g1, containers: *gpu}
- {kind: Pod, metadata: {<<: *old, name: stalled-a-2}, spec: {nodeName: g1, containers: *gpu}}
expect:
- run: [jobs]
  jq: '[.jobs[] | [.name, .placedPods, .wantedPods, .verdict, .cause]]'
  is:
  - [no-event, 0, 1, not-gpu, refused]
  - [paused, 0, 1, not-gpu, suspended]
  - [stalled, 2, 3, not-gpu, refused]
  - [let-in, 1, 2, fits, unexplained]
  - [reborn, 0, 1, fits, unexplained]
  - [tf, 0, 2, not-gpu, refused]
  - [webhook, 0, 1, not-gpu, refused]
- {run: [why, job/webhook], jq: '.jobs[0].summary | [test("not signed"), test("older|Error creating")]', is: [true, false]}
- {run: [why, job/no-event], jq: '.jobs[0].summary | test("full/gpus .*2 of 2 used")', is: true}
