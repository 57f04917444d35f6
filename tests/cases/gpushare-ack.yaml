apiVersion: v1
kind: List
about: ACK's scheduler spreads a pod over several cards, and shares compute too.
expect:
- run: []
  jq: '.nodes[] | select(.name == "ack") | [.gpus[] | [.allocatedMiB, .totalMiB, .allocatedCores, .totalCores]]'
  is: [[4096, 22528, 0, 100], [6144, 22528, 30, 100]]
- run: []
  jq: '.nodes[] | select(.name == "ack") | [.gpus[].pods[] | [.name, .allocatedMiB, .allocatedCores]]'
  is: [[p, 4096, 0], [p, 4096, 0], [q, 2048, 30]]
- run: []
  jq: '.nodes[] | select(.name == "ack") | [.allocatedMiB, .gpus[].model]'
  is: [10240, Tesla-A10, Tesla-A10]
# The resources of a mode that is not in use stay on the node as 0.
- run: []
  jq: '.nodes[] | select(.name == "memory-only") | .gpus[0] | [.totalCores, .allocatedCores]'
  is: [null, null]
- {run: [], jq: '[.nodes[].name]', is: [ack, memory-only, unannotated]}
# Compute has no index to fall back on.
- run: []
  jq: '.nodes[] | select(.name == "unannotated") | [.gpus[0].pods[] | [.name, .allocatedMiB, .allocatedCores]]'
  is: [[r, 2048, null], [s, 2048, null]]
- run: []
  jq: '[.warnings[] | select(contains("compute share")) | split(": ")[1]]'
  is: [pod default/r, pod default/s]
items:
- kind: Node
  metadata: {name: ack, labels: {aliyun.accelerator/nvidia_name: Tesla-A10}}
  status: {capacity: &ack {aliyun.com/gpu-mem: "44", aliyun.com/gpu-count: "2", aliyun.com/gpu-core.percentage: "200"}, allocatable: *ack}
- kind: Pod
  metadata: {name: p, annotations: {scheduler.framework.gpushare.allocation: '{"0":{"0":4,"1":4}}'}, labels: {aliyun.com/gpu-count: "2"}}
  spec: {nodeName: ack, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "8"}}}]}
- kind: Pod
  metadata: {name: q, annotations: {scheduler.framework.gpushare.allocation: '{"0":{"1":2}}', gpushare.alibabacloud.com/core-percentage: '{"0":{"1":30}}'}}
  spec: {nodeName: ack, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2", aliyun.com/gpu-core.percentage: "30"}}}]}
- kind: Node
  metadata: {name: memory-only}
  status: {capacity: &memory-only {aliyun.com/gpu-mem: "22", aliyun.com/gpu-count: "1", aliyun.com/gpu-core.percentage: "0"}, allocatable: *memory-only}
- kind: Node
  metadata: {name: no-mode}
  status: {capacity: &no-mode {aliyun.com/gpu-mem: "0", aliyun.com/gpu-count: "0", aliyun.com/gpu-core.percentage: "0"}, allocatable: *no-mode}
- kind: Node
  metadata: {name: unannotated}
  status: {capacity: &unannotated {aliyun.com/gpu-mem: "22", aliyun.com/gpu-count: "1", aliyun.com/gpu-core.percentage: "100"}, allocatable: *unannotated}
- kind: Pod
  metadata: {name: r, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: unannotated, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2", aliyun.com/gpu-core.percentage: "30"}}}]}
- kind: Pod
  metadata: {name: s, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}}
  spec: {nodeName: unannotated, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "2", aliyun.com/gpu-core.percentage: "half"}}}]}
