apiVersion: v1
kind: List
about: Volcano's older gpu-share charges all of a pod's memory to each card that it lists.
expect:
- run: []
  jq: '[.nodes[0].gpus[] | [.healthy, .totalMiB, .allocatedMiB, [.pods[].name]]]'
  is: [[true, 15360, 7000, [both, init-heavy]], [true, 15360, 3000, [both]], [false, 15360, 0, [by-number]]]
- run: []
  jq: '.nodes[0] | [.scheme, .allocatedMiB, .freeMiB, [.unplaced[] | [.name, .allocatedMiB]]]'
  is: [volcano, 11000, 35080, [[beyond, 500], [garbled, 500]]]
- run: []
  jq: '[.nodes[1:][] | [.name, .ready, .gpuCount, .totalMiB]]'
  is: [[n2-blocks, true, 1, null], [n3-flag, true, 1, 15360], [n4-down, false, 2, null], [n5-uncounted, true, null, 30720]]
- run: []
  jq: '[.warnings[] | split(": ")[:-1] | join(" ")]'
  is: [node n1 pod default/beyond, node n1 pod default/garbled, node n1, node n2-blocks, node n4-down, node n5-uncounted]
items:
- kind: Node
  metadata: {name: n1, annotations: {volcano.sh/gpu-unhealthy-ids: "x,2,9"}}
  status:
    capacity: &n1 {volcano.sh/gpu-number: "3", volcano.sh/gpu-memory: "46082"}
    allocatable: *n1
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Pod
  metadata: {name: both, annotations: {volcano.sh/gpu-index: "0,1,0"}}
  spec:
    nodeName: n1
    containers: [&small {name: one, resources: {limits: {volcano.sh/gpu-memory: "500"}}}, {name: two, resources: {limits: {volcano.sh/gpu-memory: "2500"}}}]
  status: &running {phase: Running}
- kind: Pod
  metadata: {name: init-heavy, annotations: {volcano.sh/gpu-index: "0"}}
  spec: {nodeName: n1, initContainers: [{name: warm, resources: {limits: {volcano.sh/gpu-memory: 4k}}}], containers: [*small]}
  status: *running
- kind: Pod
  metadata: {name: by-number, annotations: {volcano.sh/gpu-index: "2"}}
  spec: {nodeName: n1, containers: [{name: one, resources: {limits: {volcano.sh/gpu-number: "1"}}}]}
  status: *running
- {kind: Pod, metadata: {name: garbled, annotations: {volcano.sh/gpu-index: "0,x"}}, spec: &spec {nodeName: n1, containers: [*small]}, status: *running}
- {kind: Pod, metadata: {name: beyond, annotations: {volcano.sh/gpu-index: "7"}}, spec: *spec, status: *running}
- kind: Node
  metadata: {name: n2-blocks}
  status: &blocks {capacity: &n2 {volcano.sh/gpu-number: "1", volcano.sh/gpu-memory: "15"}, allocatable: *n2, conditions: *ready}
- {kind: Node, metadata: {name: n3-flag}, status: *blocks}
- kind: Pod
  metadata: {name: plugin, namespace: kube-system, labels: {name: volcano-device-plugin}}
  spec: {nodeName: n3-flag, containers: [{name: plugin, args: [--gpu-memory-factor=1024]}]}
  status: *running
- kind: Node
  metadata: {name: n4-down}
  status: {capacity: &n4 {volcano.sh/gpu-number: "2", volcano.sh/gpu-memory: "0"}, allocatable: *n4, conditions: *ready}
- kind: Node
  metadata: {name: n5-uncounted}
  status: {capacity: &n5 {volcano.sh/gpu-memory: "30720"}, allocatable: *n5, conditions: *ready}
