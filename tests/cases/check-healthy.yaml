kind: List
about: A sound node of each scheme, with a pod on it and one that merely waits its turn, gives no finding.
expect:
- run: []
  jq: '[.nodes[] | select([.unplaced[], .gpus[].pods[]] | length > 0) | .scheme]'
  is: [dra, gpushare, hami, kai, koordinator, mig, mps, time-slicing, volcano, whole]
- {run: [check], exit: 0, jq: '[.complete, .warnings, .findings]', is: [true, [], []]}
parts:
- &ready {conditions: [{type: Ready, status: "True"}]}
- &t4 {nvidia.com/gpu.present: "true", nvidia.com/gpu.count: "1", nvidia.com/gpu.memory: "15360"}
- &pod {kind: Pod, status: {phase: Running}}
- &one-gpu [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
items:
- {kind: Node, metadata: {name: dra, labels: *t4}, status: *ready}
- kind: ResourceSlice
  metadata: {name: dra}
  spec:
    driver: gpu.nvidia.com
    nodeName: dra
    pool: {name: dra, generation: 1, resourceSliceCount: 1}
    devices: [{name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 15Gi}}}]
- kind: ResourceClaim
  metadata: {name: claim, namespace: default}
  status: {allocation: {devices: {results: [{request: gpu, driver: gpu.nvidia.com, pool: dra, device: gpu-0}]}}}
- {<<: *pod, metadata: {name: dra}, spec: {nodeName: dra, resourceClaims: [{name: gpu, resourceClaimName: claim}]}}

- {kind: Node, metadata: {name: gpushare}, status: {<<: *ready, capacity: {aliyun.com/gpu-mem: 30, aliyun.com/gpu-count: 2}}}
- <<: *pod
  metadata: {name: gpushare, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
  spec: {nodeName: gpushare, containers: &full-card [{name: c, resources: {limits: {aliyun.com/gpu-mem: 15}}}]}
- {kind: Pod, metadata: {name: next-share}, spec: {containers: *full-card}}

- kind: Node
  metadata:
    name: hami
    annotations:
      hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"
      hami.io/node-handshake: Requesting_2020-01-01 00:00:00
  status: {<<: *ready, capacity: {nvidia.com/gpu: 10}}
- <<: *pod
  metadata: {name: hami, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,9000,0:;"}}
  spec: {nodeName: hami, containers: &slice [{name: c, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 9000}}}]}
- {kind: Pod, metadata: {name: next-slice}, spec: {schedulerName: hami-scheduler, containers: *slice}}

- {kind: Node, metadata: {name: kai, labels: *t4}, status: {<<: *ready, capacity: {nvidia.com/gpu: 1}}}
- <<: *pod
  metadata: {name: kai, labels: {runai-gpu-group: g}, annotations: {gpu-fraction: "0.5"}}
  spec: {nodeName: kai, schedulerName: kai-scheduler, containers: [{name: c}]}

- kind: Node
  metadata: {name: koordinator}
  status:
    <<: *ready
    capacity: &card {koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory-ratio: 100, koordinator.sh/gpu-memory: 16Gi}
- {kind: Device, metadata: {name: koordinator}, spec: {devices: [{type: gpu, id: GPU-k, minor: 0, health: true, resources: *card}]}}
- <<: *pod
  metadata:
    name: koordinator
    annotations:
      scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-memory-ratio":50}}]}'
  spec: {nodeName: koordinator, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50}}}]}

- kind: Node
  metadata: {name: mig, labels: {<<: *t4, nvidia.com/mig-1g.5gb.memory: "4864", nvidia.com/gpu.memory: "40960"}}
  status: {<<: *ready, capacity: {nvidia.com/mig-1g.5gb: 7}}
- {<<: *pod, metadata: {name: mig}, spec: {nodeName: mig, containers: [{name: c, resources: {limits: {nvidia.com/mig-1g.5gb: 1}}}]}}

- kind: Node
  metadata: {name: mps, labels: {<<: *t4, nvidia.com/gpu.replicas: "4", nvidia.com/gpu.sharing-strategy: mps}}
  status: &four {<<: *ready, capacity: {nvidia.com/gpu: 4}}
- {<<: *pod, metadata: {name: mps}, spec: {nodeName: mps, containers: *one-gpu}}

- {kind: Node, metadata: {name: time-slicing, labels: {<<: *t4, nvidia.com/gpu.replicas: "4"}}, status: *four}
- {<<: *pod, metadata: {name: time-slicing}, spec: {nodeName: time-slicing, containers: *one-gpu}}

- kind: Node
  metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "GPU-v,10,23028,A10,true:"}}
  status: {<<: *ready, capacity: {volcano.sh/vgpu-number: 10, volcano.sh/vgpu-memory: 23028, volcano.sh/vgpu-cores: 100}}
- {kind: ConfigMap, metadata: {name: volcano-vgpu-device-config, namespace: kube-system}, data: {device-config.yaml: "nvidia: {gpuMemoryFactor: 1}"}}
- <<: *pod
  metadata: {name: volcano, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,3000,0:"}}
  spec: {nodeName: volcano, containers: [{name: c, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 3000}}}]}

- {kind: Node, metadata: {name: whole, labels: {cloud.google.com/gke-accelerator: nvidia-l4}}, status: {<<: *ready, capacity: {nvidia.com/gpu: 1}}}
- {<<: *pod, metadata: {name: whole}, spec: {nodeName: whole, containers: *one-gpu}}
- {kind: Pod, metadata: {name: next-gpu}, spec: {containers: *one-gpu}}
