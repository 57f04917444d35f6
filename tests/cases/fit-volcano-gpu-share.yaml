kind: List
about: >
  Volcano's older gpu-share gives several cards only by number, and only cards with no pod. "five" has a pod on one of its five cards
  of 16 GiB. The two cards of "blocks" count in a unit that nothing tells.
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
expect:
- {run: [fit, --gpus, '2'], jq: *counts, is: {blocks: 1, five: 2}}
- {run: [fit, --gpus, '3'], jq: *counts, is: {blocks: 0, five: 1}}
- {run: [fit, --gpus, '2', --memory, 16Gi], jq: '.nodes[] | select(.name == "five").count', is: 2}
- {run: [fit, --gpus, '2', --memory, 17Gi], jq: '.nodes[] | select(.name == "five").count', is: 0}
- {run: [why, waiting], jq: '[.pods[0].nodes[] | {(.name): .fits}] | add', is: {blocks: null, five: true}}
items:
- kind: Node
  metadata: {name: five}
  status:
    capacity: &five {volcano.sh/gpu-number: 5, volcano.sh/gpu-memory: 81920}
    allocatable: *five
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Node
  metadata: {name: blocks}
  status: {capacity: &blocks {volcano.sh/gpu-number: 2, volcano.sh/gpu-memory: 320}, allocatable: *blocks, conditions: *ready}
- kind: Pod
  metadata: {name: a, namespace: ml, annotations: {volcano.sh/gpu-index: "0"}}
  spec: {nodeName: five, schedulerName: volcano, containers: &small [{name: main, resources: {limits: {volcano.sh/gpu-memory: 100}}}]}
- {kind: Pod, metadata: {name: waiting, namespace: ml}, spec: {schedulerName: volcano, containers: *small}}
