kind: List
about: >
  Where a manifest's jobs would stand. Kueue's queue team has 2 of the flavor a and 4 of b, whose node has room for 3; strict has a
  Workload of priority 10 in line. Volcano's queue has 3 left, KAI's a quota of 2 and a limit of 4, and the ElasticQuota 3. What one
  workload of a file takes, the next lacks. Model-labelled from the systems' sources.
expect:
- {run: [fit, -f, first-flavor.yaml], exit: 0, jq: &answer "[.fits, [.workloads[].placed]]", is: [true, [2]]}
- {run: [fit, -f, second-flavor.yaml], exit: 0, jq: *answer, is: [true, [3]]}
- {run: [fit, -f, quota-is-not-room.yaml], exit: 3, jq: *answer, is: [false, [3]]}
- {run: [fit, -f, one-flavor-each.yaml], exit: 3, jq: *answer, is: [false, [0]]}
- {run: [fit, -f, pod-by-pod.yaml], jq: "[.fits, .workloads[0].requested]", is: [null, 5]}
- {run: [fit, -f, one-after-another.yaml], exit: 3, jq: *answer, is: [false, [2, 3, 0]]}
- {run: [fit, -f, behind.yaml], exit: 3, jq: *answer, is: [false, [0]]}
- {run: [fit, -f, ahead.yaml], exit: 0, jq: *answer, is: [true, [1]]}
- {run: [fit, -f, checked.yaml], jq: "[.fits, .workloads[0].requested]", is: [null, 1]}
- {run: [fit, -f, no-such-queue.yaml], exit: 3, jq: *answer, is: [false, [0]]}
- {run: [fit, -f, default-queue.yaml], exit: 3, jq: *answer, is: [false, [0]]}
- {run: [fit, -f, volcano.yaml], exit: 3, jq: *answer, is: [false, [2, 0]]}
- {run: [fit, -f, kai.yaml], exit: 3, jq: *answer, is: [false, [2, 0, 2]]}
- {run: [fit, -f, elastic.yaml], exit: 3, jq: *answer, is: [false, [3, 0]]}
files:
  first-flavor.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 2, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  second-flavor.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 3, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  quota-is-not-room.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 4, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  one-flavor-each.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 5, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  pod-by-pod.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: d, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {replicas: 5, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  one-after-another.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: a, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 2, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: b, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 3, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: c, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    spec: {parallelism: 2, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  behind.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: strict}}
    spec: {parallelism: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  ahead.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: strict}}
    spec: {parallelism: 1, template: {spec: {priorityClassName: high, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  checked.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: checked}}
    spec: {parallelism: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  no-such-queue.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: typo}}
    spec: {parallelism: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  default-queue.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, namespace: defaulted}
    spec: {parallelism: 5, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  volcano.yaml: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: a, namespace: ml}
    spec: {queue: v, tasks: [{name: w, replicas: 2, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}]}
    ---
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: b, namespace: ml}
    spec: {queue: v, tasks: [{name: w, replicas: 2, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}]}
  kai.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a, namespace: ml, labels: {kai.scheduler/queue: k}}
    spec: {replicas: 2, template: {spec: {schedulerName: kai-scheduler, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: b, namespace: ml, labels: {kai.scheduler/queue: k}}
    spec: {replicas: 1, template: {spec: {schedulerName: kai-scheduler, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: c, namespace: ml, labels: {kai.scheduler/queue: k}}
    spec: {parallelism: 2, template: {spec: {schedulerName: kai-scheduler, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  elastic.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: a, namespace: elastic}
    spec: {parallelism: 3, template: {spec: {schedulerName: plugins, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: b, namespace: elastic}
    spec: {parallelism: 1, template: {spec: {schedulerName: plugins, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
shared:
- &queue {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
- &local {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue}
- &flavor {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor}
- &a {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 2}]}
- &b {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}
- &spec {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [*a, *b]}]}
- &ready [{type: Ready, status: "True"}]
items:
- {kind: Node, metadata: {name: a, labels: {pool: a}}, status: {capacity: {nvidia.com/gpu: 8}, conditions: *ready}}
- kind: Node
  metadata: {name: b, labels: {pool: b}}
  spec: {taints: [{key: dedicated, effect: NoSchedule}]}
  status: {capacity: {nvidia.com/gpu: 3}, conditions: *ready}
- {kind: Pod, metadata: {name: idle, namespace: ml}, spec: {nodeName: a, containers: [{name: main}]}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 11}
- {<<: *flavor, metadata: {name: a}, spec: {nodeLabels: {pool: a}}}
- {<<: *flavor, metadata: {name: b}, spec: {nodeLabels: {pool: b}, tolerations: [{key: dedicated, operator: Exists}]}}
- {<<: *queue, metadata: {name: team}, spec: *spec}
- {<<: *queue, metadata: {name: strict}, spec: {<<: *spec, queueingStrategy: StrictFIFO}}
- {<<: *queue, metadata: {name: checked}, spec: {<<: *spec, admissionChecksStrategy: {admissionChecks: [{name: budget}]}}}
- {<<: *local, metadata: {name: team, namespace: ml}, spec: {clusterQueue: team}}
- {<<: *local, metadata: {name: strict, namespace: ml}, spec: {clusterQueue: strict}}
- {<<: *local, metadata: {name: checked, namespace: ml}, spec: {clusterQueue: checked}}
- {<<: *local, metadata: {name: default, namespace: defaulted}, spec: {clusterQueue: team}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: head, namespace: ml}
  spec: {queueName: strict, priority: 10, podSets: [{name: main, count: 9, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}]}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: v}, spec: {capability: {nvidia.com/gpu: 3}}}
- {apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: k}, spec: {resources: {gpu: {quota: 2, limit: 4}}}}
- {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: ElasticQuota, metadata: {name: e, namespace: elastic}, spec: {min: {nvidia.com/gpu: 3}}}
