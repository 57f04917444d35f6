kind: List
about: >
  The ElasticQuotas of scheduler-plugins guarantee 4 + 3 and use 5 + 1, of which the status lacks a pod that is still starting. Koordinator's
  form a tree, in which a runtime binds only a quota that asks for more. Model-labelled from their sources.
expect:
- run: [queues]
  jq: '[.queues[] | [.system, .name, .parent, (.resources[] | [.guaranteed, .limit, .used, .borrowed, .available])]]'
  is:
  - [elastic-quota, a, null, [4, 6, 5, 1, 1]]
  - [elastic-quota, b, null, [3, 7, 1, 0, 1]]
  - [elastic-quota, content, department, [2, 10, 1, 0, 4]]
  - [elastic-quota, department, koordinator-root-quota, [6, 10, 6, 0, 4]]
  - [elastic-quota, hungry, department, [4, 8, 5, 1, 1]]
- {run: [queues, -n, listed], jq: "[.queues[].name]", is: [department, hungry]}
- run: [jobs]
  jq: '[.jobs[] | {(.name): [.queue, (if .cause == "queue" then .verdict else "passes" end)]}] | add'
  is:
    eight: [b, never]
    firm: [content, never]
    not-bound: [null, passes]
    one: [b, passes]
    over-runtime: [hungry, not-gpu]
    soft: [content, passes]
    starting: [b, passes]
    two: [b, not-gpu]
- {run: [why, b/pod/two], jq: '.jobs[0].summary | test("all ElasticQuotas uses 6 of its 7")', is: true}
shared:
- &plugins {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: ElasticQuota}
- &koordinator {apiVersion: scheduling.sigs.k8s.io/v1alpha1, kind: ElasticQuota}
- &below {quota.scheduling.koordinator.sh/parent: department}
- &one [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
- &two [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]
- &three [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 32}, conditions: [{type: Ready, status: "True"}]}}
- {<<: *plugins, metadata: {name: a, namespace: a}, spec: {min: {nvidia.com/gpu: 4}, max: {nvidia.com/gpu: 6}}, status: {used: {nvidia.com/gpu: 5}}}
- {<<: *plugins, metadata: {name: b, namespace: b}, spec: {min: {nvidia.com/gpu: 3}}}
- {<<: *plugins, metadata: {name: no-gpus, namespace: c}, spec: {min: {cpu: 3}}}
- {kind: Pod, metadata: {name: starting, namespace: b}, spec: {schedulerName: plugins, nodeName: g, containers: *one}, status: {phase: Pending}}
- {kind: Pod, metadata: {name: one, namespace: b}, spec: {schedulerName: plugins, containers: *one}}
- {kind: Pod, metadata: {name: two, namespace: b}, spec: {schedulerName: plugins, containers: *two}}
- {kind: Pod, metadata: {name: eight, namespace: b}, spec: {schedulerName: plugins, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
- kind: Pod
  metadata: {name: not-bound, namespace: b}
  spec: {containers: *two, nodeSelector: {zone: none}}
  status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: 0/1 nodes are available}]}
- <<: *koordinator
  metadata: {name: department, namespace: k, labels: {quota.scheduling.koordinator.sh/parent: koordinator-root-quota}}
  spec: {min: {nvidia.com/gpu: 6}, max: {nvidia.com/gpu: 10}}
  status: {used: {nvidia.com/gpu: 6}}
- <<: *koordinator
  metadata:
    name: hungry
    namespace: k
    labels: *below
    annotations:
      quota.scheduling.koordinator.sh/namespaces: '["listed"]'
      quota.scheduling.koordinator.sh/runtime: '{"nvidia.com/gpu": "6"}'
      quota.scheduling.koordinator.sh/request: '{"nvidia.com/gpu": "7"}'
  spec: {min: {nvidia.com/gpu: 4}, max: {nvidia.com/gpu: 8}}
  status: {used: {nvidia.com/gpu: 5}}
- <<: *koordinator
  metadata:
    name: content
    namespace: k
    labels: *below
    annotations:
      quota.scheduling.koordinator.sh/runtime: '{"nvidia.com/gpu": "1"}'
      quota.scheduling.koordinator.sh/request: '{"nvidia.com/gpu": "1"}'
  spec: {min: {nvidia.com/gpu: 2}, max: {nvidia.com/gpu: 12}}
  status: {used: {nvidia.com/gpu: 1}}
- {kind: Pod, metadata: {name: over-runtime, namespace: listed}, spec: {schedulerName: koord-scheduler, containers: *two}}
- kind: Pod
  metadata: {name: soft, namespace: ml, labels: {quota.scheduling.koordinator.sh/name: content}}
  spec: {schedulerName: koord-scheduler, containers: *three}
- kind: Pod
  metadata: {name: firm, namespace: ml, labels: {quota.scheduling.koordinator.sh/name: content, quota.scheduling.koordinator.sh/preemptible: "false"}}
  spec: {schedulerName: koord-scheduler, containers: *three}
