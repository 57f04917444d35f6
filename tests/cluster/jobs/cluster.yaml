# Two nodes of 8 GPUs, of which g1 has 1 free and g2 has 2, and a namespace or more for each system of queues.
# Priorities, and not times, decide the order in a queue, since a server gives each object a new time.
apiVersion: v1
kind: List
parts:
- &kueue kueue.x-k8s.io/v1beta2
- &node
  capacity: &capacity {cpu: "64", memory: 256Gi, pods: "110", nvidia.com/gpu: "8"}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
- &secrets {name: main, image: app, args: [--password=hunter2], env: [{name: TOKEN, value: hunter2}]}
- &gpus1 {restartPolicy: Never, containers: [{<<: *secrets, resources: {limits: {nvidia.com/gpu: "1"}}}]}
- &gpus2 {restartPolicy: Never, containers: [{<<: *secrets, resources: {limits: {nvidia.com/gpu: "2"}}}]}
- &gpus3 {restartPolicy: Never, containers: [{<<: *secrets, resources: {limits: {nvidia.com/gpu: "3"}}}]}
- &gpus4 {restartPolicy: Never, containers: [{<<: *secrets, resources: {limits: {nvidia.com/gpu: "4"}}}]}
- &noted {annotations: {example.com/token: hunter2}}
- &queued {<<: *noted, labels: {kueue.x-k8s.io/queue-name: main}}
- &job {apiVersion: batch/v1, kind: Job, uid: "1", controller: true}
- &running {phase: Running}
- &unschedulable
  phase: Pending
  conditions:
  - {type: PodScheduled, status: "False", reason: Unschedulable, message: "0/2 nodes are available: 2 Insufficient nvidia.com/gpu."}
- &admitted [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
- &held
  conditions:
  - {type: QuotaReserved, status: "False", reason: Pending, message: "insufficient unused quota for nvidia.com/gpu, 2 more needed"}
- &suspended {suspend: true, template: {metadata: *noted, spec: *gpus4}}
- &waits {queueName: main, podSets: [{name: main, count: 1, template: {metadata: *noted, spec: *gpus4}}]}
- &active [{type: Active, status: "True"}]
- &unlimited {quota: -1, limit: -1}

items:
- {apiVersion: v1, kind: Node, metadata: {name: g1}, status: *node}
- {apiVersion: v1, kind: Node, metadata: {name: g2}, status: *node}

# Kueue. The queue team (8, of which 6 are used) serves ml and nlp, and the queue other (4, all used) serves lab.
- {apiVersion: *kueue, kind: ResourceFlavor, metadata: {name: default}, spec: {}}
- apiVersion: *kueue
  kind: ClusterQueue
  metadata: {name: team}
  spec:
    cohortName: org
    namespaceSelector: {}
    resourceGroups:
    - {coveredResources: [nvidia.com/gpu], flavors: [{name: default, resources: [{name: nvidia.com/gpu, nominalQuota: "8"}]}]}
  status: {conditions: *active, pendingWorkloads: 3, flavorsReservation: &six [{name: default, resources: [{name: nvidia.com/gpu, total: "6"}]}]}
- apiVersion: *kueue
  kind: ClusterQueue
  metadata: {name: other}
  spec:
    cohortName: org
    namespaceSelector: {}
    resourceGroups:
    - {coveredResources: [nvidia.com/gpu], flavors: [{name: default, resources: [{name: nvidia.com/gpu, nominalQuota: "4"}]}]}
  status: {conditions: *active, pendingWorkloads: 1, flavorsReservation: &four [{name: default, resources: [{name: nvidia.com/gpu, total: "4"}]}]}
- apiVersion: *kueue
  kind: LocalQueue
  metadata: {name: main, namespace: ml}
  spec: {clusterQueue: team}
  status: {conditions: *active, pendingWorkloads: 2, flavorsReservation: *six}
- apiVersion: *kueue
  kind: LocalQueue
  metadata: {name: main, namespace: nlp}
  spec: {clusterQueue: team}
  status: {conditions: *active, pendingWorkloads: 1}
- apiVersion: *kueue
  kind: LocalQueue
  metadata: {name: main, namespace: lab}
  spec: {clusterQueue: other}
  status: {conditions: *active, pendingWorkloads: 1, flavorsReservation: *four}

- apiVersion: batch/v1
  kind: Job
  metadata: {<<: *queued, name: first, namespace: ml}
  spec: {parallelism: 2, completions: 2, template: {spec: *gpus3}}
- apiVersion: *kueue
  kind: Workload
  metadata: {name: job-first, namespace: ml, ownerReferences: &of-first [{<<: *job, name: first}]}
  spec: {queueName: main, podSets: [{name: main, count: 2, template: {spec: *gpus3}}]}
  status:
    conditions: *admitted
    admission:
      clusterQueue: team
      podSetAssignments: [{name: main, count: 2, flavors: {nvidia.com/gpu: default}, resourceUsage: {nvidia.com/gpu: "6"}}]
- {apiVersion: v1, kind: Pod, metadata: {name: first-0, namespace: ml, ownerReferences: *of-first}, spec: {<<: *gpus3, nodeName: g1}, status: *running}
- {apiVersion: v1, kind: Pod, metadata: {name: first-1, namespace: ml, ownerReferences: *of-first}, spec: {<<: *gpus3, nodeName: g1}, status: *running}

- {apiVersion: batch/v1, kind: Job, metadata: {<<: *queued, name: busy, namespace: lab}, spec: {template: {spec: *gpus4}}}
- apiVersion: *kueue
  kind: Workload
  metadata: {name: job-busy, namespace: lab, ownerReferences: &of-busy [{<<: *job, name: busy}]}
  spec: *waits
  status:
    conditions: *admitted
    admission:
      clusterQueue: other
      podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: default}, resourceUsage: {nvidia.com/gpu: "4"}}]
- {apiVersion: v1, kind: Pod, metadata: {name: busy-0, namespace: lab, ownerReferences: *of-busy}, spec: {<<: *gpus4, nodeName: g2}, status: *running}

- {apiVersion: batch/v1, kind: Job, metadata: {<<: *queued, name: rival, namespace: nlp}, spec: *suspended}
- {apiVersion: batch/v1, kind: Job, metadata: {<<: *queued, name: second, namespace: ml}, spec: *suspended}
- {apiVersion: batch/v1, kind: Job, metadata: {<<: *queued, name: third, namespace: ml}, spec: *suspended}
- {apiVersion: batch/v1, kind: Job, metadata: {<<: *queued, name: later, namespace: lab}, spec: *suspended}
- {apiVersion: *kueue, kind: Workload, metadata: {name: job-rival, namespace: nlp, ownerReferences: [{<<: *job, name: rival}]}, spec: {<<: *waits, priority: 30}, status: *held}
- {apiVersion: *kueue, kind: Workload, metadata: {name: job-second, namespace: ml, ownerReferences: [{<<: *job, name: second}]}, spec: {<<: *waits, priority: 20}, status: *held}
- {apiVersion: *kueue, kind: Workload, metadata: {name: job-third, namespace: ml, ownerReferences: [{<<: *job, name: third}]}, spec: {<<: *waits, priority: 10}, status: *held}
- {apiVersion: *kueue, kind: Workload, metadata: {name: job-later, namespace: lab, ownerReferences: [{<<: *job, name: later}]}, spec: *waits, status: *held}

# No queue: a Deployment whose pod of 4 GPUs finds no node.
- apiVersion: apps/v1
  kind: Deployment
  metadata: {<<: *noted, name: serve, namespace: ml}
  spec:
    replicas: 1
    selector: {matchLabels: {app: serve}}
    template: {metadata: {<<: *noted, labels: {app: serve}}, spec: {<<: *gpus4, restartPolicy: Always}}
- apiVersion: v1
  kind: Pod
  metadata:
    name: serve-5d8f7c-0
    namespace: ml
    labels: {app: serve, pod-template-hash: 5d8f7c}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d8f7c, uid: "1", controller: true}]
  spec: *gpus4
  status: *unschedulable

# Volcano. Its queue has a capability of 4, of which 2 are allocated, and a job of 3 has no pods yet.
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {name: sim}
  spec: {weight: 1, capability: {nvidia.com/gpu: "4"}, guarantee: {resource: {nvidia.com/gpu: "2"}}}
  status: {state: Open, allocated: {nvidia.com/gpu: "2"}}
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: steady, namespace: sim}
  spec: {schedulerName: volcano, queue: sim, minAvailable: 1, tasks: [{name: worker, replicas: 1, template: {spec: *gpus2}}]}
  status: {state: {phase: Running}}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {name: steady-1, namespace: sim, ownerReferences: &of-steady [{<<: *job, apiVersion: batch.volcano.sh/v1alpha1, name: steady}]}
  spec: {minMember: 1, queue: sim, minResources: {nvidia.com/gpu: "2"}}
  status: *running
- apiVersion: v1
  kind: Pod
  metadata: {name: steady-worker-0, namespace: sim, annotations: {scheduling.k8s.io/group-name: steady-1}, ownerReferences: *of-steady}
  spec: {<<: *gpus2, schedulerName: volcano, nodeName: g2}
  status: *running
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: next, namespace: sim}
  spec: {schedulerName: volcano, queue: sim, minAvailable: 3, tasks: [{name: worker, replicas: 3, template: {metadata: *noted, spec: *gpus1}}]}
  status: {state: {phase: Pending}}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {name: next-1, namespace: sim, ownerReferences: [{<<: *job, apiVersion: batch.volcano.sh/v1alpha1, name: next}]}
  spec: {minMember: 3, queue: sim, minResources: {nvidia.com/gpu: "3"}}
  status: {phase: Pending}

# KAI. Its queue has a limit of 2, of which a bare pod has 1, and a PyTorchJob wants 2 more.
- apiVersion: scheduling.run.ai/v2
  kind: Queue
  metadata: {name: robots}
  spec: {resources: {gpu: {quota: 1, limit: 2}, cpu: *unlimited, memory: *unlimited}}
  status: {allocated: {nvidia.com/gpu: "1"}, requested: {nvidia.com/gpu: "3"}}
- apiVersion: v1
  kind: Pod
  metadata: {name: ide, namespace: robots, labels: &of-robots {kai.scheduler/queue: robots}, annotations: {pod-group-name: pg-ide}}
  spec: {<<: *gpus1, schedulerName: kai-scheduler, nodeName: g1}
  status: *running
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {name: pg-ide, namespace: robots, ownerReferences: [{apiVersion: v1, kind: Pod, name: ide, uid: "1"}]}
  spec: {minMember: 1, queue: robots, preemptibility: preemptible}
  status: {resourcesStatus: {allocated: {nvidia.com/gpu: "1"}}}
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata: {name: pair, namespace: robots, labels: *of-robots}
  spec:
    pytorchReplicaSpecs:
      Master: &replica {replicas: 1, template: {metadata: *noted, spec: &by-kai {<<: *gpus1, schedulerName: kai-scheduler}}}
      Worker: *replica
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {name: pg-pair, namespace: robots, ownerReferences: &of-pair [{<<: *job, apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: pair}]}
  spec: {minMember: 2, queue: robots, preemptibility: preemptible}
- apiVersion: v1
  kind: Pod
  metadata: &in-pair
    name: pair-master-0
    namespace: robots
    labels: {training.kubeflow.org/replica-type: master}
    annotations: {pod-group-name: pg-pair}
    ownerReferences: *of-pair
  spec: *by-kai
  status: {phase: Pending}
- apiVersion: v1
  kind: Pod
  metadata: {<<: *in-pair, name: pair-worker-0, labels: {training.kubeflow.org/replica-type: worker}}
  spec: *by-kai
  status: {phase: Pending}

# scheduler-plugins. The quota lets in both pods of a gang, and only one would find a node.
- apiVersion: scheduling.x-k8s.io/v1alpha1
  kind: ElasticQuota
  metadata: {name: elastic, namespace: hpc}
  spec: {min: {nvidia.com/gpu: "4"}, max: {nvidia.com/gpu: "4"}}
  status: {used: {nvidia.com/gpu: "0"}}
- {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: duo, namespace: hpc}, spec: {minMember: 2}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: duo, namespace: hpc}
  spec:
    parallelism: 2
    completions: 2
    template:
      metadata: {labels: &in-duo {scheduling.x-k8s.io/pod-group: duo}}
      spec: &by-plugins {<<: *gpus2, schedulerName: scheduler-plugins-scheduler}
- apiVersion: v1
  kind: Pod
  metadata: &of-duo {name: duo-0, namespace: hpc, labels: *in-duo, ownerReferences: [{<<: *job, name: duo}]}
  spec: *by-plugins
  status: {phase: Pending}
- {apiVersion: v1, kind: Pod, metadata: {<<: *of-duo, name: duo-1}, spec: *by-plugins, status: {phase: Pending}}

# Last, since a quota with no status refuses every pod.
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: gpus, namespace: ml}
  spec: {hard: &hard {requests.nvidia.com/gpu: "20"}}
  status: {hard: *hard, used: {requests.nvidia.com/gpu: "10"}}
