apiVersion: v1
kind: List
about: Without the plugin's flag, ACK's label or the size of a card tells the unit.
expect:
- {run: [], jq: '.nodes[] | select(.name == "mib") | [.gpus[].totalMiB]', is: [11178, 11178]}
- {run: [], jq: '.nodes[] | select(.name == "gib-140") | .gpus[0].totalMiB', is: 143360}
- {run: [], jq: '.nodes[] | select(.name == "just-below") | .gpus[0].totalMiB', is: 1047552}
- {run: [], jq: '.nodes[] | select(.name == "just-at") | .gpus[0].totalMiB', is: 1024}
- {run: [], jq: '.nodes[] | select(.name == "label-mib") | .gpus[0].totalMiB', is: 512}
- {run: [], jq: '.nodes[] | select(.name == "label-gib") | .gpus[0].totalMiB', is: 2097152}
- {run: [], jq: '.nodes[] | select(.name == "label-far-off") | .gpus[0].totalMiB', is: 15360}
# With no count, 2000 may be GiB or MiB.
- {run: [], jq: '.nodes[] | select(.name == "either") | [.totalMiB, .allocatedMiB, .freeMiB]', is: [null, null, null]}
- {run: [], jq: '[.warnings[] | select(contains("--gpushare-unit")) | split(": ")[0]]', is: [node either, node stopped]}
- {run: [], jq: '.totals.nodesWithUnknownMemory', is: 2}
- run: [--gpushare-unit, MiB]
  jq: '.nodes[] | select(.name == "either") | [.totalMiB, .allocatedMiB]'
  is: [2000, 100]
# The extender notes the card's size on each pod, and ACK's scheduler knows only GiB.
- {run: [], jq: '.nodes[] | select(.name == "told-by-pod") | [.totalMiB, .gpus[0].totalMiB]', is: [1146880, 143360]}
- {run: [], jq: '.nodes[] | select(.name == "told-by-ack") | .totalMiB', is: 1146880}
# A pod outlives the plugin. Its amount has no unit then, and must not read as nothing.
- run: []
  jq: '.nodes[] | select(.name == "stopped") | [.allocatedMiB, .gpus[0].allocatedMiB, .gpus[0].pods[].name]'
  is: [null, null, d]
items:
- kind: Node
  metadata: {name: stopped}
  status: {capacity: &stopped {aliyun.com/gpu-mem: "0", aliyun.com/gpu-count: "1"}, allocatable: *stopped}
- kind: Pod
  metadata: {name: d, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: stopped, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "3"}}}]}
- kind: Node
  metadata: {name: mib}
  status: {capacity: &mib {aliyun.com/gpu-mem: "22356", aliyun.com/gpu-count: "2"}, allocatable: *mib}
- kind: Node
  metadata: {name: gib-140}
  status: {capacity: &gib-140 {aliyun.com/gpu-mem: "280", aliyun.com/gpu-count: "2"}, allocatable: *gib-140}
- kind: Node
  metadata: {name: just-below}
  status: {capacity: &just-below {aliyun.com/gpu-mem: "1023", aliyun.com/gpu-count: "1"}, allocatable: *just-below}
- kind: Node
  metadata: {name: just-at}
  status: {capacity: &just-at {aliyun.com/gpu-mem: "1024", aliyun.com/gpu-count: "1"}, allocatable: *just-at}
- kind: Node
  metadata: {name: label-mib, labels: {aliyun.accelerator/nvidia_mem: 512MiB}}
  status: {capacity: &label-mib {aliyun.com/gpu-mem: "512", aliyun.com/gpu-count: "1"}, allocatable: *label-mib}
- kind: Node
  metadata: {name: label-gib, labels: {aliyun.accelerator/nvidia_mem: 2097152MiB}}
  status: {capacity: &label-gib {aliyun.com/gpu-mem: "2048", aliyun.com/gpu-count: "1"}, allocatable: *label-gib}
- kind: Node
  metadata: {name: label-far-off, labels: {aliyun.accelerator/nvidia_mem: 81920MiB}}
  status: {capacity: &label-far-off {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *label-far-off}
- kind: Node
  metadata: {name: either}
  status: {capacity: &either {aliyun.com/gpu-mem: "2000"}, allocatable: *either}
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: either, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "100"}}}]}
- kind: Node
  metadata: {name: told-by-pod}
  status: {capacity: &told-by-pod {aliyun.com/gpu-mem: "1120"}, allocatable: *told-by-pod}
- kind: Pod
  metadata: {name: b, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", ALIYUN_COM_GPU_MEM_DEV: "140"}}
  spec: {nodeName: told-by-pod, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "8"}}}]}
- kind: Node
  metadata: {name: told-by-ack}
  status: {capacity: &told-by-ack {aliyun.com/gpu-mem: "1120"}, allocatable: *told-by-ack}
- kind: Pod
  metadata: {name: c, annotations: {scheduler.framework.gpushare.allocation: '{"0":{"0":8}}'}}
  spec: {nodeName: told-by-ack, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "8"}}}]}
