# Pods below chains of owners, each of which ends at one job. Every GPU pod asks for one of the node's 16.
kind: List
items:
- kind: Node
  metadata: {name: g1}
  status: {capacity: {nvidia.com/gpu: 16}, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: cpu}
  status: {capacity: {cpu: 8}, conditions: [{type: Ready, status: "True"}]}

# A worker of a LeaderWorkerSet is owned by way of its leader pod.
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata: {name: llm, namespace: ml}
  spec:
    leaderWorkerTemplate:
      size: 3
      workerTemplate: &one {spec: {containers: &gpu [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: llm, namespace: ml, ownerReferences: [{kind: LeaderWorkerSet, name: llm, controller: true}]}
  spec: {replicas: 1, template: *one}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: llm-0, namespace: ml, ownerReferences: [{kind: Pod, name: llm-0, controller: true}]}
  spec: {replicas: 2, template: *one}
- kind: Pod
  metadata: {name: llm-0, namespace: ml, ownerReferences: [{kind: StatefulSet, name: llm, controller: true}]}
  spec: &placed {nodeName: g1, containers: *gpu}
- {kind: Pod, metadata: {name: llm-0-1, namespace: ml, ownerReferences: [{kind: StatefulSet, name: llm-0, controller: true}]}, spec: *placed}
- {kind: Pod, metadata: {name: llm-0-2, namespace: ml, ownerReferences: [{kind: StatefulSet, name: llm-0, controller: true}]}, spec: *placed}

# Under Knative, owners that are not read stand between a Deployment and its InferenceService.
- apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata: {name: chat, namespace: ml}
  spec: {predictor: {minReplicas: 5, model: {resources: {limits: {nvidia.com/gpu: 1}}}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: chat-00001
    namespace: ml
    labels: {serving.kserve.io/inferenceservice: chat}
    ownerReferences: [{kind: Revision, name: chat-00001, controller: true}]
  spec: {replicas: 1, template: *one}
- kind: Pod
  metadata:
    name: chat-00001-abc-x
    namespace: ml
    labels: {pod-template-hash: abc, serving.kserve.io/inferenceservice: chat}
    ownerReferences: [{kind: ReplicaSet, name: chat-00001-abc, controller: true}]
  spec: *placed

# The launcher needs no GPU, runs on another node, and is owned by way of a Job.
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata: {name: mpi, namespace: ml}
  spec: {mpiReplicaSpecs: {Launcher: {template: &none {spec: {containers: [{name: main}]}}}, Worker: {replicas: 2, template: *one}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: mpi-launcher, namespace: ml, ownerReferences: &mpi [{kind: MPIJob, name: mpi, controller: true}]}
  spec: {template: *none}
- kind: Pod
  metadata: {name: mpi-launcher-x, namespace: ml, ownerReferences: [{kind: Job, name: mpi-launcher, controller: true}]}
  spec: {nodeName: cpu, containers: [{name: main}]}
- {kind: Pod, metadata: {name: mpi-worker-0, namespace: ml, ownerReferences: *mpi}, spec: *placed}

# Kinds that are not in the table.
- {kind: Pod, metadata: {name: step, namespace: ml, ownerReferences: [{kind: Workflow, name: flow, controller: true}]}, spec: *placed}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: model, namespace: ml, ownerReferences: &app [{kind: ModelServer, name: app, controller: true}]}
  spec: {replicas: 2, template: *one}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: ml, ownerReferences: *app}, spec: {replicas: 9, template: *none}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: appwrapper-box-1, namespace: ml, ownerReferences: [{kind: AppWrapper, name: box, controller: true}]}
  spec: {queueName: main, podSets: [{name: a, count: 4, template: *one}]}

# A rollout has both replicas, and its extra pod waits. One pod of the old kind is on its way out.
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: ml}, spec: {replicas: 2, template: *one}}
- kind: Pod
  metadata: &old {name: api-old-1, namespace: ml, labels: {pod-template-hash: old}, ownerReferences: [{kind: ReplicaSet, name: api-old, controller: true}]}
  spec: *placed
- {kind: Pod, metadata: {<<: *old, name: api-old-2}, spec: *placed}
- {kind: Pod, metadata: {<<: *old, name: api-old-3, deletionTimestamp: 2026-01-05T08:00:00Z}, spec: *placed}
- kind: Pod
  metadata: {name: api-new-1, namespace: ml, labels: {pod-template-hash: new}, ownerReferences: [{kind: ReplicaSet, name: api-new, controller: true}]}
  spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 12}}}]}

# An owner that is not in the file, one that is malformed, and two that own each other.
- {kind: Pod, metadata: {name: tf-0, namespace: odd, ownerReferences: [{kind: TFJob, name: unseen, controller: true}]}, spec: *placed}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: broken, namespace: odd}, spec: {replicas: many, template: *one}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: hen, namespace: circle, ownerReferences: [{kind: Job, name: egg, controller: true}]}
  spec: {template: *one}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: egg, namespace: circle, ownerReferences: [{kind: Job, name: hen, controller: true}]}
  spec: {template: *one}
- {kind: Pod, metadata: {name: self, namespace: circle, ownerReferences: [{kind: Pod, name: self}]}, spec: *placed}

# The step that needs GPUs comes second. One of these JobSets runs its first, and the other has yet to start.
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata: {name: begun, namespace: steps}
  spec: &steps
    replicatedJobs: [{name: fetch, template: {spec: {template: *none}}}, {name: train, replicas: 2, template: {spec: {template: *one}}}]
- apiVersion: batch/v1
  kind: Job
  metadata: {name: begun-fetch-0, namespace: steps, ownerReferences: [{kind: JobSet, name: begun, controller: true}]}
  spec: {template: *none}
- kind: Pod
  metadata: {name: begun-fetch-0-x, namespace: steps, ownerReferences: [{kind: Job, name: begun-fetch-0, controller: true}]}
  spec: {nodeName: cpu, containers: [{name: main}]}
- {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: held, namespace: steps}, spec: {<<: *steps, suspend: true}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: held-fetch-0, namespace: steps, ownerReferences: [{kind: JobSet, name: held, controller: true}]}
  spec: {suspend: true, template: *none}

# A job that has failed and left a pod without a node, one that never began, and one with no quantity.
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata: {name: failed, namespace: steps}
  spec: {tfReplicaSpecs: {Worker: {template: *one}}}
  status: {conditions: [{type: Failed, status: "True"}]}
- {kind: Pod, metadata: {name: failed-0, namespace: steps, ownerReferences: [{kind: TFJob, name: failed, controller: true}]}, spec: {containers: *gpu}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: paused, namespace: steps}, spec: {paused: true, template: *one}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: vague, namespace: steps}
  spec: {template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: lots}}}]}}}

# A namespace that is called like a kind.
- {kind: Pod, metadata: {name: api, namespace: deploy}, spec: *placed}
expect:
- run: [jobs, -n, ml]
  jq: '[.jobs[] | [.kind, .name, .state, .placedPods, .wantedPods]]'
  is:
  - [Deployment, api, partial, 2, 3]
  - [ModelServer, app, waiting, 0, 2]
  - [AppWrapper, box, waiting, 0, 4]
  - [InferenceService, chat, running, 1, 1]
  - [Workflow, flow, running, 1, 1]
  - [LeaderWorkerSet, llm, running, 3, 3]
  - [MPIJob, mpi, partial, 2, 3]
- run: [jobs, -n, odd]
  exit: 0
  jq: '[.warnings[] | select(test("odd/broken.*replicas"))] | length'
  is: 1
- {run: [jobs, -n, odd], jq: '[.jobs[] | [.name, .wantedPods, .verdict]]', is: [[broken, null, unknown], [unseen, null, null]]}
- run: [jobs, -n, steps]
  jq: '[.jobs[] | [.name, .wantedPods, .request, .cause]]'
  is: [[begun, 1, null, null], [held, 3, "2", suspended], [paused, 1, "1", suspended], [vague, null, null, unread]]
- {run: [jobs, -n, circle], jq: '[.jobs[].name]', is: [egg, hen, self]}
- {run: [why, deployment/api], jq: '[.jobs[0].verdict, .jobs[0].cause, .pods[].name]', is: [not-now, full, api-new-1]}
- {run: [why, deploy/api], jq: '[.pods[] | [.namespace, .cause]]', is: [[deploy, scheduled]]}
- {run: [why, pod/api-new-1], jq: '[.pods[].name, .jobs[].name]', is: [api-new-1, api]}
- {run: [why, workflows/flow], jq: '[.jobs[] | [.state, .verdict, .placeablePods]]', is: [[running, null, 0]]}
- {run: [why, job/mpi-launcher], jq: '[.jobs[] | [.kind, .placeablePods]]', is: [[MPIJob, 1]]}
