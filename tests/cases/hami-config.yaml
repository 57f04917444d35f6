apiVersion: v1
kind: List
about: >-
  The device config beside the plugin renames the resources and lists the MIG geometries.
  Its release, v2.9, charges init containers like any others.
expect:
- run: []
  jq: '.nodes[] | select(.name == "init") | [.ready, (.gpus[0] | .allocatedSlots, .allocatedMiB, .allocatedCores, .pods[0].containers)]'
  is: [true, 3, 13000, 50, [warm, one, two]]
- run: []
  jq: '.nodes[] | select(.name == "mig").gpus[0] | [.allocatedSlots, .totalSlots, .allocatedMiB, .totalMiB, .allocatedCores, .totalCores]'
  is: [2, 10, 20480, 40960, 56, 100]
- run: []
  jq: '[.nodes[] | select(.name | startswith("mig")) | [.name, .freeMiB, .largestFreeMiB]]'
  is: [[mig, 20480, 10240], [mig-empty, 40960, 40960], [mig-nearly-full, 10240, 5120]]
- {run: [], jq: '[[.waiting[].name], .warnings]', is: [[counted], []]}
items:
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: gpu-system, labels: {app.kubernetes.io/version: 2.9.0}}
  data:
    device-config.yaml: |
      nvidia:
        resourceCountName: example.com/vgpu
        resourceMemoryName: example.com/vmem
        defaultGPUNum: 0
        knownMigGeometries:
        - models: [A30]
          allowedGeometries: [[{name: 4g.24gb, memory: 24576, count: 1}]]
        - models: [A100-40GB-PCIe, A100-SXM4-40GB]
          allowedGeometries:
          - [{name: 1g.5gb, memory: 5120, count: 7}]
          - [{name: 1g.5gb, memory: 5120, count: 1}, {name: 2g.10gb, memory: 10240, count: 3}]
          - [{name: 3g.20gb, memory: 20480, count: 2}]
          - [{name: 7g.40gb, memory: 40960, count: 1}]
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: a-copy}
  data: {device-config.yaml: "nvidia: {resourceCountName: example.com/other}"}
- kind: Pod
  metadata: {name: plugin, namespace: gpu-system, labels: {app.kubernetes.io/component: hami-device-plugin}}
  spec: {nodeName: init, containers: [{name: device-plugin}]}
  status: &running {phase: Running}
- kind: Node
  metadata: {name: init, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:"}}
  status: &up
    capacity: &slots {example.com/vgpu: "10"}
    allocatable: *slots
    conditions: [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: started, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,8000,10:;GPU-a,NVIDIA,2000,20:;GPU-a,NVIDIA,3000,20:;"}}
  spec:
    nodeName: init
    initContainers: [{name: warm, resources: &card {limits: {example.com/vgpu: "1"}}}]
    containers: [&one {name: one, resources: *card}, {name: two, resources: *card}]
  status: {phase: Running, initContainerStatuses: [{name: warm, state: {terminated: {exitCode: 0}}}]}
- {kind: Pod, metadata: {name: counted}, spec: {containers: [*one]}, status: &pending {phase: Pending}}
- kind: Pod
  metadata: {name: uncounted}
  spec: {containers: [{name: one, resources: {limits: {example.com/vmem: "100"}}}]}
  status: *pending
- kind: Node
  metadata:
    name: mig
    annotations: &a100
      hami.io/node-nvidia-register: '[{"id":"GPU-m","count":10,"devmem":40960,"devcore":100,"type":"NVIDIA A100-SXM4-40GB","mode":"mig","health":true}]'
  status: *up
- kind: Pod
  metadata: {name: m1, annotations: {hami.io/vgpu-devices-allocated: "GPU-m[1-1],NVIDIA,10240,28:;"}}
  spec: &on-mig {nodeName: mig, containers: [*one]}
  status: *running
- {kind: Pod, metadata: {name: m2, annotations: {hami.io/vgpu-devices-allocated: "GPU-m[1-2],NVIDIA,10240,28:;"}}, spec: *on-mig, status: *running}
- {kind: Node, metadata: {name: mig-empty, annotations: *a100}, status: *up}
- {kind: Node, metadata: {name: mig-nearly-full, annotations: *a100}, status: *up}
- kind: Pod
  metadata:
    name: m3
    annotations: {hami.io/vgpu-devices-allocated: "GPU-m[1-1],NVIDIA,10240,28:GPU-m[1-2],NVIDIA,10240,28:GPU-m[1-3],NVIDIA,10240,28:;"}
  spec: {nodeName: mig-nearly-full, containers: [{name: one, resources: {limits: {example.com/vgpu: "3"}}}]}
  status: *running
