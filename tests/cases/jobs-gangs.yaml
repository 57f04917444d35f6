# Nodes of 4 GPUs: a and b are empty, c is cordoned and empty, d has 3 free, and e is full. Only a and b are in the pool "x".
kind: List
items:
- kind: Node
  metadata: {name: a, labels: {pool: x}}
  status: &four {capacity: {nvidia.com/gpu: 4}, conditions: [{type: Ready, status: "True"}]}
- {kind: Node, metadata: {name: b, labels: {pool: x}}, status: *four}
- {kind: Node, metadata: {name: c}, spec: {unschedulable: true}, status: *four}
- {kind: Node, metadata: {name: d}, status: *four}
- {kind: Node, metadata: {name: e}, status: *four}

# A gang of three has one pod on d and one on e. Its third is held to e.
- &group {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: half, namespace: ml}, spec: {minMember: 3}}
- kind: Pod
  metadata: &half {name: half-0, namespace: ml, labels: {scheduling.x-k8s.io/pod-group: half}, ownerReferences: [{kind: Train, name: half}]}
  spec: {nodeName: d, containers: &g1 [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- kind: Pod
  metadata: {<<: *half, name: half-1}
  spec: {nodeName: e, containers: &g4 [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
- kind: Pod
  metadata: {<<: *half, name: half-2}
  spec:
    containers: *g1
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [e]}]}]

# Five pods of 4 need the cordoned node too, which is expected back. Six never fit.
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata: {name: five, namespace: ml}
  spec: {pytorchReplicaSpecs: {Worker: {replicas: 5, template: &five {metadata: {labels: {scheduling.x-k8s.io/pod-group: five}}, spec: {containers: *g4}}}}}
- {<<: *group, metadata: {name: five, namespace: ml}, spec: {minMember: 5}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: six, namespace: ml}
  spec: {suspend: true, parallelism: 6, template: {metadata: {labels: {scheduling.x-k8s.io/pod-group: six}}, spec: {containers: *g4}}}
- {<<: *group, metadata: {name: six, namespace: ml}, spec: {minMember: 6}}

# In the pool's 8 GPUs, 3 + 3 + 2 is no more than their sum and never fits. 2 + 2 + 3 + 1 does.
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata: {name: awkward, namespace: ml}
  spec:
    tfReplicaSpecs:
      Worker:
        replicas: 2
        template:
          metadata: &awkward {labels: {scheduling.x-k8s.io/pod-group: awkward}}
          spec: {nodeSelector: &x {pool: x}, containers: &g3 [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}
      PS: {template: {metadata: *awkward, spec: {nodeSelector: *x, containers: &g2 [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}}
- {<<: *group, metadata: {name: awkward, namespace: ml}, spec: {minMember: 3}}
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata: {name: snug, namespace: ml}
  spec:
    tfReplicaSpecs:
      Worker: {replicas: 2, template: {metadata: &snug {labels: {scheduling.x-k8s.io/pod-group: snug}}, spec: {nodeSelector: *x, containers: *g2}}}
      Chief: {template: {metadata: *snug, spec: {nodeSelector: *x, containers: *g3}}}
      PS: {template: {metadata: *snug, spec: {nodeSelector: *x, containers: *g1}}}
- {<<: *group, metadata: {name: snug, namespace: ml}, spec: {minMember: 4}}

# The workers have to be near their own head, which needs no GPU.
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata: {name: near, namespace: ml}
  spec:
    tfReplicaSpecs:
      Chief: {template: {metadata: {labels: {scheduling.x-k8s.io/pod-group: near, role: head}}, spec: {nodeSelector: *x, containers: [{name: main}]}}}
      Worker:
        replicas: 2
        template:
          metadata: {labels: {scheduling.x-k8s.io/pod-group: near}}
          spec:
            containers: *g4
            affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: pool, labelSelector: {matchLabels: {role: head}}}]}}
- {<<: *group, metadata: {name: near, namespace: ml}, spec: {minMember: 3}}

# Koordinator's gang needs no object. Each bare pod is a job, and two of the three find a node.
- kind: Pod
  metadata: &bare {name: bare-0, namespace: ml, annotations: {gang.scheduling.koordinator.sh/name: bare, gang.scheduling.koordinator.sh/min-available: "3"}}
  spec: &koordinated {schedulerName: koord-scheduler, containers: *g4}
- {kind: Pod, metadata: {<<: *bare, name: bare-1}, spec: *koordinated}
- {kind: Pod, metadata: {<<: *bare, name: bare-2}, spec: *koordinated}

# Two of three pods are enough for this gang, and they fit.
- {<<: *group, metadata: {name: elastic, namespace: ml}, spec: {minMember: 2}}
- kind: Pod
  metadata: &elastic {name: elastic-0, namespace: ml, labels: {scheduling.x-k8s.io/pod-group: elastic}, ownerReferences: [{kind: Train, name: elastic}]}
  spec: &plugins {schedulerName: scheduler-plugins-scheduler, containers: *g4}
- {kind: Pod, metadata: {<<: *elastic, name: elastic-1}, spec: *plugins}
- {kind: Pod, metadata: {<<: *elastic, name: elastic-2}, spec: *plugins}

- {kind: Pod, metadata: {name: typo, namespace: ml, labels: {scheduling.x-k8s.io/pod-group: nosuch}}, spec: *plugins}
- {<<: *group, metadata: {name: malformed, namespace: ml}, spec: {minMember: two}}
- {kind: Pod, metadata: {name: malformed, namespace: ml, labels: {scheduling.x-k8s.io/pod-group: malformed}}, spec: *plugins}
expect:
- run: [why]
  jq: '[.jobs[] | [.name, .verdict, .cause, .placeablePods]]'
  is:
  - [awkward, never, gang, 2]
  - [bare-0, not-now, gang, 1]
  - [bare-1, not-now, gang, 1]
  - [bare-2, not-now, gang, 1]
  - [elastic, fits, unexplained, 2]
  - [five, not-now, gang, 2]
  - [half, not-now, full, 0]
  - [malformed, unknown, unchecked, 1]
  - [near, fits, unexplained, 3]
  - [six, never, gang, 2]
  - [snug, fits, unexplained, 4]
  - [typo, not-gpu, gang, 1]
- {run: [why, ml/bare-1], jq: '[.pods[] | .cause, (.summary | test("2 of 3 pods would fit")), .makeRoom]', is: [gang, true, []]}
- {run: [why, ml/malformed], jq: '[.pods[].verdict, (.warnings | any(test("PodGroup ml/malformed")))]', is: [unknown, true]}
- {run: [why, job/six], jq: '.jobs[0].reason', is: 5 of 6 pods would fit}
- run: [check]
  exit: 0
  jq: '[.findings[] | [.code, (.message | split(" ")[0])]]'
  is: [[job-never-starts, ml/job/six], [job-never-starts, ml/tfjob/awkward], [gang-half-placed, "ml/train/half:"]]
- {run: [check, -n, other], jq: '[.kind, .findings]', is: [Findings, []]}
