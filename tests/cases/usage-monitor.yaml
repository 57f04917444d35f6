apiVersion: v1
kind: List
about: HAMi's monitor, under its old and new names. Pod pair has two containers, and wide two cards.
files:
  new.txt: |
    # HELP hami_host_gpu_memory_used_bytes GPU device memory usage
    # TYPE hami_host_gpu_memory_used_bytes gauge
    hami_host_gpu_memory_used_bytes{device_index="0",device_uuid="GPU-a",zone="vGPU"} 5.36870912e+09
    hami_host_gpu_memory_used_bytes{device_index="1",device_uuid="GPU-b",zone="vGPU"} 4.294967296e+09
    hami_host_gpu_utilization_ratio{device_index="0",device_uuid="GPU-a",zone="vGPU"} 71
    hami_host_gpu_utilization_ratio{device_index="1",device_uuid="GPU-b",zone="vGPU"} 1
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="pair",vdevice_index="0"} 1073741824
    hami_vgpu_memory_used_bytes{container="y",device_uuid="GPU-a",namespace="ml",pod="pair",vdevice_index="0"} 536870912
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-b",namespace="ml",pod="wide",vdevice_index="0"} 3221225472
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="wide",vdevice_index="1"} 2147483648
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-a",namespace="other",pod="pair",vdevice_index="0"} 1073741824
    hami_vgpu_memory_limit_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="pair",vdevice_index="0"} 4294967296
    hami_container_device_memory_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="pair",vdevice_index="0"} 1073741824
    hami_container_device_utilization_ratio{container="x",device_uuid="GPU-a",namespace="ml",pod="pair"} 30
    hami_container_device_utilization_ratio{container="y",device_uuid="GPU-a",namespace="ml",pod="pair"} 5
    hami_container_last_kernel_elapsed_seconds{container="x",device_uuid="GPU-a",namespace="ml",pod="pair"} 7200
    hami_container_last_kernel_elapsed_seconds{container="y",device_uuid="GPU-a",namespace="ml",pod="pair"} 600
    hami_gpu_memory_allocated_bytes{device_uuid="GPU-a",node="n1"} 10737418240
  old.txt: |
    HostGPUMemoryUsage{deviceidx="0",deviceuuid="GPU-a",zone="vGPU"} 5368709120
    HostGPUMemoryUsage{deviceidx="1",deviceuuid="GPU-b",zone="vGPU"} 4294967296
    HostCoreUtilization{deviceidx="0",deviceuuid="GPU-a",zone="vGPU"} 71
    HostCoreUtilization{deviceidx="1",deviceuuid="GPU-b",zone="vGPU"} 1
    vGPU_device_memory_usage_in_bytes{ctrname="x",deviceuuid="GPU-a",podname="pair",podnamespace="ml",vdeviceid="0"} 1073741824
    vGPU_device_memory_usage_in_bytes{ctrname="y",deviceuuid="GPU-a",podname="pair",podnamespace="ml",vdeviceid="0"} 536870912
    vGPU_device_memory_usage_in_bytes{ctrname="x",deviceuuid="GPU-b",podname="wide",podnamespace="ml",vdeviceid="0"} 3221225472
    vGPU_device_memory_usage_in_bytes{ctrname="x",deviceuuid="GPU-a",podname="wide",podnamespace="ml",vdeviceid="1"} 2147483648
    Device_memory_desc_of_container{ctrname="x",deviceuuid="GPU-a",podname="pair",podnamespace="ml",vdeviceid="0"} 1073741824
    Device_utilization_desc_of_container{ctrname="x",deviceuuid="GPU-a",podname="pair",podnamespace="ml"} 30
    Device_utilization_desc_of_container{ctrname="y",deviceuuid="GPU-a",podname="pair",podnamespace="ml"} 5
    Device_last_kernel_of_container{ctrname="x",deviceuuid="GPU-a",podname="pair",podnamespace="ml"} 7200
    Device_last_kernel_of_container{ctrname="y",deviceuuid="GPU-a",podname="pair",podnamespace="ml"} 600
  half-known.txt: |
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="pair"} 1073741824
    hami_vgpu_memory_used_bytes{container="y",device_uuid="GPU-a",namespace="ml",pod="pair"} NaN
    hami_vgpu_memory_used_bytes{container="x",device_uuid="GPU-a",namespace="ml",pod="wide"} 0
  other-card.txt: |
    DCGM_FI_DEV_FB_USED{gpu="0",UUID="GPU-z",Hostname="n1"} 100
    DCGM_FI_DEV_FB_USED{gpu="0",UUID="GPU-b",Hostname="n1"} 200
expect:
- &cards
  run: [gpus, --metrics, new.txt]
  jq: '.nodes[0] | [.usedMiB, .utilizationPercent, (.gpus[] | [.usedMiB, .utilizationPercent, .pods[].usedMiB])]'
  is: [9216, 36, [5120, 71, 1536, 2048], [4096, 1, 3072]]
- {<<: *cards, run: [gpus, --metrics, old.txt]}
- {<<: *cards, run: [gpus, --metrics, old.txt, --metrics, new.txt]}
- {<<: *cards, run: [gpus, --metrics, new.txt, --metrics, new.txt]}
- {<<: *cards, run: [gpus], is: [null, null, [null, null, null, null], [null, null, null]]}
- {<<: *cards, run: [gpus, --metrics, half-known.txt], is: [null, null, [null, null, null, 0], [null, null, null]]}
- {<<: *cards, run: [gpus, --metrics, other-card.txt], is: [null, null, [null, null, null, null], [200, null, null]]}
- &idle
  run: [idle, --metrics, new.txt]
  jq: '[.unusedMiB, (.pods[] | [.name, .allocatedMiB, .usedMiB, .unusedMiB, .utilizationPercent, .idleSeconds, .source])]'
  is: [6656, [pair, 8192, 1536, 6656, 35, 600, vgpu-monitor], [wide, 4096, 5120, -1024, null, null, vgpu-monitor]]
- {<<: *idle, run: [idle, --metrics, old.txt]}
- {run: [idle, --metrics, half-known.txt], jq: '[.pods, .unusedMiB, .podsWithUnknownUsage]', is: [[], null, 2]}
- {run: [idle, --metrics, new.txt, -l, app=wide], jq: '[.unusedMiB, .pods[].name]', is: [0, wide]}
- run: [check, --metrics, new.txt]
  jq: '[.findings[] | select(.code | endswith("overused")) | [.code, .severity, .node, .pod]] | sort'
  is: [[gpu-overused, warning, n1, null], [share-overused, warning, n1, ml/wide]]
items:
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/node-nvidia-register: "GPU-a,10,15360,100,NVIDIA-Tesla T4,0,true,0,hami-core:GPU-b,10,15360,100,NVIDIA-Tesla T4,0,true,1,hami-core:"
  status:
    capacity: {nvidia.com/gpu: "20"}
    conditions: [{type: Ready, status: "True"}]
- kind: Pod
  metadata:
    name: pair
    namespace: ml
    annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,4096,0:;GPU-a,NVIDIA,4096,0:;"}
  spec:
    nodeName: n1
    containers:
    - {name: x, resources: {limits: {nvidia.com/gpu: "1"}}}
    - {name: "y", resources: {limits: {nvidia.com/gpu: "1"}}}
  status: {phase: Running}
- kind: Pod
  metadata:
    name: wide
    namespace: ml
    labels: {app: wide}
    annotations: {hami.io/vgpu-devices-allocated: "GPU-b,NVIDIA,2048,0:GPU-a,NVIDIA,2048,0:;"}
  spec:
    nodeName: n1
    containers: [{name: x, resources: {limits: {nvidia.com/gpu: "2"}}}]
  status: {phase: Running}
