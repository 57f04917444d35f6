# One job of each kind, none with a pod, on a node of 8 GPUs. The counts follow from each controller's source.
kind: List
items:
- kind: Node
  metadata: {name: g1}
  status: {capacity: {cpu: 64, nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: shell, namespace: other}
  spec: {nodeName: g1, containers: [{name: main}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: deployment, namespace: ml, labels: {team: a}}
  spec:
    replicas: 3
    template: &one {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: scaled-down, namespace: ml}, spec: {replicas: 0, template: *one}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: no-gpu, namespace: ml}
  spec: {template: &none {spec: {containers: [{name: main}]}}}
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: replica-set, namespace: ml}, spec: {template: *one}}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: daemon-set, namespace: ml}, spec: {template: *one}, status: {desiredNumberScheduled: 1}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: nearly-done, namespace: ml}
  spec: {parallelism: 4, completions: 10, template: *one}
  status: {succeeded: 5, failedIndexes: "1,3-4"}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: done, namespace: ml}
  spec: {template: *one}
  status: {conditions: [{type: Failed, status: "True"}]}
- {apiVersion: batch/v1, kind: Job, metadata: {name: drained, namespace: ml}, spec: {parallelism: 3, template: *one}, status: {succeeded: 1}}
- {apiVersion: batch/v1, kind: CronJob, metadata: {name: resting, namespace: ml}, spec: {jobTemplate: {spec: {template: *one}}}}
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata: {name: job-set, namespace: ml}
  spec:
    suspend: true
    replicatedJobs:
    - {name: driver, template: {spec: {template: *none}}}
    - {name: workers, replicas: 2, template: {spec: {parallelism: 4, completions: 3, template: *one}}}
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata: {name: lws, namespace: ml}
  spec:
    replicas: 2
    leaderWorkerTemplate:
      size: 4
      workerTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata: {name: pytorch, namespace: ml}
  spec:
    runPolicy: {suspend: true}
    pytorchReplicaSpecs:
      Master: {template: *one}
      Worker: {replicas: 3, template: &two {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}}
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata: {name: mpi, namespace: ml}
  spec: {mpiReplicaSpecs: {Launcher: {template: *none}, Worker: {replicas: 2, template: *two}}}
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata: {name: no-workers, namespace: ml}
  spec: {mpiReplicaSpecs: {Launcher: {template: *none}, Worker: {template: *two}}}
- apiVersion: trainer.kubeflow.org/v1alpha1
  kind: ClusterTrainingRuntime
  metadata: {name: torch}
  spec:
    mlPolicy: {numNodes: 2}
    template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {spec: {containers: [{name: node}]}}}}}]}}
- apiVersion: trainer.kubeflow.org/v1alpha1
  kind: TrainJob
  metadata: {name: train-job, namespace: ml}
  spec: {runtimeRef: {name: torch}, trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: 3}}}}
- apiVersion: ray.io/v1
  kind: RayCluster
  metadata: {name: ray-cluster, namespace: ml}
  spec: &ray
    headGroupSpec: {template: *none}
    workerGroupSpecs:
    - groupName: gpu
      replicas: 1
      minReplicas: 2
      numOfHosts: 4
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
    - {groupName: paused, replicas: 5, suspend: true, template: *one}
- {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: ray-job, namespace: ml}, spec: {suspend: true, rayClusterSpec: *ray}}
- {apiVersion: ray.io/v1, kind: RayService, metadata: {name: ray-service, namespace: ml}, spec: {rayClusterConfig: *ray}}
- apiVersion: kubeflow.org/v1
  kind: Notebook
  metadata: {name: notebook, namespace: ml, annotations: {kubeflow-resource-stopped: "2026-01-05T08:00:00Z"}}
  spec: {template: *one}
- apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata: {name: service, namespace: ml}
  spec:
    predictor: {minReplicas: 2, model: {modelFormat: {name: huggingface}, resources: {limits: {nvidia.com/gpu: 16}}}}
    transformer: {containers: [{name: main}]}
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: nearly-done, namespace: ml}
  spec: {tasks: [{name: worker, replicas: 5, template: *one}]}
  status: {state: {phase: Aborted}, taskStatusCount: {worker: {phase: {Succeeded: 1}}}}
expect:
- run: [jobs]
  jq: '[.jobs[] | [.kind, .name, .wantedPods, .request]]'
  is:
  - [DaemonSet, daemon-set, 1, "1"]
  - [Deployment, deployment, 3, "3"]
  - [JobSet, job-set, 7, "6"]
  - [LeaderWorkerSet, lws, 8, "64"]
  - [MPIJob, mpi, 3, "4"]
  - [Job, nearly-done, 4, "4"] # Volcano's
  - [Job, nearly-done, 2, "2"]
  - [Notebook, notebook, 1, "1"]
  - [PyTorchJob, pytorch, 4, "7"]
  - [RayCluster, ray-cluster, 9, "32"]
  - [RayJob, ray-job, 10, "32"]
  - [RayService, ray-service, 9, "32"]
  - [ReplicaSet, replica-set, 1, "1"]
  - [InferenceService, service, 3, "32"]
  - [TrainJob, train-job, 2, "6"]
- run: [jobs]
  jq: '[.jobs[] | select(.cause == "suspended") | .name]'
  is: [job-set, nearly-done, notebook, pytorch, ray-job]
- {run: [jobs, -l, team=a], jq: '[.jobs[].name]', is: [deployment]}
- {run: [why, isvc/service], jq: '[.jobs[] | [.verdict, .cause]]', is: [[never, too-large]]}
- {run: [why, deploy/deployment], jq: '[.jobs[] | [.verdict, .cause, .placeablePods]]', is: [[fits, unexplained, 3]]}
- {run: [why, ml/PyTorchJobs/pytorch], jq: '[.jobs[].placeablePods]', is: [4]}
- {run: [why, ray-cluster], jq: '[.jobs[].placeablePods]', is: [3]}
- {run: [why, job/nearly-done], jq: '[.jobs[].wantedPods]', is: [2]}
- {run: [why, vcjob/nearly-done], jq: '[.jobs[].wantedPods]', is: [4]}
- {run: [why, jobs.batch.volcano.sh/nearly-done], jq: '[.jobs[].wantedPods]', is: [4]}
- {run: [why, jobs.v1.batch/nearly-done], jq: '[.jobs[].wantedPods]', is: [2]}
- {run: [why], jq: '[(.jobs | length), (.pods | length)]', is: [15, 0]}
