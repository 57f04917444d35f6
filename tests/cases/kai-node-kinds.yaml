kind: List
about: The nodes on which KAI's PredicateByNodeResourcesType lets each kind of pod. kube-scheduler has no such rule.
filters:
- &nodes '[.pods[0].nodes[] | select(.fits) | .name] | sort'
expect:
- {run: [why, whole], jq: *nodes, is: [mig-off, nic, plain, single]}
- {run: [why, fraction], jq: *nodes, is: [mig-off, nic, plain]}
- {run: [why, piece], jq: *nodes, is: [mixed]}
- {run: [why, not-kai], jq: *nodes, is: [dra, mig-off, mixed, nic, plain, single]}
shared:
- &ready [{type: Ready, status: "True"}]
- &card {capacity: {nvidia.com/gpu: 1}, conditions: *ready}
- &cut {capacity: {nvidia.com/gpu: 1, nvidia.com/mig-3g.20gb: 2}, conditions: *ready}
- &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
items:
# The GPU Operator labels nodes without MIG with its strategy too.
- {kind: Node, metadata: {name: plain, labels: {nvidia.com/mig.strategy: mixed}}, status: *card}
- {kind: Node, metadata: {name: dra}, status: *card}
- {kind: Node, metadata: {name: nic}, status: *card}
- {kind: Node, metadata: {name: single, labels: {nvidia.com/mig.strategy: single, node-role.kubernetes.io/mig-enabled: "true"}}, status: *card}
- {kind: Node, metadata: {name: mixed, labels: {nvidia.com/mig.strategy: mixed}}, status: *cut}
- {kind: Node, metadata: {name: mig-off, labels: {nvidia.com/mig.strategy: mixed, node-role.kubernetes.io/mig-enabled: "false"}}, status: *card}
- {kind: ResourceSlice, metadata: {name: dra}, spec: {driver: gpu.nvidia.com, nodeName: dra, pool: {name: dra, resourceSliceCount: 1}, devices: [{name: gpu-0}]}}
- {kind: ResourceSlice, metadata: {name: nic}, spec: {driver: net.example.com, nodeName: nic, pool: {name: nic, resourceSliceCount: 1}, devices: [{name: nic-0}]}}
- {kind: Pod, metadata: {name: whole}, spec: {schedulerName: kai-scheduler, containers: *one}}
- {kind: Pod, metadata: {name: fraction, annotations: {gpu-fraction: "0.5"}}, spec: {schedulerName: kai-scheduler, containers: [{name: c}]}}
- {kind: Pod, metadata: {name: piece}, spec: {schedulerName: kai-scheduler, containers: [{name: c, resources: {limits: {nvidia.com/mig-3g.20gb: 1}}}]}}
- {kind: Pod, metadata: {name: not-kai}, spec: {containers: *one}}
