apiVersion: v1
kind: List
about: >-
  Several workloads in one manifest. Nodes a and b have 4 free GPUs and 16 CPUs each; c has only CPUs. Namespace tight has a
  quota of 3 GPUs.
filters:
- &answer '[.fits, .requested, .count]'
- &rows '[.workloads[] | [.namespace, .name, .requested, .placed, .fits]]'
expect:
# Wherever the 2 + 1 + 1 go, one node keeps 2 for the pod of 2.
- {run: [fit, -f, helm.yaml], jq: *answer, is: [true, 3, 3], exit: 0}
- {run: [fit, -f, helm.yaml, -n, lab], jq: *rows, is: [[ml, big, 1, 1, true], [lab, small, 2, 2, true]]}
- {run: [fit, -f, helm.yaml], jq: '[.passedOver, .nodes]', is: [[Deployment web, Pod smoke], []]}
# The two small pods may go to a node each, and then neither has 4.
- {run: [fit, -f, order.yaml], jq: *answer, is: [null, 3, 3], exit: 3}
- {run: [fit, -f, order.yaml], jq: '[.workloads[] | [.fits, (.reason // "" | test("order"))]]', is: [[true, false], [null, true]]}
# 3 + 3 + 2 is 8, but no node has 2 left beside 3.
- {run: [fit, -f, pieces.yaml], jq: *answer, is: [false, 3, 2], exit: 3}
# Each would pass the quota alone.
- {run: [fit, -f, same.yaml, -n, tight], jq: *answer, is: [false, 4, 3], exit: 3}
- {run: [fit, -f, same.yaml, -n, ml], jq: *answer, is: [true, 4, 8], exit: 0}
- {run: [fit, -f, quota.yaml, -n, tight], jq: '[.fits, .count, (.workloads[1].reason | test("quota tight/gpus"))]', is: [false, 2, true]}
- {run: [fit, -f, quota.yaml, -n, ml], jq: *answer, is: [true, 3, 3]}
# On node a alone, 2 + 1 + 1 fill it.
- {run: [fit, -f, quota.yaml, -l, name=a], jq: *answer, is: [true, 3, 3]}
- {run: [fit, -f, order.yaml, -l, name=a], jq: '[.fits, .count]', is: [false, 2]}
# The hook has given its 8 GPUs back before the Deployment comes.
- {run: [fit, -f, hook.yaml], jq: *answer, is: [true, 5, 5], exit: 0}
- {run: [fit, -f, none.yaml], jq: '[.fits, .requested, .workloads, .passedOver]', is: [true, 0, [], [Deployment web]], exit: 0}
- {run: [fit, -f, service.yaml], jq: *answer, is: [true, 0, 0], exit: 0}
- {run: [fit, -f, typo.yaml], jq: '[.fits, .nodes[0].reasons]', is: [false, ["it offers no nvidia.com/gpus, but nvidia.com/gpu"]], exit: 3}
- {run: [fit, -f, stranger.yaml], jq: '[.fits, .requested, .workloads[0].kind]', is: [null, null, Rollout], exit: 3}
# The pod has to be on the node of a cache that comes with it, and that selects node a.
- {run: [fit, -f, near.yaml], jq: '[.fits, .requested, .passedOver]', is: [true, 1, []], exit: 0}
# The class comes with the chart.
- {run: [fit, -f, class.yaml], jq: *answer, is: [true, 2, 2], exit: 0}
- {run: [fit, -f, daemon.yaml], jq: *answer, is: [true, 2, 2], exit: 0}
- {run: [fit, -f, everywhere.yaml], jq: '[.fits, .requested, .count, (.workloads[0].reason | test("on c, it has no GPUs"))]', is: [false, 3, 2, true]}
files:
  helm.yaml: |
    ---
    # Source: chart/templates/empty.yaml
    ---
    # Source: chart/templates/service.yaml
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
    ---

    ---
    apiVersion: v1
    kind: List
    items:
    - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 900, template: {spec: {containers: [{name: c}]}}}}
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: big, namespace: ml}
      spec: {template: {spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 2}}}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: small}
    spec: {parallelism: 2, template: {spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: smoke, annotations: {helm.sh/hook: test}}
    spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 8}}}]}
  order.yaml: |
    items:
    - {kind: Deployment, metadata: {name: small}, spec: {replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
    - {kind: Pod, metadata: {name: big}, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}
  pieces.yaml: |
    items:
    - {kind: Deployment, metadata: {name: threes}, spec: {replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 3}}}]}}}}
    - {kind: Pod, metadata: {name: two}, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}
  same.yaml: |
    items:
    - {kind: Deployment, metadata: {name: x}, spec: {replicas: 2, template: {spec: {containers: [{name: x, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
    - {kind: Deployment, metadata: {name: z}, spec: {replicas: 2, template: {spec: {containers: [{name: z, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
  quota.yaml: |
    items:
    - {kind: Deployment, metadata: {name: ones}, spec: {replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
    - {kind: Pod, metadata: {name: two}, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}
  hook.yaml: |
    items:
    - kind: Job
      metadata: {name: convert, annotations: {helm.sh/hook: "pre-install, pre-upgrade"}}
      spec: {parallelism: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
    - {kind: Deployment, metadata: {name: serve}, spec: {replicas: 3, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}}
  none.yaml: |
    {kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{resources: {limits: {cpu: 900}}}]}}}}
  service.yaml: |
    {kind: Service, metadata: {name: web}}
  typo.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {containers: [{resources: {limits: {nvidia.com/gpus: 1}}}]}}
  stranger.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: canary}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  near.yaml: |
    items:
    - {kind: Pod, metadata: {name: cache, labels: {app: cache}}, spec: {nodeSelector: {name: a}, containers: [{name: c}]}}
    - kind: Pod
      metadata: {name: model}
      spec:
        containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]
        affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {matchLabels: {app: cache}}}]}}
  class.yaml: |
    items:
    - {kind: Pod, metadata: {name: one}, spec: {priorityClassName: own, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}
    - {kind: Pod, metadata: {name: two}, spec: {priorityClassName: own, containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}
    - {kind: PriorityClass, metadata: {name: own}, value: 10}
  daemon.yaml: |
    kind: DaemonSet
    metadata: {name: burn}
    spec: {template: {spec: {nodeSelector: {pool: gpu}, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  everywhere.yaml: |
    {kind: DaemonSet, metadata: {name: burn}, spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
items:
- kind: Node
  metadata: {name: a, labels: {name: a, pool: gpu}}
  status: &four {capacity: {cpu: 16, pods: 110, nvidia.com/gpu: 4}, conditions: &ready [{type: Ready, status: "True"}]}
- {kind: Node, metadata: {name: b, labels: {name: b, pool: gpu}}, status: *four}
- {kind: Node, metadata: {name: c, labels: {name: c}}, status: {capacity: {cpu: 16, pods: 110}, conditions: *ready}}
- {kind: Pod, metadata: {name: agent, namespace: ops}, spec: {nodeName: c, containers: [{name: c}]}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: tight}
  status: {hard: {requests.nvidia.com/gpu: 3}, used: {requests.nvidia.com/gpu: 0}}
