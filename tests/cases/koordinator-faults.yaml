apiVersion: v1
kind: List
about: What Koordinator's objects do not tell, or tell wrongly, is unknown and gives a warning.
expect:
- run: []
  jq: '.nodes[] | select(.name == "garbled") | [.freeMiB, [.unplaced[] | .name, .allocatedMiB]]'
  is: [null, [no-json, 4096, odd-ratio, null, wrong-card, 1024]]
- run: []
  jq: '.nodes[] | select(.name == "gappy") | [.gpuCount, .largestFreeMiB, [.gpus[] | .index, .totalMiB, .allocatedMiB]]'
  is: [null, null, [5, 16384, 1024]]
- {run: [], jq: '.nodes[] | select(.name == "failed") | [.scheme, .ready, .gpuCount, .unhealthyGpuCount]', is: [koordinator, false, 1, 1]}
- {run: [], jq: '.nodes[] | select(.name == "twins") | [.gpuCount, .totalMiB, (.gpus | length)]', is: [null, null, 1]}
- run: []
  jq: '.nodes[] | select(.name == "mixed") | [.totalMiB, .freeMiB, .unplaced[0].allocatedMiB]'
  is: [49152, null, null]
- run: []
  jq: '[.warnings[] | split(": ") | .[:-1] | join(" ")] | unique'
  is: [node failed, node gappy, node garbled pod default/no-json, node garbled pod default/odd-ratio,
       node garbled pod default/wrong-card, node twins]
parts:
- &one {capacity: {koordinator.sh/gpu-memory-ratio: 100, koordinator.sh/gpu-memory: 16Gi}}
- &card {type: gpu, minor: 0, health: true, resources: {koordinator.sh/gpu-memory: 16Gi}}
- &quarter [{name: main, resources: {limits: {koordinator.sh/gpu: 25}}}]
- &on-card-5
  scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":5,"resources":{"koordinator.sh/gpu-memory":"1Gi"}}]}'
items:
- kind: NodeList
  items:
  - {metadata: {name: garbled}, status: *one}
  - {metadata: {name: gappy}, status: *one}
  - {metadata: {name: twins}, status: *one}
  - {metadata: {name: mixed}, status: *one}
  - metadata: {name: failed, labels: {node.koordinator.sh/gpu-model: Tesla-T4}}
    status: {capacity: {koordinator.sh/gpu-core: 0}, conditions: [{type: Ready, status: "True"}]}
- kind: DeviceList
  items:
  - {metadata: {name: garbled}, spec: {devices: [*card]}}
  - {metadata: {name: twins}, spec: {devices: [*card, *card, {<<: *card, minor: 99999}]}}
  - {metadata: {name: mixed}, spec: {devices: [*card, {<<: *card, minor: 1, resources: {koordinator.sh/gpu-memory: 32Gi}}]}}
  - {metadata: {name: failed}, spec: {devices: [{type: gpu, minor: 0}]}}
- kind: PodList
  items:
  - metadata: {name: no-json, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":['}}
    spec: {nodeName: garbled, containers: *quarter}
  - metadata: {name: odd-ratio}
    spec: {nodeName: garbled, containers: [{name: main, resources: {limits: {koordinator.sh/gpu-memory-ratio: 150}}}]}
  - {metadata: {name: wrong-card, annotations: *on-card-5}, spec: {nodeName: garbled}}
  - {metadata: {name: past-the-count, annotations: *on-card-5}, spec: {nodeName: gappy}}
  - {metadata: {name: on-either-card}, spec: {nodeName: mixed, containers: *quarter}}
