apiVersion: v1
kind: List
about: A valid allocation puts its amounts on card 1. Any other leaves the limit to the index, on card 0.
expect:
- run: []
  jq: '[.nodes[0].gpus[1].pods[] | [.name, .allocatedMiB / 1024]]'
  is: [[over-limit, 5], [repeated-card, 2], [repeated-container, 4], [spaced, 6], [summed, 3]]
- {run: [], jq: '.nodes[0].gpus[0] | [(.pods | length), .allocatedMiB]', is: [14, 14336]}
- run: []
  jq: '[.warnings[] | select(contains("allocation is unreadable")) | capture("default/(?<pod>[^:]*)").pod]'
  is: [exponent, flat, fraction, huge, inner-key, list, negative, not-json, outer-key, padded-key, quoted, trailing-text]
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: &n1 {aliyun.com/gpu-mem: "160", aliyun.com/gpu-count: "2"}, allocatable: *n1}
- kind: Pod
  metadata: {name: over-limit, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":5}}'}}
  spec: &one {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "1"}}}]}
- kind: Pod
  metadata: {name: summed, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2},"1":{"1":1}}'}}
  spec: *one
- kind: Pod
  metadata: {name: repeated-card, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":9,"1":2}}'}}
  spec: *one
- kind: Pod
  metadata: {name: repeated-container, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":9},"0":{"1":4}}'}}
  spec: *one
- kind: Pod
  metadata: {name: spaced, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: ' { "0": { "1": 6 } } '}}
  spec: *one
- kind: Pod
  metadata: {name: no-container, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{}'}}
  spec: *one
- kind: Pod
  metadata: {name: no-card, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{}}'}}
  spec: *one
- kind: Pod
  metadata: {name: not-json, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2}'}}
  spec: *one
- kind: Pod
  metadata: {name: trailing-text, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2}} x'}}
  spec: *one
- kind: Pod
  metadata: {name: list, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '[{"1":2}]'}}
  spec: *one
- kind: Pod
  metadata: {name: outer-key, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"x":{"1":2}}'}}
  spec: *one
- kind: Pod
  metadata: {name: inner-key, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2,"x":2}}'}}
  spec: *one
- kind: Pod
  metadata: {name: padded-key, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{" 1":2}}'}}
  spec: *one
- kind: Pod
  metadata: {name: fraction, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2.0}}'}}
  spec: *one
- kind: Pod
  metadata: {name: exponent, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":2e0}}'}}
  spec: *one
- kind: Pod
  metadata: {name: quoted, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":"2"}}'}}
  spec: *one
- kind: Pod
  metadata: {name: negative, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":-2}}'}}
  spec: *one
- kind: Pod
  metadata: {name: flat, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"1":2}'}}
  spec: *one
- kind: Pod
  metadata: {name: huge, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", scheduler.framework.gpushare.allocation: '{"0":{"1":99999999999999999999}}'}}
  spec: *one
- kind: Pod
  metadata: {name: no-limit, annotations: {scheduler.framework.gpushare.allocation: '{"0":{"1":7}}'}}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: "0"}}}]}
