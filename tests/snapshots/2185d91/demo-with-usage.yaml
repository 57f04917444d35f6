apiVersion: gpushare.inspect/v1
kind: Snapshot
complete: true
warnings:
- "node l4-2: it has the label nvidia.com/gpu.present=true, and offers no GPU"
- "node l40s-1: GPU 3 is unhealthy, and takes no new pods"
formatVersion: 1
capturedAt: "2026-01-05T12:00:00Z"
context: demo
failure: null
podNamespace: null
sourceWarnings: []
usage:
  peakSeconds: 0
  gaps: []
lists:
- name: nodes
  state: read
  reason: null
- name: pods
  state: read
  reason: null
- name: hami-device-config
  state: read
  reason: null
- name: volcano-device-config
  state: read
  reason: null
- name: koordinator-devices
  state: unread
  reason: null
- name: gpushare-unhealthy-cards
  state: read
  reason: null
- name: dra-slices
  state: read
  reason: null
- name: dra-claims
  state: read
  reason: null
- name: dra-classes
  state: read
  reason: null
- name: dra-templates
  state: read
  reason: null
- name: resource-quotas
  state: read
  reason: null
- name: daemon-sets
  state: unread
  reason: null
- name: capi-machine-deployments
  state: read
  reason: null
- name: capi-machine-sets
  state: unread
  reason: null
- name: capi-machine-pools
  state: unread
  reason: null
- name: capi-machines
  state: read
  reason: null
- name: capi-machine-templates
  state: unread
  reason: null
- name: capi-pool-templates
  state: unread
  reason: null
- name: autoscaler-status
  state: read
  reason: null
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: a100-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: shared
    annotations:
      hami.io/node-nvidia-register: "GPU-332639ad-3d56-d6d5-0cde-ed3b98141574,10,81920,100,NVIDIA-A100-80GB,0,true,0,hami-core:GPU-05083c72-077a-fc17-40e3-83dd9243b66a,10,81920,100,NVIDIA-A100-80GB,0,true,1,hami-core:GPU-2680881f-3ec5-574e-33df-3f70049bc29c,10,81920,100,NVIDIA-A100-80GB,0,true,2,hami-core:GPU-fb657f35-0677-02ef-3264-d22b87542910,10,81920,100,NVIDIA-A100-80GB,0,true,3,hami-core:"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "40"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "40"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.11"
- apiVersion: v1
  kind: Node
  metadata:
    name: cpu-1
    creationTimestamp: "2025-11-17T09:00:00Z"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.81"
- apiVersion: v1
  kind: Node
  metadata:
    name: dra-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: serving
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.71"
- apiVersion: v1
  kind: Node
  metadata:
    name: h100-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: batch
      nvidia.com/gpu.product: NVIDIA-H100
      nvidia.com/gpu.count: "8"
      nvidia.com/gpu.memory: "81559"
  spec:
    providerID: "demo:///h100-1"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "8"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "8"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.41"
- apiVersion: v1
  kind: Node
  metadata:
    name: l4-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: notebooks
      nvidia.com/gpu.product: NVIDIA-L4-SHARED
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "23034"
      nvidia.com/gpu.replicas: "4"
  spec:
    providerID: "demo:///l4-1"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "8"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "8"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.51"
- apiVersion: v1
  kind: Node
  metadata:
    name: l4-2
    creationTimestamp: "2026-01-05T09:30:00Z"
    labels:
      pool: notebooks
      nvidia.com/gpu.present: "true"
  spec:
    providerID: "demo:///l4-2"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.52"
- apiVersion: v1
  kind: Node
  metadata:
    name: l40s-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: shared
    annotations:
      hami.io/node-nvidia-register: "GPU-df66b5e0-1857-74da-646c-848894103a4a,10,46080,100,NVIDIA-L40S,0,true,0,hami-core:GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c,10,46080,100,NVIDIA-L40S,0,true,1,hami-core:GPU-776d9d74-8065-db24-4e6a-74f62c9cd469,10,46080,100,NVIDIA-L40S,0,true,2,hami-core:GPU-e5dd3a3b-3726-486c-ab37-2176cad7b843,10,46080,100,NVIDIA-L40S,0,false,3,hami-core:"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "40"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/gpu: "30"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.12"
- apiVersion: v1
  kind: Node
  metadata:
    name: mig-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: serving
      nvidia.com/gpu.product: NVIDIA-A100-40GB
      nvidia.com/gpu.count: "2"
      nvidia.com/gpu.memory: "40960"
      nvidia.com/mig.strategy: mixed
      nvidia.com/mig-1g.5gb.memory: "4864"
      nvidia.com/mig-2g.10gb.memory: "9984"
      nvidia.com/mig-3g.20gb.memory: "19968"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/mig-1g.5gb: "4"
      nvidia.com/mig-2g.10gb: "2"
      nvidia.com/mig-3g.20gb: "2"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      nvidia.com/mig-1g.5gb: "4"
      nvidia.com/mig-2g.10gb: "2"
      nvidia.com/mig-3g.20gb: "2"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.61"
- apiVersion: v1
  kind: Node
  metadata:
    name: t4-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: shared
      aliyun.accelerator/nvidia_name: Tesla-T4
  spec:
    providerID: "demo:///t4-1"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      aliyun.com/gpu-mem: "60"
      aliyun.com/gpu-count: "4"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      aliyun.com/gpu-mem: "60"
      aliyun.com/gpu-count: "4"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.21"
- apiVersion: v1
  kind: Node
  metadata:
    name: t4-2
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: shared
      aliyun.accelerator/nvidia_name: Tesla-T4
  spec:
    unschedulable: true
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      aliyun.com/gpu-mem: "30"
      aliyun.com/gpu-count: "2"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      aliyun.com/gpu-mem: "30"
      aliyun.com/gpu-count: "2"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.22"
- apiVersion: v1
  kind: Node
  metadata:
    name: v100-1
    creationTimestamp: "2025-11-17T09:00:00Z"
    labels:
      pool: batch
    annotations:
      volcano.sh/node-vgpu-register: "GPU-c0eab4b3-da85-1468-ebea-c5167f869287,10,32768,NVIDIA-Tesla V100,true,hami-core:GPU-72d64192-5289-5bb1-6e4d-2ca97079c478,10,32768,NVIDIA-Tesla V100,true,hami-core:"
  status:
    capacity:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      volcano.sh/vgpu-number: "20"
      volcano.sh/vgpu-memory: "65536"
      volcano.sh/vgpu-cores: "200"
    allocatable:
      cpu: "64"
      memory: "512Gi"
      pods: "110"
      volcano.sh/vgpu-number: "20"
      volcano.sh/vgpu-memory: "65536"
      volcano.sh/vgpu-cores: "200"
    conditions:
    - type: Ready
      status: "True"
    addresses:
    - type: InternalIP
      address: "192.0.2.31"
- apiVersion: v1
  kind: Pod
  metadata:
    name: eval-9bz5w
    namespace: nlp
    creationTimestamp: "2026-01-05T11:18:00Z"
    labels:
      project: assistant
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-fb657f35-0677-02ef-3264-d22b87542910,NVIDIA,24576,30:;"
    ownerReferences:
    - kind: Job
      name: eval
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "24576"
          nvidia.com/gpucores: "30"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: lab-0
    namespace: nlp
    creationTimestamp: "2026-01-03T12:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: lab
      controller: true
  spec:
    containers:
    - name: jupyter
      resources:
        limits:
          nvidia.com/gpu: "1"
    nodeName: l4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: llm-0
    namespace: nlp
    creationTimestamp: "2026-01-02T12:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: llm
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "4"
    nodeName: h100-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: tag-m4v8s
    namespace: nlp
    creationTimestamp: "2026-01-05T10:25:00Z"
    labels:
      project: assistant
    annotations:
      volcano.sh/vgpu-ids-new: "GPU-c0eab4b3-da85-1468-ebea-c5167f869287,NVIDIA,10240,30:"
    ownerReferences:
    - kind: Job
      name: tag
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          volcano.sh/vgpu-number: "1"
          volcano.sh/vgpu-memory: "10240"
          volcano.sh/vgpu-cores: "30"
    nodeName: v100-1
    schedulerName: volcano
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: tune-q6vlp
    namespace: nlp
    creationTimestamp: "2026-01-05T11:52:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: Job
      name: tune
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "98304"
    schedulerName: hami-scheduler
  status:
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    name: tune-x7k2p
    namespace: nlp
    creationTimestamp: "2026-01-05T05:00:00Z"
    labels:
      project: assistant
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-332639ad-3d56-d6d5-0cde-ed3b98141574,NVIDIA,81920,100:;"
    ownerReferences:
    - kind: Job
      name: tune
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "81920"
          nvidia.com/gpucores: "100"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: chat-0
    namespace: serving
    creationTimestamp: "2025-12-24T12:00:00Z"
    labels:
      project: assistant
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-05083c72-077a-fc17-40e3-83dd9243b66a,NVIDIA,40960,50:;"
    ownerReferences:
    - kind: StatefulSet
      name: chat
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "40960"
          nvidia.com/gpucores: "50"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: chat-1
    namespace: serving
    creationTimestamp: "2026-01-02T12:00:00Z"
    labels:
      project: assistant
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-2680881f-3ec5-574e-33df-3f70049bc29c,NVIDIA,40960,50:;"
    ownerReferences:
    - kind: StatefulSet
      name: chat
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "40960"
          nvidia.com/gpucores: "50"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: embed-0
    namespace: serving
    creationTimestamp: "2025-12-24T12:00:00Z"
    labels:
      project: assistant
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-05083c72-077a-fc17-40e3-83dd9243b66a,NVIDIA,12288,20:;"
    ownerReferences:
    - kind: StatefulSet
      name: embed
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "12288"
          nvidia.com/gpucores: "20"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: guard-0
    namespace: serving
    creationTimestamp: "2025-12-28T12:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: guard
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/mig-3g.20gb: "1"
    nodeName: mig-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: ocr-0
    namespace: serving
    creationTimestamp: "2025-12-16T12:00:00Z"
    labels:
      project: assistant
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "0"
    ownerReferences:
    - kind: StatefulSet
      name: ocr
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          aliyun.com/gpu-mem: "7"
    nodeName: t4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: ocr-1
    namespace: serving
    creationTimestamp: "2025-12-16T12:00:00Z"
    labels:
      project: assistant
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "0"
    ownerReferences:
    - kind: StatefulSet
      name: ocr
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          aliyun.com/gpu-mem: "7"
    nodeName: t4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: rank-0
    namespace: serving
    creationTimestamp: "2026-01-04T07:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: rank
      controller: true
  spec:
    containers:
    - name: server
      resources:
        claims:
        - name: gpu
    nodeName: dra-1
    resourceClaims:
    - name: gpu
      resourceClaimName: rank-gpu
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: rank-1
    namespace: serving
    creationTimestamp: "2026-01-04T07:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: rank
      controller: true
  spec:
    containers:
    - name: server
      resources:
        claims:
        - name: gpu
    nodeName: dra-1
    resourceClaims:
    - name: gpu
      resourceClaimName: rank-gpu
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: spell-0
    namespace: serving
    creationTimestamp: "2025-12-28T12:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: spell
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/mig-1g.5gb: "1"
    nodeName: mig-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: spell-1
    namespace: serving
    creationTimestamp: "2025-12-28T12:00:00Z"
    labels:
      project: assistant
    ownerReferences:
    - kind: StatefulSet
      name: spell
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/mig-1g.5gb: "1"
    nodeName: mig-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: asr-0
    namespace: speech
    creationTimestamp: "2025-12-30T12:00:00Z"
    labels:
      project: captions
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "2"
    ownerReferences:
    - kind: StatefulSet
      name: asr
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          aliyun.com/gpu-mem: "10"
    nodeName: t4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: asr-1
    namespace: speech
    creationTimestamp: "2025-12-30T12:00:00Z"
    labels:
      project: captions
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "3"
    ownerReferences:
    - kind: StatefulSet
      name: asr
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          aliyun.com/gpu-mem: "6"
    nodeName: t4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: asr-2
    namespace: speech
    creationTimestamp: "2025-12-06T12:00:00Z"
    labels:
      project: captions
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "0"
    ownerReferences:
    - kind: StatefulSet
      name: asr
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          aliyun.com/gpu-mem: "10"
    nodeName: t4-2
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: cut-c2n7v
    namespace: speech
    creationTimestamp: "2026-01-05T08:40:00Z"
    labels:
      project: captions
    annotations:
      volcano.sh/vgpu-ids-new: "GPU-c0eab4b3-da85-1468-ebea-c5167f869287,NVIDIA,16384,50:"
    ownerReferences:
    - kind: Job
      name: cut
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          volcano.sh/vgpu-number: "1"
          volcano.sh/vgpu-memory: "16384"
          volcano.sh/vgpu-cores: "50"
    nodeName: v100-1
    schedulerName: volcano
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: lab-0
    namespace: speech
    creationTimestamp: "2026-01-05T07:00:00Z"
    labels:
      project: captions
    ownerReferences:
    - kind: StatefulSet
      name: lab
      controller: true
  spec:
    containers:
    - name: jupyter
      resources:
        limits:
          nvidia.com/gpu: "1"
    nodeName: l4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: tts-0
    namespace: speech
    creationTimestamp: "2026-01-03T12:00:00Z"
    labels:
      project: captions
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c,NVIDIA,12288,25:;"
    ownerReferences:
    - kind: StatefulSet
      name: tts
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "12288"
          nvidia.com/gpucores: "25"
    nodeName: l40s-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: detect-0
    namespace: vision
    creationTimestamp: "2025-12-31T12:00:00Z"
    labels:
      project: search
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-df66b5e0-1857-74da-646c-848894103a4a,NVIDIA,20480,40:;"
    ownerReferences:
    - kind: StatefulSet
      name: detect
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "20480"
          nvidia.com/gpucores: "40"
    nodeName: l40s-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: detect-1
    namespace: vision
    creationTimestamp: "2025-12-31T12:00:00Z"
    labels:
      project: search
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-df66b5e0-1857-74da-646c-848894103a4a,NVIDIA,20480,40:;"
    ownerReferences:
    - kind: StatefulSet
      name: detect
      controller: true
  spec:
    containers:
    - name: server
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "20480"
          nvidia.com/gpucores: "40"
    nodeName: l40s-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: gen-t8wmc
    namespace: vision
    creationTimestamp: "2026-01-04T17:00:00Z"
    labels:
      project: search
    ownerReferences:
    - kind: Job
      name: gen
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "2"
    nodeName: h100-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: lab-0
    namespace: vision
    creationTimestamp: "2025-12-27T12:00:00Z"
    labels:
      project: search
    annotations:
      hami.io/vgpu-devices-allocated: "GPU-2680881f-3ec5-574e-33df-3f70049bc29c,NVIDIA,16384,0:;"
    ownerReferences:
    - kind: StatefulSet
      name: lab
      controller: true
  spec:
    containers:
    - name: jupyter
      resources:
        limits:
          nvidia.com/gpu: "1"
          nvidia.com/gpumem: "16384"
    nodeName: a100-1
    schedulerName: hami-scheduler
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: lab-1
    namespace: vision
    creationTimestamp: "2026-01-01T12:00:00Z"
    labels:
      project: search
    annotations:
      ALIYUN_COM_GPU_MEM_IDX: "1"
    ownerReferences:
    - kind: StatefulSet
      name: lab
      controller: true
  spec:
    containers:
    - name: jupyter
      resources:
        limits:
          aliyun.com/gpu-mem: "4"
    nodeName: t4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: lab-2
    namespace: vision
    creationTimestamp: "2025-12-25T12:00:00Z"
    labels:
      project: search
    ownerReferences:
    - kind: StatefulSet
      name: lab
      controller: true
  spec:
    containers:
    - name: jupyter
      resources:
        limits:
          nvidia.com/gpu: "1"
    nodeName: l4-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-0
    namespace: vision
    creationTimestamp: "2026-01-05T11:35:00Z"
    labels:
      project: search
    ownerReferences:
    - kind: StatefulSet
      name: train
      controller: true
  spec:
    containers:
    - name: main
      resources:
        limits:
          aliyun.com/gpu-mem: "12"
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: "0/11 nodes are available: 1 Insufficient GPU Memory in one device, 1 node(s) were unschedulable, 9 Insufficient aliyun.com/gpu-mem."
- kind: ConfigMap
  metadata:
    name: volcano-vgpu-device-config
    namespace: kube-system
  data:
    device-config.yaml: "nvidia: {gpuMemoryFactor: 1}"
- kind: ResourceSlice
  metadata:
    name: dra-1-gpu
  spec:
    driver: gpu.nvidia.com
    nodeName: dra-1
    pool:
      name: dra-1
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: gpu-0
      attributes:
        uuid:
          string: GPU-13313787-6e26-fb4c-4088-bb8cccd04195
        productName:
          string: "NVIDIA A10"
      capacity:
        memory:
          value: "22Gi"
    - name: gpu-1
      attributes:
        uuid:
          string: GPU-9948c645-c094-2477-94f4-c7acdbeb2bb6
        productName:
          string: "NVIDIA A10"
      capacity:
        memory:
          value: "22Gi"
- kind: ResourceClaim
  metadata:
    name: rank-gpu
    namespace: serving
  status:
    allocation:
      devices:
        results:
        - request: gpu
          driver: gpu.nvidia.com
          pool: dra-1
          device: gpu-0
- kind: DeviceClass
  metadata:
    name: gpu.nvidia.com
  spec:
    selectors:
    - cel:
        expression: "device.driver == 'gpu.nvidia.com'"
- kind: MachineDeployment
  metadata:
    name: h100
    namespace: fleet
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
  spec:
    clusterName: demo
    replicas: 2
- kind: MachineDeployment
  metadata:
    name: h200
    namespace: fleet
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
      capacity.cluster-autoscaler.kubernetes.io/cpu: "192"
      capacity.cluster-autoscaler.kubernetes.io/memory: "2Ti"
      capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
      capacity.cluster-autoscaler.kubernetes.io/gpu-count: "8"
      capacity.cluster-autoscaler.kubernetes.io/labels: "cluster-api/accelerator=NVIDIA-H200"
  spec:
    clusterName: demo
    replicas: 0
- kind: MachineDeployment
  metadata:
    name: l4
    namespace: fleet
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "6"
  spec:
    clusterName: demo
    replicas: 2
- kind: MachineDeployment
  metadata:
    name: t4
    namespace: fleet
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
  spec:
    clusterName: demo
    replicas: 1
- kind: Machine
  metadata:
    name: h100-1
    namespace: fleet
    labels:
      cluster.x-k8s.io/deployment-name: h100
  spec:
    clusterName: demo
    providerID: "demo:///h100-1"
  status:
    phase: Running
    nodeRef:
      name: h100-1
- kind: Machine
  metadata:
    name: h100-2
    namespace: fleet
    creationTimestamp: "2026-01-05T11:56:00Z"
    labels:
      cluster.x-k8s.io/deployment-name: h100
  spec:
    clusterName: demo
    providerID: "demo:///h100-2"
  status:
    phase: Provisioning
- kind: Machine
  metadata:
    name: l4-1
    namespace: fleet
    labels:
      cluster.x-k8s.io/deployment-name: l4
  spec:
    clusterName: demo
    providerID: "demo:///l4-1"
  status:
    phase: Running
    nodeRef:
      name: l4-1
- kind: Machine
  metadata:
    name: l4-2
    namespace: fleet
    labels:
      cluster.x-k8s.io/deployment-name: l4
  spec:
    clusterName: demo
    providerID: "demo:///l4-2"
  status:
    phase: Running
    nodeRef:
      name: l4-2
- kind: Machine
  metadata:
    name: t4-1
    namespace: fleet
    labels:
      cluster.x-k8s.io/deployment-name: t4
  spec:
    clusterName: demo
    providerID: "demo:///t4-1"
  status:
    phase: Running
    nodeRef:
      name: t4-1
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: a100-1
  uuid: GPU-332639ad-3d56-d6d5-0cde-ed3b98141574
  value: "78920024064"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: a100-1
  uuid: GPU-332639ad-3d56-d6d5-0cde-ed3b98141574
  value: "97"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: tune-x7k2p
  uuid: GPU-332639ad-3d56-d6d5-0cde-ed3b98141574
  namespace: nlp
  pod: tune-x7k2p
  value: "78383153152"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: tune-x7k2p
  uuid: GPU-332639ad-3d56-d6d5-0cde-ed3b98141574
  namespace: nlp
  pod: tune-x7k2p
  value: "97"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: tune-x7k2p
  uuid: GPU-332639ad-3d56-d6d5-0cde-ed3b98141574
  namespace: nlp
  pod: tune-x7k2p
  value: "0"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: a100-1
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  value: "43486543872"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: a100-1
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  value: "50"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: chat-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: chat-0
  value: "39728447488"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: chat-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: chat-0
  value: "46"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: chat-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: chat-0
  value: "0"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: embed-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: embed-0
  value: "3221225472"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: embed-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: embed-0
  value: "4"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: embed-0
  uuid: GPU-05083c72-077a-fc17-40e3-83dd9243b66a
  namespace: serving
  pod: embed-0
  value: "12"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: a100-1
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  value: "41339060224"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: a100-1
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  value: "41"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: chat-1
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: serving
  pod: chat-1
  value: "39728447488"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: chat-1
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: serving
  pod: chat-1
  value: "41"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: chat-1
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: serving
  pod: chat-1
  value: "0"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: lab-0
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: vision
  pod: lab-0
  value: "1073741824"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: lab-0
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: vision
  pod: lab-0
  value: "0"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: lab-0
  uuid: GPU-2680881f-3ec5-574e-33df-3f70049bc29c
  namespace: vision
  pod: lab-0
  value: "273600"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: a100-1
  uuid: GPU-fb657f35-0677-02ef-3264-d22b87542910
  value: "10200547328"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: a100-1
  uuid: GPU-fb657f35-0677-02ef-3264-d22b87542910
  value: "28"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: a100-1
  target: eval-9bz5w
  uuid: GPU-fb657f35-0677-02ef-3264-d22b87542910
  namespace: nlp
  pod: eval-9bz5w
  value: "9663676416"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: a100-1
  target: eval-9bz5w
  uuid: GPU-fb657f35-0677-02ef-3264-d22b87542910
  namespace: nlp
  pod: eval-9bz5w
  value: "28"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: a100-1
  target: eval-9bz5w
  uuid: GPU-fb657f35-0677-02ef-3264-d22b87542910
  namespace: nlp
  pod: eval-9bz5w
  value: "0"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: l40s-1
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  value: "13421772800"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: l40s-1
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  value: "41"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: l40s-1
  target: detect-0
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-0
  value: "6442450944"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: l40s-1
  target: detect-0
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-0
  value: "22"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: l40s-1
  target: detect-0
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-0
  value: "0"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: l40s-1
  target: detect-1
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-1
  value: "6442450944"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: l40s-1
  target: detect-1
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-1
  value: "19"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: l40s-1
  target: detect-1
  uuid: GPU-df66b5e0-1857-74da-646c-848894103a4a
  namespace: vision
  pod: detect-1
  value: "1"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: l40s-1
  uuid: GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c
  value: "14495514624"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: l40s-1
  uuid: GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c
  value: "24"
- kind: UsageSample
  metric: hami_vgpu_memory_used_bytes
  node: l40s-1
  target: tts-0
  uuid: GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c
  namespace: speech
  pod: tts-0
  value: "13958643712"
- kind: UsageSample
  metric: hami_container_device_utilization_ratio
  node: l40s-1
  target: tts-0
  uuid: GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c
  namespace: speech
  pod: tts-0
  value: "24"
- kind: UsageSample
  metric: hami_container_last_kernel_elapsed_seconds
  node: l40s-1
  target: tts-0
  uuid: GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c
  namespace: speech
  pod: tts-0
  value: "0"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: l40s-1
  uuid: GPU-776d9d74-8065-db24-4e6a-74f62c9cd469
  value: "536870912"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: l40s-1
  uuid: GPU-776d9d74-8065-db24-4e6a-74f62c9cd469
  value: "0"
- kind: UsageSample
  metric: hami_host_gpu_memory_used_bytes
  node: l40s-1
  uuid: GPU-e5dd3a3b-3726-486c-ab37-2176cad7b843
  value: "536870912"
- kind: UsageSample
  metric: hami_host_gpu_utilization_ratio
  node: l40s-1
  uuid: GPU-e5dd3a3b-3726-486c-ab37-2176cad7b843
  value: "0"
- kind: UsageSample
  metric: HostGPUMemoryUsage
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  value: "17716740096"
- kind: UsageSample
  metric: HostCoreUtilization
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  value: "48"
- kind: UsageSample
  metric: vGPU_device_memory_usage_in_bytes
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: speech
  pod: cut-c2n7v
  value: "15032385536"
- kind: UsageSample
  metric: Device_utilization_desc_of_container
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: speech
  pod: cut-c2n7v
  value: "48"
- kind: UsageSample
  metric: Device_last_kernel_of_container
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: speech
  pod: cut-c2n7v
  value: "0"
- kind: UsageSample
  metric: vGPU_device_memory_usage_in_bytes
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: nlp
  pod: tag-m4v8s
  value: "2147483648"
- kind: UsageSample
  metric: Device_utilization_desc_of_container
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: nlp
  pod: tag-m4v8s
  value: "0"
- kind: UsageSample
  metric: Device_last_kernel_of_container
  node: v100-1
  uuid: GPU-c0eab4b3-da85-1468-ebea-c5167f869287
  namespace: nlp
  pod: tag-m4v8s
  value: "4500"
- kind: UsageSample
  metric: HostGPUMemoryUsage
  node: v100-1
  uuid: GPU-72d64192-5289-5bb1-6e4d-2ca97079c478
  value: "536870912"
- kind: UsageSample
  metric: HostCoreUtilization
  node: v100-1
  uuid: GPU-72d64192-5289-5bb1-6e4d-2ca97079c478
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-1
  index: "0"
  value: "12288"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-1
  index: "0"
  value: "63"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-1
  index: "1"
  value: "11264"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-1
  index: "1"
  value: "88"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-1
  index: "2"
  value: "8192"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-1
  index: "2"
  value: "35"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-1
  index: "3"
  value: "2048"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-1
  index: "3"
  value: "3"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-2
  index: "0"
  value: "512"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-2
  index: "0"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: t4-2
  index: "1"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: t4-2
  index: "1"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: llm-0
  index: "0"
  namespace: nlp
  pod: llm-0
  value: "77824"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: llm-0
  index: "0"
  namespace: nlp
  pod: llm-0
  value: "99"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: llm-0
  index: "1"
  namespace: nlp
  pod: llm-0
  value: "77824"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: llm-0
  index: "1"
  namespace: nlp
  pod: llm-0
  value: "98"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: llm-0
  index: "2"
  namespace: nlp
  pod: llm-0
  value: "77824"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: llm-0
  index: "2"
  namespace: nlp
  pod: llm-0
  value: "99"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: llm-0
  index: "3"
  namespace: nlp
  pod: llm-0
  value: "77824"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: llm-0
  index: "3"
  namespace: nlp
  pod: llm-0
  value: "96"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: gen-t8wmc
  index: "4"
  namespace: vision
  pod: gen-t8wmc
  value: "20480"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: gen-t8wmc
  index: "4"
  namespace: vision
  pod: gen-t8wmc
  value: "31"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  target: gen-t8wmc
  index: "5"
  namespace: vision
  pod: gen-t8wmc
  value: "20480"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  target: gen-t8wmc
  index: "5"
  namespace: vision
  pod: gen-t8wmc
  value: "29"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  index: "6"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  index: "6"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: h100-1
  index: "7"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: h100-1
  index: "7"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: l4-1
  index: "0"
  value: "9216"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: l4-1
  index: "0"
  value: "12"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: l4-1
  index: "1"
  value: "1536"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: l4-1
  index: "1"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: mig-1
  target: spell-0
  index: "0"
  migInstance: "1"
  namespace: serving
  pod: spell-0
  value: "3584"
- kind: UsageSample
  metric: DCGM_FI_PROF_GR_ENGINE_ACTIVE
  node: mig-1
  target: spell-0
  index: "0"
  migInstance: "1"
  namespace: serving
  pod: spell-0
  value: "0.41999999999999998"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: mig-1
  target: spell-1
  index: "0"
  migInstance: "2"
  namespace: serving
  pod: spell-1
  value: "3584"
- kind: UsageSample
  metric: DCGM_FI_PROF_GR_ENGINE_ACTIVE
  node: mig-1
  target: spell-1
  index: "0"
  migInstance: "2"
  namespace: serving
  pod: spell-1
  value: "0.38"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: mig-1
  target: guard-0
  index: "1"
  migInstance: "1"
  namespace: serving
  pod: guard-0
  value: "7168"
- kind: UsageSample
  metric: DCGM_FI_PROF_GR_ENGINE_ACTIVE
  node: mig-1
  target: guard-0
  index: "1"
  migInstance: "1"
  namespace: serving
  pod: guard-0
  value: "0.11"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: dra-1
  index: "0"
  value: "15360"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: dra-1
  index: "0"
  value: "54"
- kind: UsageSample
  metric: DCGM_FI_DEV_FB_USED
  node: dra-1
  index: "1"
  value: "0"
- kind: UsageSample
  metric: DCGM_FI_DEV_GPU_UTIL
  node: dra-1
  index: "1"
  value: "0"
whole: true
