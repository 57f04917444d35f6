apiVersion: v1
kind: List
about: >-
  What a chart's other objects change, and the forms that a manifest comes in. The node has 8 free GPUs. Namespace tight has a
  quota of 4, with 1 used. Kueue's queue main has 4, with 1 reserved. Namespace serve has a runtime of 2 GPUs for the format gguf.
filters:
- &answer '[.fits, .requested, .count]'
expect:
# The quota's use stays, under its new limit.
- {run: [fit, -f, lowered.yaml], jq: *answer, is: [false, 3, 1], exit: 3}
- {run: [fit, -f, raised.yaml], jq: *answer, is: [true, 5, 5], exit: 0}
- {run: [fit, -f, raised-queue.yaml], jq: .fits, is: true}
- {run: [fit, -f, raised-queue.yaml, --replicas, "6"], jq: .fits, is: false}
# The quota moves with the lone workload.
- {run: [fit, -f, lowered.yaml, -n, lab], jq: *answer, is: [false, 3, 2]}
# The hook has given its 3 back to the queue before the Job comes.
- {run: [fit, -f, queued-hook.yaml], jq: '[.fits, [.workloads[].queue]]', is: [true, [main, main]]}
# Helm does not wait for a Deployment to end, so 5 + 5 are needed.
- {run: [fit, -f, lasting-hook.yaml], jq: *answer, is: [false, 2, 1]}
- {run: [fit, -f, autoscaled.yaml], jq: *answer, is: [false, 3, 2]}
# A template with no pods is no second shape.
- {run: [fit, -f, parked.yaml], jq: *answer, is: [true, 1, 4]}
# Nor are checksums, scratch volumes and ports of the pod's own network.
- {run: [fit, -f, alike.yaml], jq: *answer, is: [true, 2, 8]}
- {run: [fit, -f, by-format.yaml], jq: *answer, is: [true, 1, 4]}
- {run: [fit, -f, overridden.yaml], jq: *answer, is: [true, 1, 8]}
- {run: [fit, -f, own-runtime.yaml], jq: *answer, is: [false, 1, 0]}
- {run: [fit, -f, unseen-runtime.yaml], jq: '[.fits, .workloads[0].reason != null]', is: [null, true], exit: 3}
# No runtime could make 3 pods of 4 fit, and any may keep 2 off the node.
- {run: [fit, -f, train.yaml], jq: *answer, is: [null, 2, 2], exit: 3}
- {run: [fit, -f, train.yaml, --replicas, "3"], jq: *answer, is: [false, 3, 2]}
# The file holds none of Volcano's queues.
- {run: [fit, -f, volcano.yaml], jq: '[.fits, any(.notChecked[]; test("queues of volcano"))]', is: [true, true], exit: 0}
- {run: [fit, -f, volcano-queue.yaml], jq: '[.fits, .workloads[0].reason != null]', is: [null, true], exit: 3}
- {run: [fit, -f, unread-claim.yaml], jq: '[.fits, .workloads[0].reason != null]', is: [null, true], exit: 3}
- {run: [fit, -f, lists.yaml], jq: *answer, is: [false, 9, 8]}
files:
  lowered.yaml: |
    {kind: ResourceQuota, metadata: {name: gpus, namespace: tight}, spec: {hard: {requests.nvidia.com/gpu: 2}}}
    ---
    kind: Deployment
    metadata: {name: api, namespace: tight}
    spec: {replicas: 3, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  raised.yaml: |
    {kind: ResourceQuota, metadata: {name: gpus, namespace: tight}, spec: {hard: {requests.nvidia.com/gpu: 6}}}
    ---
    kind: Deployment
    metadata: {name: api, namespace: tight}
    spec: {replicas: 5, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  raised-queue.yaml: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: main}
    spec:
      namespaceSelector: {}
      resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: any, resources: [{name: nvidia.com/gpu, nominalQuota: 6}]}]}]
    ---
    kind: Job
    metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
    spec: {parallelism: 5, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  queued-hook.yaml: |
    kind: Job
    metadata: {name: warm, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}, annotations: {helm.sh/hook: pre-install}}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 3}}}]}}}
    ---
    kind: Job
    metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: main}}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 3}}}]}}}
  lasting-hook.yaml: |
    kind: Deployment
    metadata: {name: cache, annotations: {helm.sh/hook: pre-install}}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 5}}}]}}}
    ---
    kind: Deployment
    metadata: {name: api}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 5}}}]}}}
  autoscaled.yaml: |
    kind: Deployment
    metadata: {name: api}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}
    ---
    kind: HorizontalPodAutoscaler
    metadata: {name: api}
    spec: {scaleTargetRef: {kind: Deployment, name: api}, minReplicas: 3, maxReplicas: 9}
    ---
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec: {scaleTargetRef: {kind: Deployment, name: web}, minReplicas: 5, maxReplicas: 9}
  parked.yaml: |
    kind: Deployment
    metadata: {name: parked}
    spec: {replicas: 0, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    kind: Deployment
    metadata: {name: api}
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}
  alike.yaml: |
    kind: Deployment
    metadata: {name: a}
    spec: {template: {metadata: {annotations: {checksum/config: c0ffee}}, spec: {containers: [{ports: [{containerPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}]}}}
    ---
    kind: Deployment
    metadata: {name: b}
    spec: {template: {spec: {volumes: [{name: shm, emptyDir: {}}], containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}
  by-format.yaml: |
    kind: InferenceService
    metadata: {name: chat, namespace: serve}
    spec: {predictor: {model: {modelFormat: {name: gguf}, resources: {limits: {cpu: 1}}}}}
  overridden.yaml: |
    kind: InferenceService
    metadata: {name: chat, namespace: serve}
    spec: {predictor: {model: {runtime: llama, resources: {limits: {nvidia.com/gpu: 1}}}}}
  own-runtime.yaml: |
    kind: InferenceService
    metadata: {name: chat}
    spec: {predictor: {model: {runtime: elsewhere}}}
    ---
    kind: ClusterServingRuntime
    metadata: {name: elsewhere}
    spec: {nodeSelector: {pool: none}, containers: [{name: kserve-container, resources: {limits: {nvidia.com/gpu: 1}}}]}
  unseen-runtime.yaml: |
    kind: InferenceService
    metadata: {name: chat, namespace: ml}
    spec: {predictor: {model: {runtime: llama}}}
  train.yaml: |
    kind: TrainJob
    metadata: {name: tune}
    spec: {runtimeRef: {name: torch}, trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 4}}}}
  volcano.yaml: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: ring}
    spec: {tasks: [{name: worker, replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}]}
  volcano-queue.yaml: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: ring}
    spec: {queue: team, tasks: [{name: worker, replicas: 2, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 4}}}]}}}]}
  unread-claim.yaml: |
    kind: Pod
    metadata: {name: claims}
    spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: unseen}]}
  lists.yaml: |
    {"apiVersion": "apps/v1", "kind": "DeploymentList", "items": [{"metadata": {"name": "a"},
     "spec": {"replicas": 4, "template": {"spec": {"containers": [{"resources": {"limits": {"nvidia.com/gpu": 1}}}]}}}}]}
    ---
    kind: List
    items:
    - kind: List
      items:
      - {kind: Job, metadata: {name: b}, spec: {parallelism: 5, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
items:
- kind: Node
  metadata: {name: a}
  status: {capacity: &a {cpu: 16, pods: 110, nvidia.com/gpu: 8}, allocatable: *a, conditions: [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: agent, namespace: ops}, spec: {nodeName: a, containers: [{name: main}]}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: tight}
  spec: {hard: &hard {requests.nvidia.com/gpu: 4}}
  status: {hard: *hard, used: {requests.nvidia.com/gpu: 1}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main, namespace: ml}, spec: {clusterQueue: main}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: main}
  spec:
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: any, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
  status: {flavorsReservation: [{name: any, resources: [{name: nvidia.com/gpu, total: 1}]}], conditions: [{type: Active, status: "True"}]}
- apiVersion: serving.kserve.io/v1alpha1
  kind: ServingRuntime
  metadata: {name: llama, namespace: serve}
  spec:
    supportedModelFormats: [{name: gguf, autoSelect: true}]
    containers: [{name: kserve-container, resources: {limits: {nvidia.com/gpu: 2}}}]
