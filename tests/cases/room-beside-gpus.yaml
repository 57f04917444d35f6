apiVersion: v1
kind: List
about: >-
  Room and preemption where more than GPUs stands in the way. The pods of a pool tolerate only its taint, so the pools do
  not meet. Each node has one GPU and 4 CPUs, but for those whose name ends in 2, which have two GPUs.
shapes:
- &one {capacity: {nvidia.com/gpu: 1, cpu: 4}, conditions: &ready [{type: Ready, status: "True"}]}
- &two {capacity: {nvidia.com/gpu: 2, cpu: 4}, conditions: *ready}
- &gpu1 [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &gpu2 [{name: c, resources: {limits: {nvidia.com/gpu: 2}}}]
- &port [{name: c, ports: [{hostPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}]
- &owned [{kind: StatefulSet, name: app, controller: true}]
- &answer ".pods[0] | [.verdict, .cause, .willPreempt, .makeRoom[].name]"
- &passed ".pods[0] | [.makeRoom, [.passedOver[] | .name, .reason]]"
expect:
# The scheduler preempts for CPU too. No eviction is proposed where the GPUs are free.
- {run: [why, cpu-waits], jq: *answer, is: [not-gpu, resource, true]}
# Free GPUs would not help a pod that wants 8 of the node's 4 CPUs.
- {run: [why, huge-waits], jq: *answer, is: [not-gpu, resource, null]}
- {run: [why, huge-waits], jq: '.pods[0].summary | contains("4 CPUs in all")', is: true}
# The port is taken beside the free GPU, and the full node's pod can go there.
- {run: [why, port-waits], jq: *answer, is: [not-gpu, port, false, port-a]}
# The room that preemption makes would go to the pod of priority 100.
- {run: [why, turn-high], jq: ".pods[0].willPreempt", is: true}
- {run: [why, turn-low], jq: *answer, is: [not-now, full, null]}
# The node is empty, and promised.
- {run: [why, kept-waits], jq: '.pods[0].remarks', is: [The scheduler keeps room on kept-a for default/kept-nominee.]}
# The nominee is older, and would rather take the room than wait for its own.
- {run: [why, next-waits], jq: ".pods[0] | [.makeRoom, .remedy]", is: [[], "Wait, or add a node: room could go to default/next-nominee first."]}
# Its replacement could not attach the disk while the other pod has it.
- {run: [why, disk-waits], jq: *passed, is: [[], [disk-a, pinned]]}
- {run: [why, named-waits], jq: *passed, is: [[], [named-a, pinned]]}
# The file has no CSINodes, and the scheduler has met a limit.
- {run: [why, limit-waits], jq: *answer, is: [unknown, unchecked, null]}
items:
- {kind: Node, metadata: {name: cpu-a}, spec: {taints: &cpu [{key: cpu, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: cpu-a, ownerReferences: *owned}, spec: {nodeName: cpu-a, priority: -1, containers: [{name: c, resources: {requests: {cpu: 3}}}]}}
- {kind: Pod, metadata: {name: cpu-waits}, spec: {tolerations: *cpu, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, cpu: 2}}}]}}

- {kind: Node, metadata: {name: huge-a}, spec: {taints: &huge [{key: huge, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: huge-a, ownerReferences: *owned}, spec: {nodeName: huge-a, tolerations: *huge, containers: *gpu1}}
- {kind: Pod, metadata: {name: huge-waits}, spec: {tolerations: *huge, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1, cpu: 8}}}]}}

- {kind: Node, metadata: {name: port-a}, spec: {taints: &ports [{key: port, effect: NoSchedule}]}, status: *one}
- {kind: Node, metadata: {name: port-b2}, spec: {taints: *ports}, status: *two}
- {kind: Pod, metadata: {name: port-a, ownerReferences: *owned}, spec: {nodeName: port-a, tolerations: *ports, containers: *gpu1}}
- {kind: Pod, metadata: {name: port-b}, spec: {nodeName: port-b2, containers: *port}}
- {kind: Pod, metadata: {name: port-waits}, spec: {tolerations: *ports, containers: *port}}

- {kind: Node, metadata: {name: turn-a}, spec: {taints: &turn [{key: turn, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: turn-a}, spec: {nodeName: turn-a, priority: -1, containers: *gpu1}}
- {kind: Pod, metadata: {name: turn-high}, spec: {priority: 100, tolerations: *turn, containers: *gpu1}}
- {kind: Pod, metadata: {name: turn-low}, spec: {tolerations: *turn, containers: *gpu1}}

- {kind: Node, metadata: {name: kept-a}, spec: {taints: &kept [{key: kept, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: kept-nominee}, spec: {priority: 1, tolerations: *kept, containers: *gpu1}, status: {nominatedNodeName: kept-a}}
- {kind: Pod, metadata: {name: kept-waits}, spec: {tolerations: *kept, containers: *gpu1}}

- {kind: Node, metadata: {name: next-a}, spec: {taints: &next [{key: next, effect: NoSchedule}]}, status: *one}
- {kind: Node, metadata: {name: next-b}, spec: {taints: *next}, status: *one}
- {kind: Pod, metadata: {name: next-a, deletionTimestamp: &early "2026-01-05T08:00:00Z"}, spec: {nodeName: next-a, priority: -1, containers: *gpu1}}
- {kind: Pod, metadata: {name: next-b, ownerReferences: *owned}, spec: {nodeName: next-b, tolerations: *next, containers: *gpu1}}
- {kind: Pod, metadata: {name: next-nominee, creationTimestamp: *early}, spec: {tolerations: *next, containers: *gpu1}, status: {nominatedNodeName: next-a}}
- {kind: Pod, metadata: {name: next-waits, creationTimestamp: "2026-01-05T09:00:00Z"}, spec: {tolerations: *next, containers: *gpu1}}

- {kind: PersistentVolume, metadata: {name: disk}, spec: {csi: {driver: disks, volumeHandle: d}}}
- kind: PersistentVolumeClaim
  metadata: {name: disk, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {accessModes: [ReadWriteOnce], volumeName: disk}
  status: {phase: Bound}
- {kind: Node, metadata: {name: disk-a2}, spec: {taints: &disk [{key: disk, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: disk-b}, spec: {taints: *disk}, status: *one}
- kind: Pod
  metadata: {name: disk-a, ownerReferences: *owned}
  spec: {nodeName: disk-a2, tolerations: *disk, containers: *gpu1, volumes: &mounts [{name: v, persistentVolumeClaim: {claimName: disk}}]}
- {kind: Pod, metadata: {name: disk-reader}, spec: {nodeName: disk-a2, containers: [{name: c}], volumes: *mounts}}
- {kind: Pod, metadata: {name: disk-waits}, spec: {tolerations: *disk, containers: *gpu2}}

- {kind: StatefulSet, metadata: {name: named}, spec: {template: {spec: {nodeName: named-a2}}}}
- {kind: Node, metadata: {name: named-a2}, spec: {taints: &named [{key: named, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: named-b}, spec: {taints: *named}, status: *one}
- kind: Pod
  metadata: {name: named-a, ownerReferences: [{kind: StatefulSet, name: named, controller: true}]}
  spec: {nodeName: named-a2, tolerations: *named, containers: *gpu1}
- {kind: Pod, metadata: {name: named-waits}, spec: {tolerations: *named, containers: *gpu2}}

- {kind: Node, metadata: {name: limit-a}, spec: {taints: &limit [{key: limit, effect: NoSchedule}]}, status: *one}
- kind: Pod
  metadata: {name: limit-waits}
  spec: {tolerations: *limit, containers: *gpu1, volumes: *mounts}
  status: {conditions: [{type: PodScheduled, status: "False", message: "0/1 nodes are available: 1 node(s) exceed max volume count."}]}
