apiVersion: v1
kind: List
about: >-
  What kube-scheduler checks for any pod. Every node has 4 whole GPUs, 8 CPUs and 16 GiB. On busy-a,
  pods hold 1 and 2 GPUs, and one without GPUs 6.5 CPUs; on busy-b a pod holds 3 GPUs.
shapes:
- &size {nvidia.com/gpu: "4", cpu: "8", memory: 16Gi, pods: "10"}
- &pod {apiVersion: v1, kind: Pod}
- &one [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "1"}}}]
files:
  web.yaml: |
    {kind: Service, metadata: {name: web}}
    ---
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      template:
        spec:
          containers: [{name: c, resources: {requests: {cpu: 2500m}, limits: {nvidia.com/gpu: 1}}}]
  nightly.yaml: |
    kind: CronJob
    metadata: {name: nightly, namespace: small}
    spec:
      jobTemplate:
        spec:
          parallelism: 9
          completions: 2
          template: {spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
expect:
- {run: [], jq: .totals.nodeCount, is: 6}
# busy-a has 1.5 CPUs left, busy-b one GPU, and idle CPUs for three.
- run: [fit, -f, web.yaml]
  jq: "[.requested, .count, [.nodes[] | select(.count > 0) | .name, .count, .limit]]"
  is: [3, 4, [busy-b, 1, GPUs, idle, 3, cpu]]
  exit: 0
- {run: [fit, -f, nightly.yaml], jq: "[.requested, .count, ([.nodes[].count] | add)]", is: [2, 1, 6], exit: 3}
- {run: [fit, -f, nightly.yaml, -n, ml], jq: .count, is: 6, exit: 0}
- {run: [fit, --gpus, "2"], jq: "[.count, .strandedMiB, .specs[0].nodeNames]", is: [2, null, [idle]]}
- run: [why]
  jq: "[.pods[] | {(.name): \"\\(.verdict) \\(.cause)\"}] | add"
  is:
    by-affinity: fits late-scheduler
    by-name: not-gpu cordon
    cpus: not-gpu resource
    five: never too-large
    gated: not-gpu gate
    intolerant: not-gpu constraint
    large-init: not-gpu resource
    mig: never not-offered
    no-such-label: not-gpu constraint
    over-quota: fits late-scheduler
    pair: not-now fragmentation
    pod-level: not-gpu resource
    rdma: not-gpu resource
    tolerant: fits late-scheduler
    unchecked: unknown unchecked
    unready: not-gpu not-ready
- {run: [why, by-affinity], jq: "[.pods[0].nodes[] | select(.fits) | .name]", is: [busy-b, idle]}
- {run: [why, tolerant], jq: "[.pods[0].nodes[] | select(.fits) | .name]", is: [busy-a, busy-b, cordoned, idle, tainted]}
- {run: [why, cpus], jq: ".pods[0].nodes[0].reasons", is: ["it has 1.5 CPUs free, and the pod needs 2 CPUs"]}
# On busy-a two pods would have to go: one for its GPU, and one for its CPUs. Other pods wait for idle.
- run: [why, pair]
  jq: "[.pods[0].makeRoom[] | .name, .node, .fitsElsewhere, .newNode]"
  is: [three, busy-b, false, null]
- run: [why, unchecked]
  jq: .pods[0].notChecked
  is: ["the input holds no persistentvolumeclaims, so the pod's volumes were not checked"]
- {run: [why, over-quota], jq: ".pods[0].remarks | map(test(\"small/gpus\"))", is: [true]}
- {run: [why, plain], jq: ".pods[0].cause", is: no-gpu-request}
items:
- apiVersion: v1
  kind: Node
  metadata: {name: busy-a, labels: {pool: busy-a, busy: "yes", rank: "1"}}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: busy-b, labels: {pool: busy-b, busy: "yes", rank: "5"}}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: cordoned, labels: {pool: cordoned}}
  spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: idle, labels: {pool: idle}}
  spec: {taints: [{key: soft, effect: PreferNoSchedule}]}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: tainted, labels: {pool: tainted}}
  spec: {taints: [{key: team, value: vision, effect: NoSchedule}]}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata: {name: unready, labels: {pool: unready}}
  status: {capacity: *size, allocatable: *size, conditions: [{type: Ready, status: "False"}]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: gpus, namespace: small}
  spec: {hard: {requests.nvidia.com/gpu: "3"}}
  status: {hard: {requests.nvidia.com/gpu: "3"}, used: {requests.nvidia.com/gpu: "2"}}
- <<: *pod
  metadata: {name: one, namespace: ml}
  spec:
    nodeName: busy-a
    containers: *one
- <<: *pod
  metadata: {name: two, namespace: ml}
  spec:
    nodeName: busy-a
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "2"}}}]
- <<: *pod
  metadata: {name: cruncher, namespace: ml}
  spec:
    nodeName: busy-a
    containers: [{name: c, image: app, resources: {limits: {cpu: 6500m}}}]
- <<: *pod
  metadata: {name: three, namespace: ml, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: three, uid: three, controller: true}]}
  spec:
    nodeName: busy-b
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "3"}}}]
- <<: *pod
  metadata: {name: by-affinity, namespace: ml}
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions: [{key: rank, operator: Gt, values: ["2"]}, {key: busy, operator: Exists}]
          - matchExpressions: [{key: busy, operator: DoesNotExist}, {key: pool, operator: NotIn, values: [x]}]
    containers: *one
- <<: *pod
  metadata: {name: by-name, namespace: ml}
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields: [{key: metadata.name, operator: In, values: [cordoned]}]
    containers: *one
- <<: *pod
  metadata: {name: cpus, namespace: ml}
  spec:
    nodeSelector: {pool: busy-a}
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "1", cpu: "2"}}}]
- <<: *pod
  metadata: {name: five, namespace: ml}
  spec:
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "5"}}}]
- <<: *pod
  metadata: {name: gated, namespace: ml}
  spec:
    schedulingGates: [{name: example.com/queue}]
    containers: *one
- <<: *pod
  metadata: {name: intolerant, namespace: ml}
  spec:
    nodeSelector: {pool: tainted}
    tolerations: [{key: team, value: speech}]
    containers: *one
- <<: *pod
  metadata: {name: large-init, namespace: ml}
  spec:
    initContainers: [{name: i, image: app, resources: {limits: {memory: 17Gi}}}]
    containers: *one
- <<: *pod
  metadata: {name: mig, namespace: ml}
  spec:
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/mig-1g.5gb: "1"}}}]
- <<: *pod
  metadata: {name: no-such-label, namespace: ml}
  spec:
    nodeSelector: {pool: none}
    containers: *one
- <<: *pod
  metadata: {name: over-quota, namespace: small}
  spec:
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "2"}}}]
- <<: *pod
  metadata: {name: pair, namespace: ml}
  spec:
    nodeSelector: {busy: "yes"}
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "2", cpu: "2"}}}]
- <<: *pod
  metadata: {name: plain, namespace: ml}
  spec:
    containers: [{name: c, image: app, resources: {limits: {cpu: "99"}}}]
- <<: *pod
  metadata: {name: pod-level, namespace: ml}
  spec:
    resources: {requests: {cpu: "9"}}
    containers: *one
- <<: *pod
  metadata: {name: rdma, namespace: ml}
  spec:
    containers: [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "1", example.com/rdma: "1"}}}]
- <<: *pod
  metadata: {name: tolerant, namespace: ml}
  spec:
    tolerations: [{key: team, value: vision, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists}]
    containers: *one
- <<: *pod
  metadata: {name: unchecked, namespace: ml}
  spec:
    volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
    containers: *one
- <<: *pod
  metadata: {name: unready, namespace: ml}
  spec:
    nodeSelector: {pool: unready}
    containers: *one
