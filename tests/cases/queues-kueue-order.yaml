kind: List
about: >
  Kueue's order is by priority, then by creation or the time of a timeout, then by UID. Workloads without GPUs stand in the same line;
  deactivated ones, and those of a stopped LocalQueue, in none. A Deployment has the place of its first pod in line. Model-labelled.
expect:
- run: [jobs]
  jq: '[.jobs[] | [.namespace, .name, .position, .localPosition, .verdict, .cause]]'
  is:
  - [cv, fair, null, 1, not-gpu, queue]
  - [cv, paused, null, null, not-gpu, queue]
  - [cv, tie-a, 4, 2, not-gpu, queue]
  - [cv, tie-b, 3, 1, not-gpu, queue]
  - [ml, fresh, null, null, not-gpu, queue]
  - [ml, serve, 7, 5, not-gpu, queue]
  - [ml, shelved, null, null, not-gpu, suspended]
  - [ml, timed-out, 6, 4, not-gpu, queue]
  - [ml, urgent, 1, 1, not-gpu, queue]
  - [ml, x, 5, 3, not-gpu, queue]
- run: [queues]
  jq: '[.queues[] | [.name, .waitingJobs, .resources[0].used]]'
  is: [[fair, 1, 0], [strict, 8, 1]]
- run: [why, ml/workload/x]
  jq: .jobs[0].summary | test("strictly in order")
  is: true
- run: [why, ml/workload/timed-out]
  jq: .jobs[0].summary | test("evicted")
  is: true
- run: [why, ml/job/fresh]
  jq: .jobs[0].summary | test("no Workload")
  is: true
- {run: [by, queue], jq: "[.rows[] | [.name, .podCount]]", is: [[null, 1], [main, 1]]}
shared:
- &local {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue}
- &workload {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload}
- &containers [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
- &main {queueName: main, podSets: [{name: main, count: 1, template: {spec: {containers: *containers}}}]}
- &groups [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
- &replica
  namespace: ml
  labels: {pod-template-hash: 5d8f, kueue.x-k8s.io/queue-name: main}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d8f, controller: true}]
- &gated {containers: *containers, schedulingGates: [{name: kueue.x-k8s.io/admission}]}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: strict}, spec: {namespaceSelector: {}, queueingStrategy: StrictFIFO, resourceGroups: *groups}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: fair}
  spec: {namespaceSelector: {}, admissionScope: {admissionMode: UsageBasedAdmissionFairSharing}, resourceGroups: *groups}
- {<<: *local, metadata: {name: main, namespace: ml}, spec: {clusterQueue: strict}}
- {<<: *local, metadata: {name: main, namespace: cv}, spec: {clusterQueue: strict}}
- {<<: *local, metadata: {name: held, namespace: cv}, spec: {clusterQueue: strict, stopPolicy: Hold}}
- {<<: *local, metadata: {name: fair, namespace: cv}, spec: {clusterQueue: fair}}
- {<<: *workload, metadata: {name: urgent, namespace: ml, creationTimestamp: "2026-01-05T09:30:00Z"}, spec: {<<: *main, priority: 100}}
- <<: *workload
  metadata: {name: no-gpu, namespace: ml, creationTimestamp: "2026-01-05T07:00:00Z"}
  spec: {queueName: main, podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main}]}}}]}
- {<<: *workload, metadata: {name: tie-a, namespace: cv, uid: b, creationTimestamp: "2026-01-05T08:30:00Z"}, spec: *main}
- {<<: *workload, metadata: {name: tie-b, namespace: cv, uid: a, creationTimestamp: "2026-01-05T08:30:00Z"}, spec: *main}
- {<<: *workload, metadata: {name: x, namespace: ml, creationTimestamp: "2026-01-05T09:00:00Z"}, spec: *main}
- <<: *workload
  metadata: {name: timed-out, namespace: ml, creationTimestamp: "2026-01-05T08:00:00Z"}
  spec: *main
  status:
    conditions:
    - {type: Evicted, status: "True", reason: PodsReadyTimeout, lastTransitionTime: "2026-01-05T09:10:00Z"}
    - {type: Requeued, status: "False"}
- {<<: *workload, metadata: {name: shelved, namespace: ml}, spec: {<<: *main, active: false}}
- {<<: *workload, metadata: {name: done, namespace: ml}, spec: *main, status: {conditions: [{type: Finished, status: "True"}]}}
- {<<: *workload, metadata: {name: paused, namespace: cv}, spec: {<<: *main, queueName: held}}
- {<<: *workload, metadata: {name: fair, namespace: cv}, spec: {<<: *main, queueName: fair}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: fresh, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: true, template: {spec: {containers: *containers}}}
- {kind: Pod, metadata: {<<: *replica, name: serve-5d8f-a}, spec: {nodeName: g, containers: *containers}, status: {phase: Running}}
- {kind: Pod, metadata: {<<: *replica, name: serve-5d8f-b}, spec: *gated, status: {phase: Pending}}
- {kind: Pod, metadata: {<<: *replica, name: serve-5d8f-c}, spec: *gated, status: {phase: Pending}}
- kind: Pod
  metadata: {name: leaving, namespace: ml, deletionTimestamp: "2026-01-05T10:00:00Z"}
  spec: {nodeName: g, containers: *containers}
  status: {phase: Running}
- <<: *workload
  metadata: {name: pod-a, namespace: ml, ownerReferences: [{apiVersion: v1, kind: Pod, name: serve-5d8f-a}]}
  spec: *main
  status:
    admission: {clusterQueue: strict, podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: f}, resourceUsage: {nvidia.com/gpu: "1"}}]}
    conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
- <<: *workload
  metadata: {name: pod-b, namespace: ml, creationTimestamp: "2026-01-05T10:00:01Z", ownerReferences: [{apiVersion: v1, kind: Pod, name: serve-5d8f-b}]}
  spec: *main
- <<: *workload
  metadata: {name: pod-c, namespace: ml, creationTimestamp: "2026-01-05T10:00:00Z", ownerReferences: [{apiVersion: v1, kind: Pod, name: serve-5d8f-c}]}
  spec: *main
