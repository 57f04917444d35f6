kind: List
about: >
  Kueue's v1beta1. In the cohort org, which is no object, a may borrow 6 and b lends 4: the cohort has 12 and uses 6. The cohort top has
  2 of its own, 3 from left and the 2 that d lends, and c uses 4 of those 7. Left may borrow only 1. Model-labelled from Kueue's source.
expect:
- run: [queues]
  exit: 0
  jq: '[.queues[] | [.name, .parent, .waitingJobs, (.resources[] | [.guaranteed, .limit, .used, .borrowed, .available])]]'
  is:
  - [a, org, 3, [8, 12, 6, 0, 6]]
  - [b, org, 0, [8, 16, 2, 0, 8]]
  - [c, left, 0, [3, 4, 4, 1, 0]]
  - [d, top, 0, [5, 10, 1, 0, 5]]
- {run: [queues, -n, ml], jq: "[.queues[].name]", is: [a]}
- run: [jobs]
  jq: '[.jobs[] | [.name, .queue, .verdict, .cause]]'
  is: [[eight, main, not-gpu, queue], [shrinks, main, not-gpu, queue], [thirteen, main, never, queue]]
- run: [why, ml/workload/thirteen]
  jq: .jobs[0].summary | test("needs 13 GPUs, and ClusterQueue a can give at most 12")
  is: true
shared:
- &queue {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue}
- &cohort {apiVersion: kueue.x-k8s.io/v1beta1, kind: Cohort}
- &workload {apiVersion: kueue.x-k8s.io/v1beta1, kind: Workload}
- &gpu {name: nvidia.com/gpu}
- &group {coveredResources: [nvidia.com/gpu]}
- &one {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 32}, conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: main, namespace: ml}, spec: {clusterQueue: a}}
- <<: *queue
  metadata: {name: a}
  spec: {cohort: org, namespaceSelector: {}, resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 8, borrowingLimit: 6}]}]}]}
  status: {flavorsReservation: [{name: f, resources: [{<<: *gpu, total: "6"}]}]}
- <<: *queue
  metadata: {name: b}
  spec: {cohort: org, resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 8, lendingLimit: 4}]}]}]}
  status: {flavorsReservation: [{name: f, resources: [{<<: *gpu, total: "2"}]}]}
- <<: *queue
  metadata: {name: c}
  spec: {cohort: left, resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 3}]}]}]}
  status: {flavorsReservation: [{name: f, resources: [{<<: *gpu, total: "4"}]}]}
- <<: *queue
  metadata: {name: d}
  spec: {cohort: top, resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 5, lendingLimit: 2}]}]}]}
  status: {flavorsReservation: [{name: f, resources: [{<<: *gpu, total: "1"}]}]}
- <<: *queue
  metadata: {name: no-gpus}
  spec: {cohort: top, resourceGroups: [{coveredResources: [cpu], flavors: [{name: f, resources: [{name: cpu, nominalQuota: 5}]}]}]}
- <<: *cohort
  metadata: {name: top}
  spec: {resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 2}]}]}]}
- <<: *cohort
  metadata: {name: left}
  spec: {parentName: top, resourceGroups: [{<<: *group, flavors: [{name: f, resources: [{<<: *gpu, nominalQuota: 0, borrowingLimit: 1}]}]}]}
- {<<: *workload, metadata: {name: eight, namespace: ml}, spec: {queueName: main, podSets: [{name: main, count: 8, template: *one}]}}
- {<<: *workload, metadata: {name: thirteen, namespace: ml}, spec: {queueName: main, podSets: [{name: main, count: 13, template: *one}]}}
- {<<: *workload, metadata: {name: shrinks, namespace: ml}, spec: {queueName: main, podSets: [{name: main, count: 20, minCount: 10, template: *one}]}}
