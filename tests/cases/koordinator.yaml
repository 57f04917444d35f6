apiVersion: v1
kind: List
about: Koordinator's cards come from a Device object, and each pod's share from its annotation or its requests.
expect:
- run: []
  jq: '.nodes[] | select(.name == "listed") | [.gpus[] | [.index, .uuid, .healthy, .totalMiB, .allocatedMiB, .allocatedCores]]'
  is:
  - [0, GPU-0, true, 16384, 13312, 0]
  - [1, GPU-1, true, 16384, 16384, 50]
  - [2, GPU-2, true, 16384, 16384, 100]
  - [3, GPU-3, false, 16384, 0, 0]
- run: []
  jq: '.nodes[] | select(.name == "listed") | [.scheme, .model, .gpuCount, .unhealthyGpuCount, .allocatedMiB, .largestFreeMiB, .unplaced]'
  is: [koordinator, Tesla-T4, 4, 1, 46080, 3072, []]
- run: []
  jq: '.nodes[] | select(.name == "listed") | [.gpus[].pods[] | [.name, .allocatedMiB, .containers]]'
  is: [[bytes, 5120, [main]], [spread, 8192, [main]], [half, 8192, [main]], [spread, 8192, [main]], [whole, 16384, [main]]]
- run: []
  jq: '.nodes[] | select(.name == "sums") | [.gpuCount, .totalMiB, .gpus[9].totalMiB, .gpus[9].healthy, .freeMiB]'
  is: [10, 163840, 16384, null, 101376]
- run: []
  jq: '.nodes[] | select(.name == "sums") | [.unplaced[] | [.name, .allocatedMiB, .allocatedCores]]'
  is: [[in-bytes, 5120, 0], [old-name, 4096, 25], [shared, 16384, 0], [short, 4096, 25], [two, 32768, 200]]
- {run: [], jq: '.warnings', is: ["node listed: GPU 3 is unhealthy, and takes no new pods"]}
- {run: [], jq: '[.waiting[].name]', is: [waits]}
items:
- apiVersion: v1
  kind: Node
  metadata: {name: listed, labels: {node.koordinator.sh/gpu-model: Tesla-T4}}
  status:
    capacity: {koordinator.sh/gpu-core: "300", koordinator.sh/gpu-memory-ratio: "300", koordinator.sh/gpu-memory: 48Gi, nvidia.com/gpu: "3"}
- apiVersion: v1
  kind: Node
  metadata: {name: sums}
  status: {capacity: {koordinator.sh/gpu-core: 1k, koordinator.sh/gpu-memory: 160Gi}}
- apiVersion: scheduling.koordinator.sh/v1alpha1
  kind: Device
  metadata: {name: listed}
  spec:
    devices:
    - {type: rdma, minor: 0, health: true, resources: {koordinator.sh/rdma: "100"}}
    - &card
      type: gpu
      id: GPU-0
      minor: 0
      health: true
      resources: {koordinator.sh/gpu-core: "100", koordinator.sh/gpu-memory-ratio: 100, koordinator.sh/gpu-memory: 16Gi}
    - {<<: *card, id: GPU-1, minor: 1}
    - {<<: *card, id: GPU-2, minor: 2}
    - {<<: *card, id: GPU-3, minor: 3, health: false}
- &pod
  apiVersion: v1
  kind: Pod
  metadata:
    name: half
    annotations:
      scheduling.koordinator.sh/device-allocated: >-
        {"gpu":[{"minor":1,"resources":{"koordinator.sh/gpu-core":"50","koordinator.sh/gpu-memory-ratio":50}}]}
  spec: {nodeName: listed, containers: [{<<: &main {name: main, image: none}, resources: {limits: {koordinator.sh/gpu: 50}}}]}
- <<: *pod
  metadata:
    name: bytes
    annotations:
      # The ratio is rounded down, and the bytes are what counts.
      scheduling.koordinator.sh/device-allocated: >-
        {"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-memory":"5Gi","koordinator.sh/gpu-memory-ratio":"31"}}],
        "rdma":[{"minor":0,"resources":{"koordinator.sh/rdma":"1"}}]}
  spec: {nodeName: listed, containers: [{<<: *main, resources: &bytes {limits: {koordinator.sh/gpu-memory: 5Gi}}}]}
- <<: *pod
  metadata:
    name: spread
    annotations:
      scheduling.koordinator.sh/device-allocated: >-
        {"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-memory-ratio":"50"}},
        {"minor":1,"resources":{"kubernetes.io/gpu-memory-ratio":"50"}}]}
  spec:
    nodeName: listed
    containers: [{<<: *main, resources: &shared {limits: {koordinator.sh/gpu.shared: 2, koordinator.sh/gpu-memory-ratio: 100}}}]
- <<: *pod
  metadata:
    name: whole
    annotations:
      scheduling.koordinator.sh/device-allocated: >-
        {"gpu":[{"minor":2,"resources":{"koordinator.sh/gpu-core":"100","koordinator.sh/gpu-memory-ratio":"100"}}]}
  spec: {nodeName: listed, containers: [{<<: *main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- <<: *pod
  metadata:
    name: network
    annotations: {scheduling.koordinator.sh/device-allocated: '{"rdma":[{"minor":0,"resources":{}}]}'}
  spec: {nodeName: listed, containers: [*main]}
- {<<: *pod, metadata: {name: in-bytes}, spec: {nodeName: sums, containers: [{<<: *main, resources: *bytes}]}}
- {<<: *pod, metadata: {name: shared}, spec: {nodeName: sums, containers: [{<<: *main, resources: *shared}]}}
- <<: *pod
  metadata: {name: short}
  spec: {nodeName: sums, containers: [{<<: *main, resources: {limits: {koordinator.sh/gpu: 25}}}]}
- <<: *pod
  metadata: {name: old-name}
  spec:
    nodeName: sums
    containers: [{<<: *main, resources: {limits: {kubernetes.io/gpu-core: 25, kubernetes.io/gpu-memory-ratio: 25}}}]
- <<: *pod
  metadata: {name: two}
  spec: {nodeName: sums, containers: [{<<: *main, resources: {limits: {nvidia.com/gpu: 2}}}]}
- {<<: *pod, metadata: {name: waits}, spec: {containers: [{<<: *main, resources: *bytes}]}}
