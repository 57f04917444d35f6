apiVersion: v1
kind: List
about: Limits of ordinary containers count, for as long as a pod is on its node and has not finished.
expect:
- run: []
  jq: '[.nodes[0].gpus[0].pods[] | [.name, .state, .allocatedMiB]]'
  is: [[t, Terminating, 10240], [u, Running, 8192]]
- {run: [], jq: '.nodes[0].gpus[0] | [.allocatedMiB, .freeMiB]', is: [18432, -3072]}
- run: []
  jq: '.warnings'
  is: ["node n1: GPU 0 is overfull: it has 15 GiB, and 18 GiB are allocated, 10 GiB of it to terminating pods"]
- run: []
  jq: '[.nodes[0].gpus[1].pods[] | [.name, .state, .allocatedMiB, .containers]]'
  is: [[starting, Pending, 3072, [first, second]]]
- {run: [], jq: '[.nodes[] | [.name, .allocatedMiB, .unplaced]]', is: [[n1, 21504, []]]}
- {run: [], jq: '[.waiting[] | [.namespace, .name]]', is: [[default, waits], [ml, also-waits]]}
- {run: [--, n1], jq: '.waiting', is: []}
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: &n1 {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *n1}
- kind: Pod
  metadata: {name: t, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "10"}}}]}
  status: {phase: Running}
- kind: Pod
  metadata: {name: u, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", ALIYUN_COM_GPU_MEM_POD: "1"}}
  spec:
    nodeName: n1
    initContainers: [{name: init, resources: {limits: {aliyun.com/gpu-mem: "12"}}}]
    containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "8"}}}]
  status: {phase: Running}
- kind: Pod
  metadata: {name: starting, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1", ALIYUN_COM_GPU_MEM_ASSIGNED: "false"}}
  spec:
    nodeName: n1
    containers:
    - {name: first, resources: {limits: {aliyun.com/gpu-mem: "1"}}}
    - {name: logger}
    - {name: second, resources: {limits: {aliyun.com/gpu-mem: "2"}}}
  status: {phase: Pending}
- kind: Pod
  metadata: {name: annotation-only, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1", ALIYUN_COM_GPU_MEM_POD: "4"}}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "0"}}}]}
- kind: Pod
  metadata: {name: on-a-deleted-node, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: gone, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
- kind: Pod
  metadata: {name: also-waits, namespace: ml}
  spec: {containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
- kind: Pod
  metadata: {name: waits}
  spec: {containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
- kind: Pod
  metadata: {name: gave-up, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
- kind: Pod
  metadata: {name: failed}
  spec: {containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "4"}}}]}
  status: {phase: Failed}
- kind: Pod
  metadata: {name: no-gpu}
  spec: {containers: [{name: main}]}
