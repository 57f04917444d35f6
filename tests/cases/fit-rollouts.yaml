apiVersion: v1
kind: List
about: >-
  Workloads that run already, each on nodes of its own pool. Pool full has 4 GPUs, all held by Deployment api. Pool spare has 3,
  and api holds 2. Pool short has 2, held by 2 of api's 4 pods; the others wait. Pool apart has two nodes of 2, with one pod of
  api on each. Pool quota has 4, and api holds the 2 that its quota allows. Pool set has 3, held by StatefulSet db, whose
  volumes are on its node. Pool job has 2, held by Job train. Pool busy has 1, held by api, and a pod of
  another team waits for it. Each pool's pods are in the namespace of its name.
filters:
- &answer '[.fits, .workloads[0].requested, .workloads[0].placed]'
expect:
# With no replicas stated, the 4 stay. 25 % of 4 is 1, so one old pod leaves first.
- {run: [fit, -f, defaults.yaml], jq: *answer, is: [true, 4, 4]}
# 25 % of 3 is 0, but the fourth pod leaves at once.
- {run: [fit, -f, defaults.yaml, --replicas, "3"], jq: *answer, is: [true, 3, 3]}
- {run: [fit, -f, defaults.yaml, --replicas, "5"], jq: *answer, is: [false, 5, 4]}
# 24 % of 4 rounds down to 0, and 10 % up to 1.
- {run: [fit, -f, rounded.yaml], jq: *answer, is: [false, 4, 0]}
# If both round to 0, one may be unavailable.
- {run: [fit, -f, fenced.yaml], jq: *answer, is: [true, 4, 4]}
- {run: [fit, -f, invalid.yaml], jq: *answer, is: [false, 4, 0]}
# Two old pods leave for the scaling, and a third for the first new pod. That frees 1 GPU, and 2 are needed.
- {run: [fit, -f, larger.yaml], jq: *answer, is: [false, 2, 1]}
- {run: [fit, -f, recreate.yaml], jq: *answer, is: [true, 2, 2]}
- {run: [fit, -f, paused.yaml], jq: *answer, is: [true, 4, 4]}
- {run: [fit, -f, surge.yaml], jq: *answer, is: [true, 2, 2]}
# The old revision is scaled up first, and its third pod is the first to leave. That frees no GPU for the second new pod.
- {run: [fit, -f, surge.yaml, --replicas, "3"], jq: *answer, is: [false, 3, 1]}
# The two that wait leave for the scaling, and then one that runs.
- {run: [fit, -f, pending.yaml], jq: *answer, is: [true, 2, 2]}
- {run: [fit, -f, pending-surge.yaml], jq: *answer, is: [false, 2, 0]}
# Both nodes have a free GPU, and an old pod that the new one must avoid.
- {run: [fit, -f, repelled.yaml], jq: *answer, is: [false, 2, 0]}
- {run: [fit, -f, in-turn.yaml], jq: *answer, is: [true, 2, 2]}
# The quota refuses the surge pod.
- {run: [fit, -f, quota.yaml], jq: *answer, is: [false, 2, 0]}
- {run: [fit, -f, quota-turn.yaml], jq: *answer, is: [true, 2, 2]}
# Each replica mounts its old claim; the class would give no new one.
- {run: [fit, -f, set.yaml], jq: *answer, is: [true, 3, 3]}
# db-1 and db-2 go, and then db-0 is replaced.
- {run: [fit, -f, set-larger.yaml], jq: *answer, is: [true, 1, 1]}
# db-2 goes, db-1 takes 2 GPUs, and db-0 keeps its 1.
- {run: [fit, -f, partition.yaml], jq: *answer, is: [true, 2, 2]}
- {run: [fit, -f, no-partition.yaml], jq: *answer, is: [false, 2, 1]}
- {run: [fit, -f, on-delete.yaml], jq: *answer, is: [true, 3, 3]}
# A Job that runs stays as it is, or is replaced if it asks for something else. Another has to wait.
- {run: [fit, -f, job.yaml], jq: '.workloads[0].rollout', is: old pods stay}
- {run: [fit, -f, halves.yaml], jq: '[.fits, .count, .workloads[0].rollout]', is: [true, 2, old pods leave first]}
- {run: [fit, -f, job.yaml], jq: *answer, is: [true, 1, 1]}
- {run: [fit, -f, other-job.yaml], jq: *answer, is: [false, 1, 0]}
# Its selector matches the pods of api, which are not its own.
- {run: [fit, -f, namesake.yaml], jq: *answer, is: [false, 1, 0]}
# The cluster has this very template, so nothing rolls; a third replica finds no node.
# A snapshot has no images, so it cannot tell, and says so.
- {run: [fit, -f, unchanged.yaml], jq: *answer, is: [true, 2, 2], fromSnapshot: [false, 2, 0]}
- {run: [fit, -f, unchanged.yaml], jq: 'any(.notChecked[]; test("is unchanged"))', is: false, fromSnapshot: true}
- {run: [fit, -f, unchanged.yaml, --replicas, "3"], jq: *answer, is: [false, 3, 2]}
# The GPU that the old pod gives up may go to a pod that waits, unless that one has a lower priority.
- {run: [fit, -f, contested.yaml], jq: '[.fits, any(.remarks[]; startswith("lab/waits waits"))]', is: [null, true]}
- {run: [fit, -f, urgent.yaml], jq: *answer, is: [true, 1, 1]}
files:
  halves.yaml: |
    kind: Job
    metadata: {name: train, namespace: job}
    spec: {parallelism: 2, template: {spec: {nodeSelector: {pool: job}, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  contested.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: busy}
    spec:
      strategy: {type: Recreate}
      template: {spec: {nodeSelector: {pool: busy}, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}
  urgent.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: busy}
    spec:
      strategy: {type: Recreate}
      template: {spec: {priorityClassName: high, nodeSelector: {pool: busy}, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}
    ---
    {kind: PriorityClass, metadata: {name: high}, value: 10}
  defaults.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  rounded.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 4
      strategy: {rollingUpdate: {maxSurge: 10%, maxUnavailable: 24%}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  fenced.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 4
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  invalid.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 4
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  larger.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  recreate.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 2
      strategy: {type: Recreate}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  paused.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: full}
    spec:
      replicas: 4
      paused: true
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  surge.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: spare}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: spare}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  pending.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: short}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: short}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  pending-surge.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: short}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: short}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  repelled.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: apart}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: apart}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {matchLabels: {app: api}}}]
  in-turn.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: apart}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: apart}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {matchLabels: {app: api}}}]
  quota.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: quota}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: quota}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  quota-turn.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: quota}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: quota}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  set.yaml: |
    kind: StatefulSet
    metadata: {name: db, namespace: set}
    spec:
      replicas: 3
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gone}}]
      template:
        metadata: {labels: {app: db}}
        spec:
          nodeSelector: {pool: set}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  set-larger.yaml: |
    kind: StatefulSet
    metadata: {name: db, namespace: set}
    spec:
      replicas: 1
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gone}}]
      template:
        metadata: {labels: {app: db}}
        spec:
          nodeSelector: {pool: set}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 3}}}]
  partition.yaml: |
    kind: StatefulSet
    metadata: {name: db, namespace: set}
    spec:
      replicas: 2
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gone}}]
      updateStrategy: {rollingUpdate: {partition: 1}}
      template:
        metadata: {labels: {app: db}}
        spec:
          nodeSelector: {pool: set}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  no-partition.yaml: |
    kind: StatefulSet
    metadata: {name: db, namespace: set}
    spec:
      replicas: 2
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gone}}]
      template:
        metadata: {labels: {app: db}}
        spec:
          nodeSelector: {pool: set}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  on-delete.yaml: |
    kind: StatefulSet
    metadata: {name: db, namespace: set}
    spec:
      replicas: 3
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gone}}]
      updateStrategy: {type: OnDelete}
      template:
        metadata: {labels: {app: db}}
        spec:
          nodeSelector: {pool: set}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 8}}}]
  job.yaml: |
    kind: Job
    metadata: {name: train, namespace: job}
    spec:
      template:
        metadata: {labels: {app: train}}
        spec:
          nodeSelector: {pool: job}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  other-job.yaml: |
    kind: Job
    metadata: {name: eval, namespace: job}
    spec:
      template:
        metadata: {labels: {app: eval}}
        spec:
          nodeSelector: {pool: job}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 2}}}]
  namesake.yaml: |
    kind: Deployment
    metadata: {name: ap, namespace: full}
    spec:
      replicas: 1
      strategy: {type: Recreate}
      selector: {matchExpressions: [{key: app, operator: Exists}]}
      template:
        metadata: {labels: {app: ap}}
        spec:
          nodeSelector: {pool: full}
          containers: [{name: c, image: 'app:2', resources: {limits: {nvidia.com/gpu: 1}}}]
  unchanged.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: apart}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: api}}
        spec:
          nodeSelector: {pool: apart}
          containers: [{name: c, image: 'app:1', resources: {limits: {nvidia.com/gpu: 1}}}]
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {matchLabels: {app: api}}}]
items:
- {kind: Node, metadata: {name: full, labels: {name: full, pool: full}}, status: {capacity: {pods: 110, nvidia.com/gpu: 4}, conditions: &ready [{type: Ready, status: "True"}]}}
- {kind: Node, metadata: {name: spare, labels: {name: spare, pool: spare}}, status: {capacity: {pods: 110, nvidia.com/gpu: 3}, conditions: *ready}}
- {kind: Node, metadata: {name: short, labels: {name: short, pool: short}}, status: {capacity: {pods: 110, nvidia.com/gpu: 2}, conditions: *ready}}
- {kind: Node, metadata: {name: apart-1, labels: {name: apart-1, pool: apart}}, status: {capacity: {pods: 110, nvidia.com/gpu: 2}, conditions: *ready}}
- {kind: Node, metadata: {name: apart-2, labels: {name: apart-2, pool: apart}}, status: {capacity: {pods: 110, nvidia.com/gpu: 2}, conditions: *ready}}
- {kind: Node, metadata: {name: quota, labels: {name: quota, pool: quota}}, status: {capacity: {pods: 110, nvidia.com/gpu: 4}, conditions: *ready}}
- {kind: Node, metadata: {name: set, labels: {name: set, pool: set}}, status: {capacity: {pods: 110, nvidia.com/gpu: 3}, conditions: *ready}}
- {kind: Node, metadata: {name: job, labels: {name: job, pool: job}}, status: {capacity: {pods: 110, nvidia.com/gpu: 2}, conditions: *ready}}
- kind: Pod
  metadata:
    name: api-1
    namespace: full
    labels: &api {app: api, pod-template-hash: old}
    ownerReferences: &rs [{apiVersion: apps/v1, kind: ReplicaSet, name: api-old, controller: true}]
  spec: {nodeName: full, nodeSelector: {pool: full}, containers: &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}
- {kind: Pod, metadata: {name: api-2, namespace: full, labels: *api, ownerReferences: *rs}, spec: {nodeName: full, nodeSelector: {pool: full}, containers: *one}}
- {kind: Pod, metadata: {name: api-3, namespace: full, labels: *api, ownerReferences: *rs}, spec: {nodeName: full, nodeSelector: {pool: full}, containers: *one}}
- {kind: Pod, metadata: {name: api-4, namespace: full, labels: *api, ownerReferences: *rs}, spec: {nodeName: full, nodeSelector: {pool: full}, containers: *one}}
- {kind: Pod, metadata: {name: api-1, namespace: spare, labels: *api, ownerReferences: *rs}, spec: {nodeName: spare, nodeSelector: {pool: spare}, containers: *one}}
- {kind: Pod, metadata: {name: api-2, namespace: spare, labels: *api, ownerReferences: *rs}, spec: {nodeName: spare, nodeSelector: {pool: spare}, containers: *one}}
- {kind: Pod, metadata: {name: api-1, namespace: short, labels: *api, ownerReferences: *rs}, spec: {nodeName: short, nodeSelector: {pool: short}, containers: *one}}
- {kind: Pod, metadata: {name: api-2, namespace: short, labels: *api, ownerReferences: *rs}, spec: {nodeName: short, nodeSelector: {pool: short}, containers: *one}}
- {kind: Pod, metadata: {name: api-3, namespace: short, labels: *api, ownerReferences: *rs}, spec: {nodeSelector: {pool: short}, containers: *one}}
- {kind: Pod, metadata: {name: api-4, namespace: short, labels: *api, ownerReferences: *rs}, spec: {nodeSelector: {pool: short}, containers: *one}}
- {kind: Pod, metadata: {name: api-1, namespace: apart, labels: *api, ownerReferences: *rs}, spec: {nodeName: apart-1, nodeSelector: {pool: apart}, containers: *one}}
- {kind: Pod, metadata: {name: api-2, namespace: apart, labels: *api, ownerReferences: *rs}, spec: {nodeName: apart-2, nodeSelector: {pool: apart}, containers: *one}}
- {kind: Pod, metadata: {name: api-1, namespace: quota, labels: *api, ownerReferences: *rs}, spec: {nodeName: quota, nodeSelector: {pool: quota}, containers: *one}}
- {kind: Pod, metadata: {name: api-2, namespace: quota, labels: *api, ownerReferences: *rs}, spec: {nodeName: quota, nodeSelector: {pool: quota}, containers: *one}}
- kind: Pod
  metadata: {name: db-0, namespace: set, labels: {app: db}, ownerReferences: &db [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]}
  spec: {nodeName: set, containers: *one}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: set, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: db-0}
  status: {phase: Bound}
- {kind: PersistentVolume, metadata: {name: db-0}, spec: &local {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: name, operator: In, values: [set]}]}]}}}}
- kind: Pod
  metadata: {name: db-1, namespace: set, labels: {app: db}, ownerReferences: *db}
  spec: {nodeName: set, containers: *one}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-1, namespace: set, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: db-1}
  status: {phase: Bound}
- {kind: PersistentVolume, metadata: {name: db-1}, spec: *local}
- kind: Pod
  metadata: {name: db-2, namespace: set, labels: {app: db}, ownerReferences: *db}
  spec: {nodeName: set, containers: *one}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-2, namespace: set, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: db-2}
  status: {phase: Bound}
- {kind: PersistentVolume, metadata: {name: db-2}, spec: *local}
- {kind: StorageClass, metadata: {name: other}, provisioner: disk.example}
- kind: Pod
  metadata: {name: train-x, namespace: job, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, controller: true}]}
  spec: {nodeName: job, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 2}}}]}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: quota}
  status: {hard: {requests.nvidia.com/gpu: 2}, used: {requests.nvidia.com/gpu: 2}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: apart, generation: 3}
  status: {observedGeneration: 3, replicas: 2, updatedReplicas: 2}
  spec:
    replicas: 2
    template:
      metadata: {labels: {app: api}, annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-05T08:00:00Z"}}
      spec:
        nodeSelector: {pool: apart}
        containers: [{name: c, image: 'app:1', imagePullPolicy: IfNotPresent, resources: {limits: {nvidia.com/gpu: "1"}}}]
        dnsPolicy: ClusterFirst
        securityContext: {}
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {matchLabels: {app: api}}}]
- {kind: Node, metadata: {name: busy, labels: {pool: busy}}, status: {capacity: {pods: 110, nvidia.com/gpu: 1}, conditions: *ready}}
- {kind: Pod, metadata: {name: api-1, namespace: busy, labels: *api, ownerReferences: *rs}, spec: {nodeName: busy, containers: *one}}
- {kind: Pod, metadata: {name: waits, namespace: lab}, spec: {nodeSelector: {pool: busy}, containers: *one}}
