# What happens in the cluster of demo.yaml under --demo -w. A round leaves the allocation as it found
# it, and the next one follows. A step comes `after` so many seconds, and is one of:
#   pod: NAMESPACE/NAME   merges `set` into the pod, which is created if need be
#   node: NAME            merges `set` into the node
#   terminate: NAMESPACE/NAME
#   delete: NAMESPACE/NAME
# `diff --demo` compares two moments of the first round, which cmd/diff.c names.
- after: 1
  pod: nlp/eval-r4t8d
  set:
    metadata:
      labels: {project: assistant}
      ownerReferences: [{kind: Job, name: eval, controller: true}]
    spec:
      schedulerName: hami-scheduler
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 40960, nvidia.com/gpucores: 50}}}]
- after: 1
  pod: nlp/eval-r4t8d
  set:
    metadata: {annotations: {hami.io/vgpu-devices-allocated: "GPU-fb657f35-0677-02ef-3264-d22b87542910,NVIDIA,40960,50:;"}}
    spec: {nodeName: a100-1}
- {after: 1, pod: nlp/eval-r4t8d, set: &running {status: {phase: Running}}}

- after: 1
  pod: speech/align-w5h2k
  set:
    metadata:
      labels: {project: captions}
      ownerReferences: [{kind: Job, name: align, controller: true}]
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 24576, volcano.sh/vgpu-cores: 80}}}]
- after: 2
  pod: speech/align-w5h2k
  set:
    metadata: {annotations: {volcano.sh/vgpu-ids-new: "GPU-72d64192-5289-5bb1-6e4d-2ca97079c478,NVIDIA,24576,80:"}}
    spec: {nodeName: v100-1}
- {after: 1, pod: speech/align-w5h2k, set: *running}

# One job takes the last two whole cards, and the next has to wait for it.
- after: 1
  pod: vision/gen-b6n3x
  set: &gen
    metadata:
      labels: {project: search}
      ownerReferences: [{kind: Job, name: gen, controller: true}]
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
- {after: 1, pod: vision/gen-b6n3x, set: &on-h100 {spec: {nodeName: h100-1}}}
- {after: 1, pod: vision/gen-b6n3x, set: *running}
- {after: 1, pod: vision/gen-z9f4q, set: *gen}

- after: 2
  pod: serving/ocr-2
  set:
    metadata:
      labels: {project: assistant}
      ownerReferences: [{kind: StatefulSet, name: ocr, controller: true}]
    spec: {containers: [{name: server, resources: {limits: {aliyun.com/gpu-mem: 7}}}]}
- after: 1
  pod: serving/ocr-2
  set:
    metadata: {annotations: {ALIYUN_COM_GPU_MEM_IDX: "3"}}
    spec: {nodeName: t4-1}
- {after: 1, pod: serving/ocr-2, set: *running}

# A second card of l40s-1 fails.
- after: 2
  node: l40s-1
  set:
    metadata:
      annotations:
        hami.io/node-nvidia-register: "\
          GPU-df66b5e0-1857-74da-646c-848894103a4a,10,46080,100,NVIDIA-L40S,0,true,0,hami-core:\
          GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c,10,46080,100,NVIDIA-L40S,0,false,1,hami-core:\
          GPU-776d9d74-8065-db24-4e6a-74f62c9cd469,10,46080,100,NVIDIA-L40S,0,true,2,hami-core:\
          GPU-e5dd3a3b-3726-486c-ab37-2176cad7b843,10,46080,100,NVIDIA-L40S,0,false,3,hami-core:"
    status: {allocatable: {nvidia.com/gpu: 20}}

- after: 2
  pod: speech/tts-1
  set:
    metadata:
      labels: {project: captions}
      ownerReferences: [{kind: StatefulSet, name: tts, controller: true}]
    spec:
      schedulerName: hami-scheduler
      containers: [{name: server, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 12288, nvidia.com/gpucores: 25}}}]
- after: 1
  pod: speech/tts-1
  set:
    metadata: {annotations: {hami.io/vgpu-devices-allocated: "GPU-776d9d74-8065-db24-4e6a-74f62c9cd469,NVIDIA,12288,25:;"}}
    spec: {nodeName: l40s-1}
- {after: 1, pod: speech/tts-1, set: *running}

- {after: 2, terminate: vision/gen-b6n3x}
- {after: 2, delete: vision/gen-b6n3x}
- {after: 1, pod: vision/gen-z9f4q, set: *on-h100}
- {after: 1, pod: vision/gen-z9f4q, set: *running}

- after: 2
  pod: nlp/lab-1
  set:
    metadata:
      labels: {project: assistant}
      ownerReferences: [{kind: StatefulSet, name: lab, controller: true}]
    spec: {containers: [{name: jupyter, resources: {limits: {nvidia.com/gpu: 1}}}]}
- {after: 1, pod: nlp/lab-1, set: {spec: {nodeName: l4-1}}}
- {after: 1, pod: nlp/lab-1, set: *running}

- {after: 2, terminate: nlp/eval-r4t8d}
- {after: 2, delete: nlp/eval-r4t8d}

# The card is back.
- after: 2
  node: l40s-1
  set:
    metadata:
      annotations:
        hami.io/node-nvidia-register: "\
          GPU-df66b5e0-1857-74da-646c-848894103a4a,10,46080,100,NVIDIA-L40S,0,true,0,hami-core:\
          GPU-c0a7aa71-23fd-4585-453b-1d344f220f8c,10,46080,100,NVIDIA-L40S,0,true,1,hami-core:\
          GPU-776d9d74-8065-db24-4e6a-74f62c9cd469,10,46080,100,NVIDIA-L40S,0,true,2,hami-core:\
          GPU-e5dd3a3b-3726-486c-ab37-2176cad7b843,10,46080,100,NVIDIA-L40S,0,false,3,hami-core:"
    status: {allocatable: {nvidia.com/gpu: 30}}

- {after: 2, terminate: speech/tts-1}
- {after: 2, delete: speech/tts-1}
- {after: 2, delete: speech/align-w5h2k}
- {after: 2, terminate: serving/ocr-2}
- {after: 2, delete: serving/ocr-2}
- {after: 2, terminate: vision/gen-z9f4q}
- {after: 2, delete: vision/gen-z9f4q}
- {after: 2, terminate: nlp/lab-1}
- {after: 2, delete: nlp/lab-1}
