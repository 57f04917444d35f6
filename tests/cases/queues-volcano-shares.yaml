kind: List
about: >
  Volcano's default plugins on 16 GPUs. The queue kept is guaranteed 2 and has no jobs, so the others' ceiling is 14. With weights 1 and 3,
  a wants 5 and b 13, and they deserve 4 and 12: a's fifth GPU waits, though the node has room. Model-labelled from Volcano's source.
expect:
- run: [queues]
  jq: '[.queues[] | [.name, (.resources[] | [.guaranteed, .limit, .used, .borrowed, .available])]]'
  is: [[a, [0, 14, 4, 4, 0]], [b, [0, 14, 13, 13, 0]], [kept, [2, null, 0, 0, null]]]
- run: [jobs]
  jq: '[.jobs[] | [.name, .queue, .position, .verdict, .cause]]'
  is:
  - [a-more, a, null, not-gpu, queue]
  - [a-runs, a, null, null, null]
  - [b-runs, b, null, null, null]
  - [b-waits, b, null, not-now, full]
  - [fifteen, b, null, never, queue]
  - [lost, typo, null, not-gpu, queue]
- {run: [why, ml/pod/a-more], jq: '.jobs[0].summary | test("uses 4 of its 4, its fair share")', is: true}
shared:
- &queue {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, status: {state: Open}}
- &group {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup}
- &job {apiVersion: batch.volcano.sh/v1alpha1, kind: Job}
- &one {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 16}, conditions: [{type: Ready, status: "True"}]}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
  data: {volcano-scheduler.conf: "actions: enqueue, allocate\ntiers: [{plugins: [{name: gang}, {name: proportion}]}]"}
- {<<: *queue, metadata: {name: a}, spec: {weight: 1}, status: {state: Open, allocated: {nvidia.com/gpu: 4}}}
- {<<: *queue, metadata: {name: b}, spec: {weight: 3}, status: {state: Open, allocated: {nvidia.com/gpu: 6}}}
- {<<: *queue, metadata: {name: kept}, spec: {guarantee: {resource: {nvidia.com/gpu: 2}}}}
- {<<: *group, metadata: {name: a, namespace: ml}, spec: {minMember: 1, queue: a, minResources: {nvidia.com/gpu: 4}}, status: {phase: Running}}
- {<<: *group, metadata: {name: b, namespace: ml}, spec: {minMember: 1, queue: b, minResources: {nvidia.com/gpu: 6}}, status: {phase: Running}}
- {<<: *group, metadata: {name: b2, namespace: ml}, spec: {minMember: 1, queue: b, minResources: {nvidia.com/gpu: 7}}, status: {phase: Inqueue}}
- kind: Pod
  metadata: {name: a-runs, namespace: ml, annotations: {scheduling.k8s.io/group-name: a}}
  spec: {schedulerName: volcano, nodeName: g, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
- kind: Pod
  metadata: {name: a-more, namespace: ml, annotations: {scheduling.k8s.io/group-name: a}}
  spec: {schedulerName: volcano, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {name: b-runs, namespace: ml, annotations: {scheduling.k8s.io/group-name: b}}
  spec: {schedulerName: volcano, nodeName: g, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}
- kind: Pod
  metadata: {name: b-waits, namespace: ml, annotations: {scheduling.k8s.io/group-name: b2}}
  spec: {schedulerName: volcano, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 7}}}]}
- {<<: *job, metadata: {name: fifteen, namespace: ml}, spec: {queue: b, tasks: [{name: w, replicas: 15, template: *one}]}}
- {<<: *job, metadata: {name: lost, namespace: ml}, spec: {queue: typo, tasks: [{name: w, replicas: 1, template: *one}]}}
