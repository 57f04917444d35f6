# The workloads behind the pods of demo.yaml, and Kueue's queues for its H100s. Three jobs have no pods: one waits for
# quota, one asks for more than there is, and one was deactivated.
apiVersion: apps/v1
kind: StatefulSetList
items:
- metadata: {name: lab, namespace: nlp, creationTimestamp: 2026-01-03T12:00:00Z}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: jupyter
          resources: {limits: {nvidia.com/gpu: 1}}
- metadata: {name: llm, namespace: nlp, creationTimestamp: 2026-01-02T12:00:00Z, labels: {kueue.x-k8s.io/queue-name: serve}}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          resources: {limits: {nvidia.com/gpu: 4}}
- metadata: {name: chat, namespace: serving, creationTimestamp: 2025-12-24T12:00:00Z}
  spec:
    replicas: 2
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: server
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 40960, nvidia.com/gpucores: 50}}
- metadata: {name: embed, namespace: serving, creationTimestamp: 2025-12-24T12:00:00Z}
  spec:
    replicas: 1
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: server
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 12288, nvidia.com/gpucores: 20}}
- metadata: {name: guard, namespace: serving, creationTimestamp: 2025-12-28T12:00:00Z}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: server
          resources: {limits: {nvidia.com/mig-3g.20gb: 1}}
- metadata: {name: ocr, namespace: serving, creationTimestamp: 2025-12-16T12:00:00Z}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: server
          resources: {limits: {aliyun.com/gpu-mem: 7}}
- metadata: {name: rank, namespace: serving, creationTimestamp: 2026-01-04T07:00:00Z}
  spec:
    replicas: 2
    template:
      spec:
        resourceClaims: [{name: gpu, resourceClaimName: rank-gpu}]
        containers:
        - name: server
          resources: {claims: [{name: gpu}]}
- metadata: {name: spell, namespace: serving, creationTimestamp: 2025-12-28T12:00:00Z}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: server
          resources: {limits: {nvidia.com/mig-1g.5gb: 1}}
- metadata: {name: asr, namespace: speech, creationTimestamp: 2025-12-06T12:00:00Z}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: server
          resources: {limits: {aliyun.com/gpu-mem: 10}}
- metadata: {name: lab, namespace: speech, creationTimestamp: 2026-01-05T07:00:00Z}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: jupyter
          resources: {limits: {nvidia.com/gpu: 1}}
- metadata: {name: tts, namespace: speech, creationTimestamp: 2026-01-03T12:00:00Z}
  spec:
    replicas: 1
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: server
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 12288, nvidia.com/gpucores: 25}}
- metadata: {name: detect, namespace: vision, creationTimestamp: 2025-12-31T12:00:00Z}
  spec:
    replicas: 2
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: server
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20480, nvidia.com/gpucores: 40}}
- metadata: {name: lab, namespace: vision, creationTimestamp: 2025-12-25T12:00:00Z}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: jupyter
          resources: {limits: {nvidia.com/gpu: 1}}
- metadata: {name: train, namespace: vision, creationTimestamp: 2026-01-05T11:35:00Z}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          resources: {limits: {aliyun.com/gpu-mem: 12}}
---
apiVersion: batch/v1
kind: JobList
items:
- metadata: {name: eval, namespace: nlp, creationTimestamp: 2026-01-05T11:18:00Z}
  spec:
    parallelism: 1
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: main
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 24576, nvidia.com/gpucores: 30}}
- metadata: {name: tag, namespace: nlp, creationTimestamp: 2026-01-05T10:25:00Z}
  spec:
    parallelism: 1
    template:
      spec:
        schedulerName: volcano
        containers:
        - name: main
          resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 10240, volcano.sh/vgpu-cores: 30}}
- metadata: {name: tune, namespace: nlp, creationTimestamp: 2026-01-05T05:00:00Z}
  spec:
    parallelism: 2
    template:
      spec:
        schedulerName: hami-scheduler
        containers:
        - name: main
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 98304}}
- metadata: {name: cut, namespace: speech, creationTimestamp: 2026-01-05T08:40:00Z}
  spec:
    parallelism: 1
    template:
      spec:
        schedulerName: volcano
        containers:
        - name: main
          resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 16384, volcano.sh/vgpu-cores: 50}}
- metadata: {name: gen, namespace: vision, creationTimestamp: 2026-01-04T17:00:00Z, labels: {kueue.x-k8s.io/queue-name: train}}
  spec:
    parallelism: 1
    template:
      spec:
        containers:
        - name: main
          resources: {limits: {nvidia.com/gpu: 2}}
- metadata:
    name: distill
    namespace: vision
    creationTimestamp: 2026-01-05T10:40:00Z
    labels: {kueue.x-k8s.io/queue-name: train}
  spec:
    suspend: true
    parallelism: 2
    template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
- metadata:
    name: pretrain
    namespace: vision
    creationTimestamp: 2026-01-05T11:05:00Z
    labels: {kueue.x-k8s.io/queue-name: train}
  spec:
    suspend: true
    parallelism: 2
    template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
- metadata:
    name: sweep
    namespace: vision
    creationTimestamp: 2026-01-05T09:15:00Z
    labels: {kueue.x-k8s.io/queue-name: train}
  spec:
    suspend: true
    parallelism: 1
    template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavorList
items:
- metadata: {name: h100}
  spec: {nodeLabels: {nvidia.com/gpu.product: NVIDIA-H100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: CohortList
items: []
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueueList
items:
- metadata: {name: inference}
  spec:
    cohortName: research
    namespaceSelector: {}
    resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]
  status:
    conditions: [{type: Active, status: "True"}]
    flavorsReservation: [{name: h100, resources: [{name: nvidia.com/gpu, total: 4}]}]
    pendingWorkloads: 0
- metadata: {name: training}
  spec:
    cohortName: research
    namespaceSelector: {}
    resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]
  status:
    conditions: [{type: Active, status: "True"}]
    flavorsReservation: [{name: h100, resources: [{name: nvidia.com/gpu, total: 2}]}]
    pendingWorkloads: 2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueueList
items:
- {metadata: {name: serve, namespace: nlp}, spec: {clusterQueue: inference}}
- {metadata: {name: train, namespace: vision}, spec: {clusterQueue: training}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadList
items:
- metadata:
    name: job-gen
    namespace: vision
    creationTimestamp: 2026-01-04T17:00:00Z
    ownerReferences: [{kind: Job, name: gen, controller: true}]
  spec:
    queueName: train
    podSets:
    - name: main
      count: 1
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
  status:
    admission:
      clusterQueue: training
      podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 2}}]
    conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
- metadata:
    name: statefulset-llm
    namespace: nlp
    creationTimestamp: 2026-01-02T12:00:00Z
    ownerReferences: [{kind: StatefulSet, name: llm, controller: true}]
  spec:
    queueName: serve
    podSets:
    - name: main
      count: 1
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
  status:
    admission:
      clusterQueue: inference
      podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 4}}]
    conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
- metadata:
    name: job-distill
    namespace: vision
    creationTimestamp: 2026-01-05T10:40:00Z
    ownerReferences: [{kind: Job, name: distill, controller: true}]
  spec:
    queueName: train
    podSets:
    - name: main
      count: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
- metadata:
    name: job-pretrain
    namespace: vision
    creationTimestamp: 2026-01-05T11:05:00Z
    ownerReferences: [{kind: Job, name: pretrain, controller: true}]
  spec:
    queueName: train
    podSets:
    - name: main
      count: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
- metadata:
    name: job-sweep
    namespace: vision
    creationTimestamp: 2026-01-05T09:15:00Z
    ownerReferences: [{kind: Job, name: sweep, controller: true}]
  spec:
    active: false
    queueName: train
    podSets:
    - name: main
      count: 1
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
