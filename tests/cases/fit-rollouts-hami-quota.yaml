apiVersion: v1
kind: List
about: Deployment api holds all 8000 MiB of its namespace's HAMi quota, and the cards have room to spare.
expect:
- {run: [fit, -f, same.yaml], jq: '[.fits, .count]', is: [true, 2], exit: 0}
- {run: [fit, -f, larger.yaml], jq: '[.fits, (.workloads[0].reason | test("quota q"))]', is: [null, true], exit: 3}
files:
  same.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: ml}
    spec:
      strategy: {type: Recreate}
      template: {spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4000}}}]}}
  larger.yaml: |
    kind: Deployment
    metadata: {name: api, namespace: ml}
    spec:
      strategy: {type: Recreate}
      template: {spec: {containers: [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 6000}}}]}}
items:
- kind: Node
  metadata: {name: n1, annotations: {hami.io/node-nvidia-register: "GPU-a,10,16384,100,NVIDIA-T4,0,true,0,hami-core:"}}
  status: &s {capacity: {nvidia.com/gpu: 10}, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: n2, annotations: {hami.io/node-nvidia-register: "GPU-b,10,16384,100,NVIDIA-T4,0,true,0,hami-core:"}}
  status: *s
- kind: Pod
  metadata: {name: api-1, namespace: ml, labels: {pod-template-hash: h}, ownerReferences: &o [{kind: ReplicaSet, name: api-h, controller: true}], annotations: {hami.io/vgpu-devices-allocated: "GPU-a,NVIDIA,4000,0:;"}}
  spec: {nodeName: n1, schedulerName: hami-scheduler, containers: &c [{name: c0, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4000}}}]}
- kind: Pod
  metadata: {name: api-2, namespace: ml, labels: {pod-template-hash: h}, ownerReferences: *o, annotations: {hami.io/vgpu-devices-allocated: "GPU-b,NVIDIA,4000,0:;"}}
  spec: {nodeName: n2, schedulerName: hami-scheduler, containers: *c}
- {kind: ResourceQuota, metadata: {name: q, namespace: ml}, spec: {hard: {limits.nvidia.com/gpumem: 8000}}, status: {hard: {limits.nvidia.com/gpumem: 8000}, used: {}}}
