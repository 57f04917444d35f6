kind: List
about: >
  Parents in a circle, malformed objects, quotas too large to count and hostile names. What depends on them is unknown, and the rest stands.
expect:
- run: [queues]
  exit: 0
  jq: '[.queues[] | [.system, .name, (.resources[] | [.guaranteed, .limit, .used, .available])]]'
  is:
  - [kueue, "=1+1\"\e[2J\n", [2, 2, 0, 2]]
  - [kueue, beside-broken, [4, null, 0, null]]
  - [kueue, beside-lots, [4, null, 0, null]]
  - [kueue, endless, [null, null, 0, null]]
  - [kueue, in-circle, [4, null, 0, null]]
  - [kai, kai-itself, [1, null, 0, null]]
  - [kai, kai-words, [null, 2, 0, 2]]
  - [kueue, lots, [null, null, 0, null]]
  - [volcano, negative, [0, null, 0, null]]
  - [volcano, ping, [0, null, 0, null]]
- run: [queues]
  jq: '[.warnings[] | capture("(?<what>in a circle|malformed (amount|resourceGroups|quota|podSets))").what] | sort'
  is: [in a circle, in a circle, in a circle, malformed amount, malformed amount, malformed podSets, malformed quota, malformed resourceGroups]
- {run: [jobs], jq: "[.jobs[] | [.name, .verdict, .cause]]", is: [[hundred, not-gpu, queue]]}
shared:
- &queue {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
- &cohort {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort}
- &volcano {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue}
- &kai {apiVersion: scheduling.run.ai/v2, kind: Queue}
- &four [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 128}, conditions: [{type: Ready, status: "True"}]}}
- {<<: *cohort, metadata: {name: hen}, spec: {parentName: egg}}
- {<<: *cohort, metadata: {name: egg}, spec: {parentName: hen}}
- {<<: *queue, metadata: {name: in-circle}, spec: {cohortName: hen, namespaceSelector: {}, resourceGroups: *four}}
- {<<: *queue, metadata: {name: broken}, spec: {cohortName: one, resourceGroups: none}}
- {<<: *queue, metadata: {name: beside-broken}, spec: {cohortName: one, resourceGroups: *four}}
- {<<: *queue, metadata: {name: lots}, spec: {cohortName: two, resourceGroups: [{flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: lots}]}]}]}}
- {<<: *queue, metadata: {name: beside-lots}, spec: {cohortName: two, resourceGroups: *four}}
- {<<: *queue, metadata: {name: endless}, spec: {resourceGroups: [{flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: "9e30"}]}]}]}}
- {<<: *queue, metadata: {name: "=1+1\"\e[2J\n"}, spec: {resourceGroups: [{flavors: [{name: "\e]0;x\a", resources: [{name: nvidia.com/gpu, nominalQuota: 2}]}]}]}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: ml}, spec: {clusterQueue: in-circle}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: hundred, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 100, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}]}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, metadata: {name: no-sets, namespace: ml}, spec: {queueName: q, podSets: 7}}
- {<<: *volcano, metadata: {name: ping}, spec: {parent: pong, capability: {nvidia.com/gpu: 4}}}
- {<<: *volcano, metadata: {name: pong}, spec: {parent: ping}}
- {<<: *volcano, metadata: {name: negative}, spec: {capability: {nvidia.com/gpu: -4}}}
- {<<: *kai, metadata: {name: kai-itself}, spec: {parentQueue: kai-itself, resources: {gpu: {quota: 1, limit: 2}}}}
- {<<: *kai, metadata: {name: kai-words}, spec: {resources: {gpu: {quota: many, limit: 2}}}}
