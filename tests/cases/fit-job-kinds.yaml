apiVersion: v1
kind: List
about: >-
  Jobs with several templates, gangs and queues. Nodes a and b have 4 free GPUs and 8 CPUs each, and a taint; c has 4 CPUs and
  no GPU. Kueue's queue main has 4 GPUs of a flavor that means node a, and Job running has reserved 2 of them. Volcano's queue
  small holds 2 at most.
filters:
- &answer '[.fits, .requested, .workloads[0].placed]'
expect:
# The launcher is not counted, and has to find a node all the same.
- {run: [fit, -f, mpi.yaml], jq: *answer, is: [true, 2, 2], exit: 0}
- {run: [fit, -f, mpi.yaml], jq: .count, is: 2}
- {run: [fit, -f, ray.yaml], jq: '[.fits, .requested, (.workloads[0].reason | test("none of its head pods"))]', is: [false, 2, true], exit: 3}
# Two workers of 1 may go to a node each, unless a gang's scheduler places them with the master of 4.
- {run: [fit, -f, torch.yaml], jq: *answer, is: [null, 3, 3], exit: 3}
- {run: [fit, -f, gang.yaml], jq: *answer, is: [true, 3, 3], exit: 0}
# Two of its three pods would fit.
- {run: [fit, -f, large-gang.yaml], jq: '[.fits, .count, .workloads[0].placed]', is: [false, 2, 0], exit: 3}
- {run: [fit, -f, group.yaml], jq: '[.fits, (.workloads[0].reason | test("needs 3 pods"))]', is: [false, true]}
- {run: [fit, -f, group.yaml, --replicas, "3"], jq: *answer, is: [true, 3, 3]}
- {run: [fit, -f, train.yaml], jq: *answer, is: [true, 2, 2], exit: 0}
- {run: [fit, -f, no-runtime.yaml], jq: '[.fits, .workloads[0].kind]', is: [null, TrainJob], exit: 3}
- {run: [fit, -f, lws.yaml], jq: *answer, is: [true, 4, 4]}
# The flavor brings the toleration, and keeps the pods on node a.
- {run: [fit, -f, queued.yaml], jq: '[.fits, .count, .workloads[0].queue]', is: [true, 4, team], exit: 0}
- {run: [fit, -f, queued.yaml, --replicas, "3"], jq: *answer, is: [false, 3, 0], exit: 3}
- {run: [fit, -f, two-queued.yaml], jq: '[.fits, [.workloads[].fits]]', is: [false, [true, false]]}
# It has 2 of the 4 already, and so needs 2 more.
- {run: [fit, -f, running.yaml], jq: *answer, is: [true, 4, 4], exit: 0}
- {run: [fit, -f, capped.yaml], jq: '[.fits, .workloads[0].queue]', is: [false, small], exit: 3}
files:
  mpi.yaml: |
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: {name: ring}
    spec:
      mpiReplicaSpecs:
        Launcher: {template: {spec: {containers: [{resources: {limits: {cpu: 1}}}]}}}
        Worker: {replicas: 2, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
  ray.yaml: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: ray}
    spec:
      headGroupSpec: {template: {spec: {containers: [{resources: {limits: {cpu: 6}}}]}}}
      workerGroupSpecs:
      - {groupName: gpu, replicas: 2, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  torch.yaml: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: torch}
    spec:
      pytorchReplicaSpecs:
        Master: {template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
        Worker: {replicas: 2, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  gang.yaml: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: gang}
    spec:
      tasks:
      - {name: m, replicas: 1, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
      - {name: w, replicas: 2, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  large-gang.yaml: |
    items:
    - {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: all}, spec: {minMember: 3}}
    - kind: Job
      metadata: {name: large}
      spec:
        parallelism: 3
        template:
          metadata: {labels: {scheduling.x-k8s.io/pod-group: all}}
          spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 3}}}]}
  group.yaml: |
    items:
    - {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: all}, spec: {minMember: 3}}
    - kind: Job
      metadata: {name: few}
      spec:
        parallelism: 2
        template:
          metadata: {labels: {scheduling.x-k8s.io/pod-group: all}}
          spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}
  train.yaml: |
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: {name: tune}
    spec: {runtimeRef: {name: own, kind: TrainingRuntime}, trainer: {numNodes: 2}}
    ---
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainingRuntime
    metadata: {name: own}
    spec:
      template:
        spec:
          replicatedJobs:
          - name: node
            template: {spec: {template: {spec: {tolerations: [{operator: Exists}], containers: [{name: node, resources: {limits: {nvidia.com/gpu: 4}}}]}}}}
  no-runtime.yaml: |
    {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: tune}, spec: {runtimeRef: {name: torch}, trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: 1}}}}}
  lws.yaml: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: {name: llm}
    spec:
      replicas: 2
      leaderWorkerTemplate:
        size: 2
        workerTemplate: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}
  queued.yaml: |
    kind: Job
    metadata: {name: new, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 2, suspend: true, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  two-queued.yaml: |
    items:
    - kind: Job
      metadata: {name: first, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
      spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}
    - kind: Job
      metadata: {name: second, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
      spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  running.yaml: |
    kind: Job
    metadata: {name: running, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 4, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  capped.yaml: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: capped}
    spec:
      queue: small
      tasks: [{name: w, replicas: 3, template: {spec: {tolerations: [{operator: Exists}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}]
items:
- kind: Node
  metadata: {name: a, labels: {name: a}}
  spec: &tainted {taints: [{key: team, effect: NoSchedule}]}
  status: &four {capacity: {cpu: 8, pods: 110, nvidia.com/gpu: 4}, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Node, metadata: {name: b, labels: {name: b}}, spec: *tainted, status: *four}
- {kind: Node, metadata: {name: c}, status: {capacity: {cpu: 4, pods: 110}, conditions: *ready}}
- {kind: Pod, metadata: {name: agent, namespace: ops}, spec: {nodeName: c, containers: [{name: c}]}}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: default}, spec: {weight: 1}, status: {state: Open}}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: small}, spec: {capability: {nvidia.com/gpu: 2}}, status: {state: Open}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata: {name: on-a}
  spec: {nodeLabels: {name: a}, tolerations: [{key: team, operator: Exists}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: main}
  spec:
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: on-a, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
  status: {flavorsReservation: [{name: on-a, resources: [{name: nvidia.com/gpu, total: 2}]}], conditions: [{type: Active, status: "True"}]}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team, namespace: ml}, spec: {clusterQueue: main}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: running, namespace: ml, uid: running, labels: {kueue.x-k8s.io/queue-name: team}}
  spec: {parallelism: 2, template: &template {spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: job-running-1, namespace: ml, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: running, uid: running, controller: true}]}
  spec: {queueName: team, podSets: [{name: main, count: 2, template: *template}]}
  status:
    admission: {clusterQueue: main, podSetAssignments: [{name: main, count: 2, flavors: {nvidia.com/gpu: on-a}, resourceUsage: {nvidia.com/gpu: 2}}]}
    conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
