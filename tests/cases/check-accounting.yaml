kind: Snapshot
formatVersion: 1
whole: true
capturedAt: "2026-01-05T12:00:00Z"
about: What is wrong in the accounting, beside what only looks wrong.
expect:
- run: [check]
  exit: 3
  jq: '[.findings[] | [.severity, .code, .node, .pod]]'
  is:
  - [error, overcommitted, full, null]
  - [warning, stale-lock, old-lock, null]
  - [warning, mixed-units, in-mib, null]
  - [warning, unplaced-pod, roomy, ml/no-card]
  - [warning, unknown-gpu, roomy, web/ninth-card]
  - [warning, orphaned-pod, gone, ml/orphan]
  - [warning, suspicious-request, null, ml/huge]
  - [warning, suspicious-request, null, ml/in-bytes]
  - [warning, suspicious-request, null, ml/nine-cards]
  - [info, overcommitted, full, null]
- run: [check, full]
  jq: '[.findings[].message]'
  is:
  - "GPU 0 is overfull: it has 15 GiB, and 18 GiB are allocated, 2 GiB of it to terminating pods"
  - "GPU 1 is overfull: it has 15 GiB, and 20 GiB are allocated, 5 GiB of it to terminating pods"
- run: [check]
  jq: '[.findings[] | select(.pod == "ml/in-bytes" or .pod == "ml/huge") | .message | test("bytes")]'
  is: [false, true]
- {run: [check, -l, odd], exit: 0, jq: '[.findings[].message]', is: ["gpushare counts MiB here, and GiB on nodes full, roomy"]}
- {run: [check, -n, web], jq: '[.findings[].pod | values]', is: [web/ninth-card]}
- {run: [check, -n, web], jq: '[.findings[] | select(.node == "full") | .severity]', is: [error, info]}
- {run: [nodes, full], jq: .totals.allocatedMiB, is: 38912}
parts:
- &ready {conditions: [{type: Ready, status: "True"}]}
- &shared {<<: *ready, capacity: {aliyun.com/gpu-mem: 30, aliyun.com/gpu-count: 2}}
- &hami {<<: *ready, capacity: {nvidia.com/gpu: 10}}
- &register {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"}
- &pod {kind: Pod, status: {phase: Running}}
- &first {namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
- &second {namespace: ml, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}}
- &leaving {deletionTimestamp: "2026-01-05T12:00:10Z"}
- &two [{name: c, resources: {limits: {aliyun.com/gpu-mem: 2}}}]
- &five [{name: c, resources: {limits: {aliyun.com/gpu-mem: 5}}}]
- &fifteen [{name: c, resources: {limits: {aliyun.com/gpu-mem: 15}}}]
items:
- {kind: Node, metadata: {name: full}, status: *shared}
- {<<: *pod, metadata: {<<: *first, name: a}, spec: {nodeName: full, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 16}}}]}}
- {<<: *pod, metadata: {<<: [*first, *leaving], name: b}, spec: {nodeName: full, containers: *two}}
- {<<: *pod, metadata: {<<: *second, name: c}, spec: {nodeName: full, containers: *fifteen}}
- {<<: *pod, metadata: {<<: [*second, *leaving], name: d}, spec: {nodeName: full, containers: *five}}

- {kind: Node, metadata: {name: roomy}, status: *shared}
- {<<: *pod, metadata: {name: no-card, namespace: ml}, spec: {nodeName: roomy, containers: *two}}
- {<<: *pod, metadata: {name: ninth-card, namespace: web, annotations: {ALIYUN_COM_GPU_MEM_IDX: "8"}}, spec: {nodeName: roomy, containers: *two}}
- {kind: Node, metadata: {name: in-mib, labels: {odd: ""}}, status: {<<: *ready, capacity: {aliyun.com/gpu-mem: 16k, aliyun.com/gpu-count: 1}}}

- {<<: *pod, metadata: {<<: *first, name: orphan}, spec: {nodeName: gone, containers: *two}}
- {<<: *pod, metadata: {name: orphan-without-gpu}, spec: {nodeName: gone}}

- {kind: Node, metadata: {name: old-lock, annotations: {<<: *register, hami.io/mutex.lock: "2026-01-05T11:00:00Z,ml,a"}}, status: *hami}
- {kind: Node, metadata: {name: new-lock, annotations: {<<: *register, hami.io/mutex.lock: "2026-01-05T11:59:50Z,ml,a"}}, status: *hami}

- {kind: Pod, metadata: {name: patient, namespace: ml}, spec: {containers: *fifteen}}
- {kind: Pod, metadata: {name: fits-in-mib, namespace: ml}, spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8192}}}]}}
- {kind: Pod, metadata: {name: huge, namespace: ml}, spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 99999}}}]}}
- {kind: Pod, metadata: {name: in-bytes, namespace: ml}, spec: {containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8Gi}}}]}}
- {kind: Pod, metadata: {name: nine-cards, namespace: ml}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: 9}}}]}}
