apiVersion: v1
kind: List
about: Volcano counts blocks of gpuMemoryFactor MiB, where the plugin's flag beats the ConfigMap, and charges a MIG pod its instance.
expect:
- run: []
  jq: '[.nodes[] | [.name, .ready, (.gpus[] | [.allocatedSlots, .totalSlots, .allocatedMiB, .totalMiB, .allocatedCores, .totalCores])]]'
  is:
  - [by-flag, true, [2, 10, 600, 23028, 30, 100], [0, 10, 0, 23028, 0, 100]]
  - [by-map, true, [2, 10, 8000, 23020, 25, 100]]
  - [down, false, [0, 10, 0, 23020, 0, 100]]
  - [mig, true, [2, 7, 15360, 40960, 0, 100]]
  - [mig-unknown, true, [1, 7, 0, 40960, 0, 100]]
- {run: [], jq: '[.nodes[].scheme] | unique', is: [volcano]}
- {run: [], jq: '[.nodes[].largestFreeMiB]', is: [22428, 15020, 0, 10240, null]}
- {run: [], jq: '.nodes[0].gpus | [.[0].pods[0].containers, .[1].healthy]', is: [[one, two], false]}
- {run: [], jq: '[.nodes[3, 4].gpus[0].pods[].allocatedMiB]', is: [10240, 5120, null]}
- {run: [], jq: '[.warnings[] | split(":")[0]]', is: [node by-flag, node down, node mig-unknown]}
- {run: [], jq: '[.waiting[].name]', is: [unbound]}
items:
- kind: ConfigMap
  metadata: {name: volcano-vgpu-device-config, namespace: kube-system}
  data:
    device-config.yaml: |
      nvidia:
        gpuMemoryFactor: 10
        knownMigGeometries:
        - models: [A100-SXM4-40GB]
          allowedGeometries:
          - {group: group1, geometries: [{name: 1g.5gb, memory: 5120, count: 7}]}
          - {group: group2, geometries: [{name: 2g.10gb, memory: 10240, count: 3}, {name: 1g.5gb, memory: 5120, count: 1}]}
- kind: Node
  metadata: {name: by-map, annotations: &a10 {volcano.sh/node-vgpu-register: "GPU-v,10,2302,NVIDIA-NVIDIA A10,true,hami-core:"}}
  status: &up
    capacity: &slots {volcano.sh/vgpu-number: "10"}
    allocatable: *slots
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: a, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,300,25:"}}
  spec: &by-map {nodeName: by-map, containers: &main [{name: one, resources: &card {limits: {volcano.sh/vgpu-number: "1"}}}]}
  status: &running {phase: Running}
- {kind: Pod, metadata: {name: b, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,500,0:"}}, spec: *by-map, status: *running}
- kind: Pod
  metadata: {name: unbound, annotations: {volcano.sh/vgpu-node: by-map, volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,500,0:"}}
  spec: {containers: *main}
  status: {phase: Pending}
- kind: Node
  metadata: {name: by-flag, annotations: {volcano.sh/node-vgpu-register: "GPU-w,10,11514,A10,true:GPU-x,10,11514,A10,false:"}}
  status: *up
- kind: Pod
  metadata: {name: plugin, namespace: kube-system, labels: {name: volcano-device-plugin}}
  spec: {nodeName: by-flag, containers: [{name: plugin, args: [--gpu-memory-factor, "2"]}]}
  status: *running
- kind: Pod
  metadata: {name: twice, annotations: {volcano.sh/vgpu-ids-new: "GPU-w,NVIDIA,100,10:;GPU-w,NVIDIA,200,20:"}}
  spec: {nodeName: by-flag, containers: [{name: plain}, {name: one, resources: *card}, {name: two, resources: *card}]}
  status: *running
- kind: Node
  metadata: {name: down, annotations: *a10}
  status: {capacity: *slots, allocatable: {volcano.sh/vgpu-number: "0"}, conditions: *ready}
- kind: Node
  metadata: {name: mig, annotations: &a100 {volcano.sh/node-vgpu-register: "GPU-m,7,4096,NVIDIA-NVIDIA A100-SXM4-40GB,true,mig:"}}
  status: *up
- kind: Pod
  metadata: {name: large, annotations: {volcano.sh/vgpu-ids-new: "GPU-m[group2-0],NVIDIA,800,0:"}}
  spec: &on-mig {nodeName: mig, containers: *main}
  status: *running
- {kind: Pod, metadata: {name: small, annotations: {volcano.sh/vgpu-ids-new: "GPU-m[group2-3],NVIDIA,300,0:"}}, spec: *on-mig, status: *running}
- {kind: Node, metadata: {name: mig-unknown, annotations: *a100}, status: *up}
- kind: Pod
  metadata: {name: lost, annotations: {volcano.sh/vgpu-ids-new: "GPU-m[group2-4],NVIDIA,300,0:"}}
  spec: {nodeName: mig-unknown, containers: *main}
  status: *running
