kind: List
about: >
  The API server enforces a ResourceQuota's status, and of an extended resource only the requests. HAMi applies limits of memory itself, and
  the status does not count them.
expect:
- run: [queues]
  jq: '[.queues[] | [.name, .waitingJobs, (.resources[] | [.name, .limit, .used, .available])]]'
  is:
  - [claims, 0, [gpu.nvidia.com.deviceclass.resource.k8s.io/devices, 2, 1, 1]]
  - [hami, 0, [nvidia.com/gpumem, 16000, null, null]]
  - [lowered, 1, [nvidia.com/gpu, 2, 3, 0], [nvidia.com/mig-1g.5gb, 7, 1, 6]]
  - [new, 0, [amd.com/gpu, 4, null, null]]
shared:
- &quota {apiVersion: v1, kind: ResourceQuota}
items:
- {kind: Node, metadata: {name: g}, status: {capacity: {nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True"}]}}
- <<: *quota
  metadata: {name: lowered, namespace: ml}
  spec: {hard: {requests.nvidia.com/gpu: 9}}
  status:
    hard: {limits.nvidia.com/gpu: 1, requests.nvidia.com/gpu: 2, requests.nvidia.com/mig-1g.5gb: 7, requests.cpu: 4}
    used: {limits.nvidia.com/gpu: 0, requests.nvidia.com/gpu: 3, requests.nvidia.com/mig-1g.5gb: 1, requests.cpu: 0}
- {<<: *quota, metadata: {name: new, namespace: ml}, spec: {hard: {requests.amd.com/gpu: 4}}}
- {<<: *quota, metadata: {name: hami, namespace: ml}, status: {hard: {limits.nvidia.com/gpumem: 16k}, used: {limits.nvidia.com/gpumem: 0}}}
- <<: *quota
  metadata: {name: claims, namespace: ml}
  status: {hard: {gpu.nvidia.com.deviceclass.resource.k8s.io/devices: 2}, used: {gpu.nvidia.com.deviceclass.resource.k8s.io/devices: 1}}
- <<: *quota
  metadata: {name: no-gpus, namespace: ml}
  spec: {hard: {count/gpuclusters.example.com: 1, gpu-fast.storageclass.storage.k8s.io/requests.storage: 1Ti, nvidia.com/gpu: 1}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: refused, namespace: ml}
  spec: {template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
