about: >
  A snapshot by a user who may list no ConfigMaps, which three schemes would read. The right is named once. Volcano's memory is then
  unknown, and so is whether a pod fits there. HAMi's rule for Hygon's cards is not evaluated in any case.
expect:
- run: []
  exit: 4
  jq: '[.warnings[] | select(startswith("you lack the right to list configmaps, so ")) | [scan("HAMi|Volcano|gpushare")]]'
  is: [[HAMi, Volcano, gpushare]]
# Only the figures of Volcano's node depend on its ConfigMap.
- {run: [check, gpushare], exit: 0, jq: .complete, is: true}
- {run: [check, volcano], exit: 4, jq: .complete, is: false}
- {run: [why, on-volcano], exit: 4, jq: '.pods[0] | [.verdict, (.nodes[] | select(.name == "volcano").fits)]', is: [unknown, null]}
- {run: [why, on-hygon], exit: 4, jq: '.pods[0] | [.verdict, (.nodes[] | select(.name == "hygon").fits)]', is: [unknown, null]}
apiVersion: gpushare.inspect/v1
kind: Snapshot
formatVersion: 1
capturedAt: "2026-01-05T12:00:00Z"
lists:
- {name: nodes, state: read}
- {name: pods, state: read}
- {name: hami-device-config, state: forbidden}
- {name: volcano-device-config, state: forbidden}
- {name: gpushare-unhealthy-cards, state: forbidden}
items:
- kind: Node
  metadata: {name: gpushare}
  status:
    capacity: &gpushare {aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1}
    allocatable: *gpushare
    conditions: &ready [{type: Ready, status: "True"}]
- kind: Node
  metadata: {name: hygon, annotations: {hami.io/node-dcu-register: "DCU-0,4,32768,100,DCU-Z100,0,true:"}}
  status: {capacity: &hygon {hygon.com/dcunum: 4}, allocatable: *hygon, conditions: *ready}
- kind: Node
  metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "GPU-v,10,2302,A10,true:"}}
  status: {capacity: &volcano {volcano.sh/vgpu-number: 10}, allocatable: *volcano, conditions: *ready}
- kind: Pod
  metadata: {name: on-volcano, namespace: ml}
  spec: {schedulerName: volcano, containers: [{name: main, resources: {limits: {volcano.sh/vgpu-memory: 100}}}]}
- kind: Pod
  metadata: {name: on-hygon, namespace: ml}
  spec: {schedulerName: hami-scheduler, containers: [{name: main, resources: {limits: {hygon.com/dcunum: 1}}}]}
whole: true
