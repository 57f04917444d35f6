# The vGPU card, which is reported unhealthy, has 1502 of 2302 blocks of 10 MiB free. The older node has 6000 and 16000 MiB.
kind: List
items:
- kind: ConfigMap
  metadata: {name: volcano-vgpu-device-config, namespace: kube-system}
  data:
    device-config.yaml: |
      nvidia: {gpuMemoryFactor: 10}
- kind: Node
  metadata:
    name: vgpu
    annotations:
      volcano.sh/node-vgpu-register: "GPU-v,10,2302,NVIDIA-NVIDIA A10,false,hami-core:"
  status: {capacity: &vgpu {volcano.sh/vgpu-number: 10, volcano.sh/vgpu-memory: 2302, volcano.sh/vgpu-cores: 100}, allocatable: *vgpu, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: older
    annotations:
      volcano.sh/gpu-unhealthy-ids: "2"
  status: {capacity: &older {volcano.sh/gpu-number: 3, volcano.sh/gpu-memory: 48000}, allocatable: *older, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: a, namespace: ml, annotations: {volcano.sh/vgpu-ids-new: "GPU-v,NVIDIA,800,25:"}}
  spec: {nodeName: vgpu, schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 800}}}]}
- kind: Pod
  metadata: {name: b, ownerReferences: [{kind: Job, name: b, controller: true}], namespace: ml, annotations: {volcano.sh/gpu-index: "0"}}
  spec: {nodeName: older, schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/gpu-memory: 10000}}}]}
- kind: Pod
  metadata: {name: exact, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1502, volcano.sh/vgpu-cores: 75}}}]}
- kind: Pod
  metadata: {name: more, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1503}}}]}
- kind: Pod
  metadata: {name: percent, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1, volcano.sh/vgpu-memory-percentage: 66}}}]}
- kind: Pod
  metadata: {name: mib, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 8000}}}]}
- kind: Pod
  metadata: {name: lost, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1}}}]}
- kind: Pod
  metadata: {name: types, namespace: ml, annotations: {nvidia.com/use-gputype: a10, nvidia.com/nouse-gputype: a10}}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1}}}]}
- kind: Pod
  metadata: {name: uuid, namespace: ml, annotations: {volcano.sh/vgpu-nouse-gpuuuid: GPU-v}}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/vgpu-memory: 1}}}]}
- kind: Pod
  metadata: {name: one-card, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/gpu-number: 1}}}]}
- kind: Pod
  metadata: {name: two-cards, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/gpu-number: 2}}}]}
- kind: Pod
  metadata: {name: too-large, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: c0, resources: {limits: {volcano.sh/gpu-memory: 16001}}}]}
- kind: Pod
  metadata: {name: old-lost, namespace: ml}
  spec: {containers: [{name: c0, resources: {limits: {volcano.sh/gpu-memory: 1}}}]}

filters:
- &verdict '.pods[0].verdict'
- &room '.pods[0] | [.verdict, [.makeRoom[].name]]'
- &counts '[.nodes[] | select(.count > 0) | {(.name): .count}] | add // {}'
expect:
- {run: [], jq: .totals.nodeCount, is: 2}
- {run: [why, exact], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("queues"))]', is: [fits, true]}
- {run: [why, more], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("15020 MiB free"))]', is: [not-now, true]}
- {run: [why, percent], jq: *verdict, is: not-now}
- {run: [why, mib], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("write 800"))]', is: [never, true]}
- {run: [why, lost], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("schedulerName: volcano"))]', is: [wrong-scheduler, true]}
- {run: [why, types], jq: *verdict, is: fits}
- {run: [why, uuid], jq: '.pods[0] | [.verdict, any(.summary, .nodes[].reasons[], .notChecked[]; contains("UUID"))]', is: [never, true]}
- {run: [why, one-card], jq: *verdict, is: fits}
- {run: [why, two-cards], jq: *room, is: [not-now, ["b"]]}
- {run: [why, too-large], jq: *verdict, is: never}
- {run: [why, old-lost], jq: *verdict, is: wrong-scheduler}
# 501 blocks.
- {run: [fit, --memory, 5001Mi], jq: *counts, is: {older: 4, vgpu: 2}}
- {run: [fit, --memory, 1Gi, --cores, '25'], jq: *counts, is: {vgpu: 3}}
