kind: List
about: >
  A KAI queue has a quota of 4 and a limit of 6, and 3.5 are allocated, 3 of them for work that cannot be preempted. Its parent's limit of 8
  leaves 2.25. A queue that states no limit of CPU allows none. Model-labelled from KAI's source.
expect:
- run: [queues]
  jq: '[.queues[] | [.name, .parent, .waitingJobs, (.resources[] | [.guaranteed, .limit, .used, .borrowed, .available])]]'
  is:
  - [a, org, 7, [4, 6, 3.5, 0, 2.25]]
  - [b, org, 1, [2, 8, 2.25, 0.25, 2.25]]
  - [org, null, 8, [null, 8, 5.75, 0, 2.25]]
  - [orphan, gone, 1, [1, 1, 0, 0, 0]]
- run: [jobs]
  jq: '[.jobs[] | {(.name): (if .cause == "queue" then .verdict else "passes" end)}] | add'
  is:
    build-2: not-gpu
    build-5: never
    cpu: never
    fractions: not-gpu
    in-mib: not-gpu
    labelled-2: passes
    orphan: not-gpu
    train-2: passes
    train-3: not-gpu
- {run: [why, ml/pod/fractions], jq: '.jobs[0].summary | test("needs 2.4 GPUs, and queue org uses 5.75 of its 8")', is: true}
shared:
- &queue {apiVersion: scheduling.run.ai/v2, kind: Queue}
- &free {quota: -1, limit: -1}
- &in-a {namespace: ml, labels: {kai.scheduler/queue: a}}
- &train {schedulerName: kai-scheduler, priorityClassName: train}
- &build {schedulerName: kai-scheduler, priorityClassName: build}
- &two [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]
items:
- kind: Node
  metadata: {name: g, labels: {nvidia.com/gpu.memory: "16000"}}
  status: {capacity: {nvidia.com/gpu: 16}, conditions: [{type: Ready, status: "True"}]}
- <<: *queue
  metadata: {name: org}
  spec: {resources: {gpu: {quota: -1, limit: 8}, cpu: *free, memory: *free}}
  status: {allocated: {nvidia.com/gpu: 5750m}, allocatedNonPreemptible: {nvidia.com/gpu: "3"}}
- <<: *queue
  metadata: {name: a}
  spec: {parentQueue: org, resources: {gpu: {quota: 4, limit: 6}, cpu: *free, memory: *free}}
  status: {allocated: {nvidia.com/gpu: 3500m}, allocatedNonPreemptible: {nvidia.com/gpu: "3"}}
- {<<: *queue, metadata: {name: b}, spec: {parentQueue: org, resources: {gpu: {quota: 2, limit: -1}}}, status: {allocated: {nvidia.com/gpu: 2250m}}}
- {<<: *queue, metadata: {name: orphan}, spec: {parentQueue: gone, resources: {gpu: {quota: 1, limit: 1}}}}
- {kind: Pod, metadata: {<<: *in-a, name: build-2}, spec: {<<: *build, containers: *two}}
- {kind: Pod, metadata: {<<: *in-a, name: build-5}, spec: {<<: *build, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 5}}}]}}
- {kind: Pod, metadata: {<<: *in-a, name: train-2}, spec: {<<: *train, containers: *two}}
- {kind: Pod, metadata: {<<: *in-a, name: train-3}, spec: {<<: *train, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
- kind: Pod
  metadata: {name: labelled-2, namespace: ml, labels: {kai.scheduler/queue: a, kai.scheduler/preemptibility: preemptible}}
  spec: {<<: *build, containers: *two}
- kind: Pod
  metadata: {<<: *in-a, name: fractions, annotations: {gpu-fraction: "0.8", gpu-fraction-num-devices: "3"}}
  spec: {<<: *train, containers: [{name: main}]}
- {kind: Pod, metadata: {<<: *in-a, name: in-mib, annotations: {gpu-memory: "8000", pod-group-name: pg}}, spec: {<<: *train, containers: [{name: main}]}}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {name: pg, namespace: ml}
  spec: {minMember: 1, queue: a}
  status: {schedulingConditions: [{reasons: [{reason: OverLimit}]}]}
- kind: Pod
  metadata: {name: cpu, namespace: ml, labels: {kai.scheduler/queue: b}}
  spec: {<<: *train, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 1}}}]}
- kind: Pod
  metadata: {name: orphan, namespace: ml, labels: {kai.scheduler/queue: orphan}}
  spec: {<<: *train, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
