kind: List
about: >
  The nodes have 16 GPUs, of which one has failed. A cohort has 2 of its own and 8 + 8 in its queues. KAI's two trees promise 10 and,
  by the children of a parent with no quota, 7. Volcano's 16 can be kept, and no node offers what Kueue derives.
expect:
- run: [check]
  jq: '[.findings[] | select(.code == "queue-overpromised") | .. | strings | select(test("guaranteed"))] | sort'
  is:
  - "kai: the queues together are guaranteed 17 GPUs, and all nodes have 16"
  - "kueue: cohort org and those below it are guaranteed 18 GPUs, and all nodes have 16"
shared:
- &kueue {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
- &kai {apiVersion: scheduling.run.ai/v2, kind: Queue}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 16}, allocatable: {nvidia.com/gpu: 15}, conditions: [{type: Ready, status: "True"}]}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Cohort
  metadata: {name: org}
  spec: {resourceGroups: [{flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 2}]}]}]}
- {<<: *kueue, metadata: {name: a}, spec: {cohortName: org, resourceGroups: [{flavors: [{name: f, resources: &eight [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
- {<<: *kueue, metadata: {name: b}, spec: {cohortName: org, resourceGroups: [{flavors: [{name: g, resources: *eight}]}]}}
- {<<: *kueue, metadata: {name: c}, spec: {resourceGroups: [{flavors: [{name: f, resources: [{name: nvidia.com/total-gpumem, nominalQuota: 9000}]}]}]}}
- {<<: *kai, metadata: {name: ten}, spec: {resources: {gpu: {quota: 10}}}}
- {<<: *kai, metadata: {name: within}, spec: {parentQueue: ten, resources: {gpu: {quota: 6}}}}
- {<<: *kai, metadata: {name: open}, spec: {resources: {gpu: {quota: -1}}}}
- {<<: *kai, metadata: {name: seven}, spec: {parentQueue: open, resources: {gpu: {quota: 7}}}}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: v}, spec: {guarantee: {resource: {nvidia.com/gpu: 16}}}}
