kind: List
about: >
  Volcano's capacity plugin with a hierarchy, on 32 GPUs. The department may hold 10. Its queue x is guaranteed 3 and holds 6, of which 2
  are elastic; y may hold 10 - 3. A group of 4 in x passes at enqueue (6 - 2 + 4 <= 8), and then only 2 of it could be allocated.
  Model-labelled from Volcano's source.
expect:
- run: [queues]
  jq: '[.queues[] | [.name, .parent, .stopped, .waitingJobs, (.resources[] | [.guaranteed, .limit, .used, .available])]]'
  is:
  - [closed, root, true, 1, [0, 4, 0, 0]]
  - [department, root, false, 3, [3, 10, 10, 0]]
  - [root, null, false, 4, [0, null, 10, null]]
  - [x, department, false, 0, [3, 8, 10, 0]]
  - ["y", department, false, 2, [0, 7, 0, 0]]
- run: [jobs]
  jq: '[.jobs[] | {(.name): [.verdict, .cause]}] | add'
  is:
    closed: [not-gpu, queue]
    eight: [never, queue]
    holder: [null, null]
    let-in: [not-gpu, queue]
    on-parent: [not-gpu, queue]
    three: [not-gpu, queue]
- {run: [why, ml/job/three], jq: '.jobs[0].summary | test("needs 3 GPUs, and queue department uses 8 of its 10")', is: true}
- {run: [why, ml/pod/let-in], jq: '.jobs[0].summary | test("needs 4 GPUs, and the queue uses 6 of its 8")', is: true}
shared:
- &queue {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, status: {state: Open}}
- &busy {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, status: {state: Open, allocated: {nvidia.com/gpu: 6}}}
- &group {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup}
- &job {apiVersion: batch.volcano.sh/v1alpha1, kind: Job}
- &one {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 32}, conditions: [{type: Ready, status: "True"}]}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
  data: {volcano-scheduler.conf: "actions: enqueue, allocate\ntiers: [{plugins: [{name: capacity, enableHierarchy: true}]}]"}
- {<<: *busy, metadata: {name: root}}
- {<<: *busy, metadata: {name: department}, spec: {parent: root, capability: {nvidia.com/gpu: 10}, guarantee: &three {resource: {nvidia.com/gpu: 3}}}}
- {<<: *busy, metadata: {name: x}, spec: {parent: department, capability: {nvidia.com/gpu: 8}, guarantee: *three}}
- {<<: *queue, metadata: {name: "y"}, spec: {parent: department, deserved: {nvidia.com/gpu: 2}}}
- {<<: *queue, metadata: {name: closed}, spec: {parent: root, capability: {nvidia.com/gpu: 4}}, status: {state: Closed}}
- {<<: *group, metadata: {name: holder, namespace: ml}, spec: &four {minMember: 1, queue: x, minResources: {nvidia.com/gpu: 4}}, status: {phase: Running}}
- {<<: *group, metadata: {name: let-in, namespace: ml}, spec: *four, status: {phase: Inqueue}}
- kind: Pod
  metadata: {name: holder, namespace: ml, annotations: {scheduling.k8s.io/group-name: holder}}
  spec: {schedulerName: volcano, nodeName: g, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}
- kind: Pod
  metadata: {name: let-in, namespace: ml, annotations: {scheduling.k8s.io/group-name: let-in}}
  spec: {schedulerName: volcano, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
- {<<: *job, metadata: {name: three, namespace: ml}, spec: {queue: "y", tasks: [{name: w, replicas: 3, template: *one}]}}
- {<<: *job, metadata: {name: eight, namespace: ml}, spec: {queue: "y", tasks: [{name: w, replicas: 8, template: *one}]}}
- {<<: *job, metadata: {name: closed, namespace: ml}, spec: {queue: closed, tasks: [{name: w, replicas: 1, template: *one}]}}
- {<<: *job, metadata: {name: on-parent, namespace: ml}, spec: {queue: department, tasks: [{name: w, replicas: 1, template: *one}]}}
