about: >
  A snapshot by a user with rights in one namespace. Their LocalQueue stands in for its ClusterQueue, an ElasticQuota's limit depends on
  quotas out of sight, and only a Workload's or PodGroup's own status tells whether a queue holds it.
expect:
- run: [queues]
  exit: 4
  jq: '[.queues[] | [.system, .namespace, .name, .parent, .waitingJobs, (.resources[] | [.guaranteed, .limit, .used, .borrowed, .available])]]'
  is:
  - [elastic-quota, ml, elastic, null, 0, [4, null, 5, 1, null]]
  - [resource-quota, ml, hard, null, 0, [null, 8, 5, null, 3]]
  - [kueue, ml, main, team, 2, [null, null, 6, null, null]]
- run: [queues]
  exit: 4
  jq: '[.warnings[] | select(test("clusterqueues.kueue.x-k8s.io|queues.scheduling.volcano.sh|queues.scheduling.run.ai"))] | length'
  is: 3
- run: [jobs]
  exit: 4
  jq: '[.jobs[] | [.name, .queue, .position, .localPosition, .verdict, .cause]]'
  is:
  - [first, main, null, 1, not-gpu, queue]
  - [huge, main, null, 2, never, queue]
  - [kai, team-a, null, null, not-gpu, queue]
  - [volcano, team, null, null, not-gpu, queue]
apiVersion: gpushare.inspect/v1
kind: Snapshot
formatVersion: 2
capturedAt: "2026-01-05T12:00:00Z"
lists:
- {name: nodes, state: forbidden}
- {name: kueue-cluster-queues, state: forbidden}
- {name: kueue-cohorts, state: forbidden}
- {name: kueue-flavors, state: forbidden}
- {name: volcano-queues, state: forbidden}
- {name: kai-queues, state: forbidden}
- &own {name: pods, state: partial, namespace: ml}
- {<<: *own, name: kueue-local-queues}
- {<<: *own, name: kueue-workloads}
- {<<: *own, name: volcano-pod-groups}
- {<<: *own, name: kai-pod-groups}
- {<<: *own, name: elastic-quotas}
- {<<: *own, name: resource-quotas}
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: main, namespace: ml}
  spec: {clusterQueue: team}
  status: {pendingWorkloads: 2, flavorsReservation: [{name: f, resources: [{name: cpu, total: "3"}, {name: nvidia.com/gpu, total: "6"}]}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: first, namespace: ml, creationTimestamp: "2026-01-05T09:00:00Z"}
  spec: &spec {queueName: main, podSets: [{name: main, count: 4, template: {spec: {containers: &containers [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}]}
  status: {conditions: [{type: QuotaReserved, status: "False", reason: Pending, message: 2 more needed}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: huge, namespace: ml, creationTimestamp: "2026-01-05T10:00:00Z"}
  spec: *spec
  status: {conditions: [{type: QuotaReserved, status: "False", reason: ExceedsMaxQuota}]}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {name: v, namespace: ml}
  spec: {minMember: 1, queue: team}
  status: {phase: Pending}
- kind: Pod
  metadata: {name: volcano, namespace: ml, annotations: {scheduling.k8s.io/group-name: v}}
  spec: {schedulerName: volcano, containers: *containers}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {name: k, namespace: ml}
  spec: {minMember: 1, queue: team-a}
  status: {schedulingConditions: [{message: over the limit, reasons: [{reason: OverLimit}]}]}
- kind: Pod
  metadata: {name: kai, namespace: ml, annotations: {pod-group-name: k}}
  spec: {schedulerName: kai-scheduler, containers: *containers}
- apiVersion: scheduling.x-k8s.io/v1alpha1
  kind: ElasticQuota
  metadata: {name: elastic, namespace: ml}
  spec: {min: {nvidia.com/gpu: 4}, max: {nvidia.com/gpu: 8}}
  status: {used: {nvidia.com/gpu: 5}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: hard, namespace: ml}
  status: {hard: {requests.nvidia.com/gpu: 8}, used: {requests.nvidia.com/gpu: 5}}
whole: true
