kind: List
about: >
  With no device config, only the register tells HAMi's release: JSON is read from v2.8 on. The card has 15360 MiB, of which
  one pod holds 5000. What all of those releases agree on is certain, and the rest is unknown.
expect:
- {run: [why, plain], jq: &verdict '.pods[0] | [.verdict, .cause]', is: [fits, unexplained]}
# Only v2.4 would ignore the mode, and it cannot read this register.
- {run: [why, mode], jq: *verdict, is: [never, not-offered]}
# Only v2.10 knows mutex.
- {run: [why, mutex], jq: *verdict, is: [unknown, unchecked]}
# Only v2.10 trims the items of a list.
- {run: [why, listed], jq: *verdict, is: [unknown, unchecked]}
# 10360 / 3000.
- {run: [fit, --memory, 3000Mi], jq: .count, is: 3}
items:
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":15360,"devcore":100,"type":"T4","mode":"hami-core","health":true}]'
  status: {capacity: &slots {nvidia.com/gpu: 10}, allocatable: *slots, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: holder, namespace: ml, annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,5000,0:;"}}
  spec: {nodeName: n1, schedulerName: hami-scheduler, containers: &small [{name: main, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]}
- {kind: Pod, metadata: {name: plain, namespace: ml}, spec: &waiting {schedulerName: hami-scheduler, containers: *small}}
- {kind: Pod, metadata: {name: mode, namespace: ml, annotations: {nvidia.com/vgpu-mode: mig}}, spec: *waiting}
- {kind: Pod, metadata: {name: mutex, namespace: ml, annotations: {hami.io/gpu-scheduler-policy: mutex}}, spec: *waiting}
- {kind: Pod, metadata: {name: listed, namespace: ml, annotations: {nvidia.com/use-gpuuuid: "GPU-b, GPU-a"}}, spec: *waiting}
