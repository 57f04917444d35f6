# Gangs that something keeps off for now, and that are not too large for good. Nodes a and b have 8 free GPUs each, b is short of
# disk, and the GPUs of "down" are not up. A pod that others want to be near runs on a.
kind: List
items:
- kind: Node
  metadata: {name: a, labels: {zone: z}}
  status: &eight {capacity: {cpu: 64, nvidia.com/gpu: 8}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: b, labels: {zone: z}}
  spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}
  status: *eight
- {kind: Node, metadata: {name: down, labels: {nvidia.com/gpu.present: "true"}}, status: {capacity: {cpu: 64}, conditions: *ready}}
- {kind: Pod, metadata: {name: cache, namespace: ml, labels: {app: cache}}, spec: {nodeName: a, containers: [{name: main}]}}
- {kind: PersistentVolumeClaim, metadata: {name: another, namespace: ml}}

- &job
  apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata: {name: tainted, namespace: ml}
  spec:
    pytorchReplicaSpecs:
      Worker: {replicas: 2, template: {spec: &pod {schedulerName: volcano, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}}
- {<<: *job, metadata: {name: three, namespace: ml}, spec: {pytorchReplicaSpecs: {Worker: {replicas: 3, template: {spec: *pod}}}}}
- {<<: *job, metadata: {name: four, namespace: ml}, spec: {pytorchReplicaSpecs: {Worker: {replicas: 4, template: {spec: *pod}}}}}
- <<: *job
  metadata: {name: no-claim, namespace: ml}
  spec:
    pytorchReplicaSpecs:
      Worker: {replicas: 2, template: {spec: {<<: *pod, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}
- <<: *job
  metadata: {name: near, namespace: ml}
  spec:
    pytorchReplicaSpecs:
      Worker:
        replicas: 2
        template:
          spec:
            <<: *pod
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: cache}}}]
- <<: *job
  metadata: {name: typo, namespace: ml}
  spec: {pytorchReplicaSpecs: {Worker: {replicas: 2, template: {spec: {<<: *pod, nodeSelector: {zone: y}}}}}}

# Members that have succeeded do not count for scheduler-plugins.
- {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: wave, namespace: ml}, spec: {minMember: 2}, status: {succeeded: 2}}
- kind: Pod
  metadata: &wave {name: wave-2, namespace: ml, labels: {scheduling.x-k8s.io/pod-group: wave}, ownerReferences: [{kind: Sweep, name: wave}]}
  spec: &plugins {<<: *pod, schedulerName: scheduler-plugins-scheduler}
- {kind: Pod, metadata: {<<: *wave, name: wave-3}, spec: *plugins}
- {kind: Pod, metadata: {<<: *wave, name: wave-log}, spec: {schedulerName: scheduler-plugins-scheduler, nodeSelector: {zone: y}, containers: [{name: main}]}}

- {kind: Pod, metadata: {name: native, namespace: ml}, spec: {<<: *pod, schedulerName: default-scheduler, schedulingGroup: {podGroupName: g}}}
expect:
- run: [jobs]
  jq: '[.jobs[] | [.name, .verdict, .cause]]'
  is:
  - [four, never, gang]
  - [native, unknown, unchecked]
  - [near, not-now, gang]
  - [no-claim, not-gpu, volume]
  - [tainted, not-now, gang]
  - [three, not-now, gang]
  - [typo, not-gpu, constraint]
  - [wave, not-now, gang]
- {run: [why, ml/wave-log], jq: '[.pods[] | [.verdict, .cause]]', is: [[not-now, gang]]}
