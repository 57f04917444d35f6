kind: List
about: GPUs under names that no table lists, and what must not pass for one.
row: &row '.nodes[] | [.scheme, .ready, .model, .gpuCount, .totalMiB, .totalSlots, .allocatedSlots]'
expect:
- {run: [--, by-model], jq: *row, is: [whole, true, H100, 2, 163840, 2, 1]}
- {run: [--, by-model], jq: '.nodes[] | [.allocatedMiB, [.slotPools[].resource]]', is: [81920, [nvidia.com/h100]]}
- {run: [--, replicas], jq: *row, is: [time-slicing, true, T4, 2, 30720, 8, 0]}
# The labels describe only the T4.
- {run: [--, unlike], jq: *row, is: [other, true, null, null, null, 6, 0]}
# One of its two cards is whole, and the other is in slices.
- {run: [--, beside], jq: *row, is: [whole, true, A100, 2, 81920, 5, 0]}
# Only the labels speak for these names.
- {run: [--, team], jq: *row, is: [whole, true, null, 4, null, 4, 3]}
- {run: [--, counted], jq: *row, is: [whole, true, null, 3, null, 3, 2]}
# Not even the labels speak for a network card, a name with one unit, or one that does not add up.
- {run: [--, only-nics], jq: *row, is: [null, false, null, null, null, null, null]}
- {run: [--, one-dongle], jq: *row, is: [null, false, null, null, null, null, null]}
- {run: [--, odd-count], jq: *row, is: [null, false, null, null, null, null, null]}
# Nor for any name, where the vendor's own plugin has been.
- {run: [--, plugin-left], jq: *row, is: [null, false, L4, null, null, null, null]}
- run: [check]
  jq: '[.findings[] | select(.node == "plugin-left") | .message | test("unless nvidia.com/leaf is one")]'
  is: [true]
# A third party's plugin offers the one card again. That matters only once a pod takes it.
- {run: [--, again], jq: *row, is: [whole, true, L4, 1, 23034, 1, 0]}
- {run: [--, again], jq: '.nodes[] | [.freeMiB, .largestFreeMiB]', is: [23034, 23034]}
- {run: [--, again-taken], jq: '.nodes[] | [.gpuCount, .allocatedSlots, .freeMiB, .unplaced[].name]', is: [1, null, null, on-again]}
# Feature Discovery does not see the cards of virtual machines.
- {run: [--, with-vfio], jq: *row, is: [whole, true, L4, null, null, 3, 0]}
- {run: [--, with-igpu], jq: '.nodes[] | [.gpuCount, [.gpus[].model]]', is: [3, [null, L4, L4]]}
- {run: [--, one-lost], jq: '[.nodes[].gpuCount, .nodes[].totalMiB, .warnings[]]', is: [3, 69102, "node one-lost: its labels promise 4 of nvidia.com/l4, and it has only 3"]}
- {run: [--, neuron], jq: *row, is: [whole, true, null, 1, null, 1, 0]}
- {run: [--, neuron-cores], jq: *row, is: [whole, true, null, 1, null, 1, null]}
# by-model has the same beside its GPUs.
- {run: [nodes], jq: '.nodes[] | select(.name == "fabric") | [.scheme, .ready]', is: [null, false]}
- {run: [nodes], jq: '[.nodes[].name] - ["by-model"] | [any(. == "plain"), any(. == "team")]', is: [false, true]}
- {run: [--resource, example.com/tpu, --, plain], jq: *row, is: [whole, true, null, 4, null, 4, 1]}
- {run: [--, failed], jq: '.nodes[] | [.ready, .totalSlots, .slotPools[0].freeSlots]', is: [true, 4, 3]}
- {run: [--, stopped], jq: '.nodes[] | [.scheme, .ready]', is: [other, false]}
# Hundredths and blocks are not added up.
- {run: [--, measured], jq: *row, is: [other, true, null, null, null, null, null]}
- run: [--, measured]
  jq: '[.nodes[].slotPools[] | [.totalSlots, .allocatedSlots, .freeSlots]]'
  is: [[200, 30, 170], [28, 5, 23]]
# No scheduler that we know picks its card.
- {run: [why, ml/small], jq: '.pods[] | [.verdict, .cause]', is: [unknown, unchecked]}
- {run: [why, ml/large], jq: '.pods[] | [.verdict, .cause]', is: [not-now, full]}
- {run: [why, ml/two], jq: '.pods[] | [.verdict, .cause]', is: [not-now, full]}
- run: [why, ml/b200]
  jq: '.pods[] | [.verdict, .cause, (.remedy | test("in place of nvidia.com/b200"))]'
  is: [never, not-offered, true]
- {run: [nodes], jq: '[.waiting[].name]', is: [b200, large, small, two]}
- {run: [fit, --gpus, "1", -l, is=by-model], jq: '[.count, (.specs[0].text | test("nvidia.com/h100"))]', is: [1, true]}
- {run: [fit, --gpus, "1", -l, is=unlike], jq: '[.count, .mayBeMore]', is: [null, true], exit: 3}
- {run: [fit, -f, a100.yaml], jq: '[.count, .mayBeMore]', is: [4, false]}
files:
  a100.yaml: '{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, resources: {limits: {nvidia.com/a100: 1}}}]}}'
items:
- kind: Node
  metadata:
    name: by-model
    labels: {is: by-model, nvidia.com/gpu.product: H100, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "81920"}
  status:
    capacity: {pods: "110", nvidia.com/h100: "2", nvidia.com/gpu: "0", nvidia.com/hostdev: "2", nvidia.com/fabric: "2"}
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Node
  metadata:
    name: replicas
    labels: {nvidia.com/gpu.product: T4, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "15360", nvidia.com/gpu.replicas: "4"}
  status: {capacity: {pods: "110", nvidia.com/t4: "8"}, conditions: *ready}
- kind: Node
  metadata: {name: unlike, labels: {is: unlike, nvidia.com/gpu.product: T4, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "15360"}}
  status: {capacity: {pods: "110", nvidia.com/t4: "2", nvidia.com/a100: "4"}, conditions: *ready}
- kind: Node
  metadata: {name: beside, labels: {nvidia.com/gpu.product: A100, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "40960"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "1", nvidia.com/gpu-10gb: "4"}, conditions: *ready}
- kind: Node
  metadata: {name: team, labels: &four {nvidia.com/gpu.present: "true", nvidia.com/gpu.count: "4"}}
  status: {capacity: {pods: "110", nvidia.com/vision: "3", nvidia.com/speech: "1"}, conditions: *ready}
- kind: Node
  metadata: {name: counted, labels: {nvidia.com/gpu.present: "true", nvidia.com/gpu.count: "3"}}
  status: {capacity: {pods: "110", example.com/engine: "3", example.com/licence: "50"}, conditions: *ready}
- kind: Node
  metadata: {name: only-nics, labels: *four}
  status: {capacity: {pods: "110", nvidia.com/mlnxnics: "4", rdma/hca: "4"}, conditions: *ready}
- kind: Node
  metadata: {name: one-dongle, labels: {nvidia.com/gpu.present: "true", nvidia.com/gpu.count: "1"}}
  status: {capacity: {pods: "110", example.com/dongle: "1"}, conditions: *ready}
- kind: Node
  metadata: {name: odd-count, labels: *four}
  status: {capacity: {pods: "110", nvidia.com/spine: "16"}, conditions: *ready}
- kind: Node
  metadata: {name: fabric, labels: *four}
  status: {capacity: {pods: "110", nvidia.com/fabric: "4"}, conditions: *ready}
- kind: Node
  metadata: {name: plain}
  status: {capacity: {pods: "110", example.com/tpu: "4", nvidia.com/uplink: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: failed}
  status: {capacity: {pods: "110", nvidia.com/GRID_T4-4Q: "4"}, allocatable: {pods: "110", nvidia.com/GRID_T4-4Q: "3"}, conditions: *ready}
- kind: Node
  metadata: {name: stopped}
  status: {capacity: {pods: "110", nvidia.com/GRID_T4-4Q: "4"}, allocatable: {pods: "110", nvidia.com/GRID_T4-4Q: "0"}, conditions: *ready}
- kind: Node
  metadata: {name: measured}
  status: {capacity: {pods: "110", example.com/gpu-core: "200", example.com/gpu-memory: "28"}, conditions: *ready}
- kind: Node
  metadata: {name: plugin-left, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "0", nvidia.com/leaf: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: again, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "1", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "1", example.com/gpu: "10"}, conditions: *ready}
- kind: Node
  metadata: {name: again-taken, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "1", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "1", example.com/gpu: "10"}, conditions: *ready}
- kind: Node
  metadata: {name: with-vfio, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "1", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "1", nvidia.com/TU104GL_TESLA_T4: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: with-igpu, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "2", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/l4: "2", gpu.intel.com/i915: "1"}, conditions: *ready}
- kind: Node
  metadata: {name: one-lost, labels: {nvidia.com/gpu.product: L4, nvidia.com/gpu.count: "4", nvidia.com/gpu.memory: "23034"}}
  status: {capacity: {pods: "110", nvidia.com/l4: "3"}, conditions: *ready}
- kind: Node
  metadata: {name: neuron, labels: {}}
  status: {capacity: {pods: "110", aws.amazon.com/neuron: "1", aws.amazon.com/neuroncore: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: neuron-cores, labels: {}}
  status: {capacity: {pods: "110", aws.amazon.com/neuron: "1", aws.amazon.com/neuroncore: "2"}, conditions: *ready}
- kind: Pod
  metadata: {name: on-again, namespace: ml}
  spec: {nodeName: again-taken, containers: [{name: c, resources: {limits: {example.com/gpu: "1"}}}]}
- kind: Pod
  metadata: {name: on-cores, namespace: ml}
  spec: {nodeName: neuron-cores, containers: [{name: c, resources: {limits: {aws.amazon.com/neuroncore: "2"}}}]}
- kind: Pod
  metadata: {name: on-model, namespace: ml}
  spec: {nodeName: by-model, containers: [{name: c, resources: {limits: {nvidia.com/h100: "1", nvidia.com/hostdev: "2"}}}]}
- kind: Pod
  metadata: {name: on-team, namespace: ml}
  spec: {nodeName: team, containers: [{name: c, resources: {limits: {nvidia.com/vision: "3"}}}]}
- kind: Pod
  metadata: {name: on-counted, namespace: ml}
  spec: {nodeName: counted, containers: [{name: c, resources: {limits: {example.com/engine: "2", example.com/licence: "9"}}}]}
- kind: Pod
  metadata: {name: on-plain, namespace: ml}
  spec: {nodeName: plain, containers: [{name: c, resources: {limits: {example.com/tpu: "1"}}}]}
- kind: Pod
  metadata: {name: on-measured, namespace: ml}
  spec: {nodeName: measured, containers: [{name: c, resources: {limits: {example.com/gpu-core: "30", example.com/gpu-memory: "5"}}}]}
- kind: Pod
  metadata: {name: small, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {example.com/gpu-core: "10", example.com/gpu-memory: "20"}}}]}
- kind: Pod
  metadata: {name: large, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {example.com/gpu-core: "10", example.com/gpu-memory: "24"}}}]}
- kind: Pod
  metadata: {name: two, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {nvidia.com/h100: "2"}}}]}
- kind: Pod
  metadata: {name: b200, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {nvidia.com/b200: "1"}}}]}
- kind: Pod
  metadata: {name: network, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {nvidia.com/hostdev: "1"}}}]}
