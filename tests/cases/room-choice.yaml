apiVersion: v1
kind: List
about: >-
  Which pods make room, who gets it, and when the scheduler preempts. The pods of a pool tolerate only its taint, so
  the pools do not meet. A name such as a4 is a node with 4 GPUs.
shapes:
- &two {capacity: {nvidia.com/gpu: 2}, conditions: &ready [{type: Ready, status: "True"}]}
- &four {capacity: {nvidia.com/gpu: 4}, conditions: *ready}
- &one {capacity: {nvidia.com/gpu: 1}, conditions: *ready}
- &gpu1 [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &gpu2 [{name: c, resources: {limits: {nvidia.com/gpu: 2}}}]
- &gpu4 [{name: c, resources: {limits: {nvidia.com/gpu: 4}}}]
- &owned [{kind: StatefulSet, name: app, controller: true}]
- &early "2026-01-05T08:00:00Z"
- &late "2026-01-05T09:00:00Z"
- &moves ".pods[0] | [.makeRoom[] | .name, .fitsElsewhere, .newNode]"
- &preempts ".pods[0] | [.verdict, .willPreempt]"
expect:
# Two pods of priority -10 matter less than one of 0.
- {run: [why, low-waits], jq: *moves, is: [low-a, false, null, low-b, false, null]}
- {run: [why, low-waits], jq: ".pods[0] | [.makeRoomIsFewest, .makeRoomNeedsCordon, .willPreempt]", is: [true, true, true]}
# Two pods that can move go before one that cannot.
- {run: [why, move-waits], jq: *moves, is: [move-a, true, move-c1, move-b, true, move-d1]}
- {run: [why, move-waits], jq: ".pods[0] | [.makeRoomIsFewest, .willPreempt]", is: [false, false]}
# The budget allows one eviction, so its two pods stay, though they matter least.
- {run: [why, budget-waits], jq: "[.pods[0].makeRoom[].name]", is: [budget-big]}
- {run: [why, budget-waits-for-all], jq: ".pods[0] | [.makeRoom, [.passedOver[].reason]]", is: [[], [budget]]}
# The Job may fail once more, and both of its pods would have to go.
- {run: [why, retry-waits], jq: ".pods[0] | [.makeRoom, [.passedOver[].reason]]", is: [[], [no-controller]]}
# The replacement could land on the zone's other node first, and repel the pod from there.
- {run: [why, zone-waits], jq: ".pods[0] | [.verdict, .makeRoom]", is: [not-gpu, []]}
- {run: [why, zone-waits-for-a-node], jq: *moves, is: [zone-a, true, zone-b1]}
# The older pod would get the room. The gated one is older still, and would not.
- {run: [why, turn-second], jq: ".pods[0] | [.makeRoom, .remedy]", is: [[], "Wait, or add a node: room could go to default/turn-first first."]}
- {run: [why, turn-first], jq: "[.pods[0].makeRoom[].name]", is: [turn-a]}
- {run: [why, -l, pool=turn], jq: "[.pods[] | [.name, (.makeRoom | length)]]", is: [[turn-first, 1], [turn-gated, 0], [turn-second, 0]]}
# The one free GPU goes to the pod that waits for it already.
- {run: [why, place-waits], jq: *moves, is: [place-a, false, null]}
# A replacement could take the free GPU while the old pod terminates. On a full node it cannot.
- {run: [why, place-waits], jq: ".pods[0].makeRoomNeedsCordon", is: true}
- {run: [why, turn-first], jq: ".pods[0].makeRoomNeedsCordon", is: false}
# The quota comes free for a moment, and a workload without pods may be waiting for it.
- {run: [why, tight-waits], jq: *moves, is: [tight-a, null, null]}
# No cordon would keep the replacement from the free GPU. On a full node none is needed.
- {run: [why, bold-waits], jq: ".pods[0] | [.makeRoom, [.passedOver[].reason]]", is: [[], [ignores-cordon]]}
- {run: [why, snug-waits], jq: "[.pods[0].makeRoom[].name]", is: [snug-a]}
# One member's room may not start the gang.
- {run: [why, gang-0], jq: ".pods[0] | [.verdict, .makeRoom]", is: [not-now, []]}
- {run: [why, polite], jq: *preempts, is: [not-now, false]}
- {run: [why, rebuffed], jq: *preempts, is: [not-now, null]}
- {run: [why, of-volcano], jq: *preempts, is: [not-now, null]}
# The scheduler takes a pod that the guards would spare.
- {run: [why, forceful], jq: ".pods[0] | [.willPreempt, .makeRoom, (.remedy | test(\"by itself\"))]", is: [true, [], true]}
# kube-scheduler sees 14 of 32 GiB in use, and so no need to preempt.
- {run: [why, share-waits], jq: ".pods[0] | [.willPreempt, .makeRoom[].name, .makeRoomNeedsCordon]", is: [false, share-a, true]}
items:
- {kind: Job, metadata: {name: retry, namespace: default}, spec: {backoffLimit: 1}}
- {kind: PodDisruptionBudget, metadata: {name: api}, spec: {selector: {matchLabels: {app: api}}}, status: {disruptionsAllowed: 1}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: tight}
  spec: {hard: &quota {requests.nvidia.com/gpu: 1}}
  status: {hard: *quota, used: *quota}

- {kind: Node, metadata: {name: low-a2}, spec: {taints: &low [{key: low, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: low-b2}, spec: {taints: *low}, status: *two}
- {kind: Pod, metadata: {name: low-big, ownerReferences: *owned}, spec: {nodeName: low-a2, tolerations: *low, containers: *gpu2}}
- {kind: Pod, metadata: {name: low-a, ownerReferences: *owned}, spec: {nodeName: low-b2, priority: -10, tolerations: *low, containers: *gpu1}}
- {kind: Pod, metadata: {name: low-b, ownerReferences: *owned}, spec: {nodeName: low-b2, priority: -10, tolerations: *low, containers: *gpu1}}
- {kind: Pod, metadata: {name: low-waits}, spec: {tolerations: *low, containers: *gpu2}}

- {kind: Node, metadata: {name: move-a2}, spec: {taints: &move [{key: move, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: move-b2}, spec: {taints: *move}, status: *two}
- {kind: Node, metadata: {name: move-c1}, spec: {taints: *move}, status: *one}
- {kind: Node, metadata: {name: move-d1}, spec: {taints: *move}, status: *one}
- {kind: Pod, metadata: {name: move-big, ownerReferences: *owned}, spec: {nodeName: move-a2, tolerations: *move, containers: *gpu2}}
- {kind: Pod, metadata: {name: move-a, ownerReferences: *owned}, spec: {nodeName: move-b2, tolerations: *move, containers: *gpu1}}
- {kind: Pod, metadata: {name: move-b, ownerReferences: *owned}, spec: {nodeName: move-b2, tolerations: *move, containers: *gpu1}}
- {kind: Pod, metadata: {name: move-waits}, spec: {tolerations: *move, containers: *gpu2}}

- {kind: Node, metadata: {name: budget-a4}, spec: {taints: &budget [{key: budget, effect: NoSchedule}]}, status: *four}
- {kind: Pod, metadata: {name: budget-a, labels: {app: api}, ownerReferences: *owned}, spec: {nodeName: budget-a4, priority: -1, tolerations: *budget, containers: *gpu1}}
- {kind: Pod, metadata: {name: budget-b, labels: {app: api}, ownerReferences: *owned}, spec: {nodeName: budget-a4, priority: -1, tolerations: *budget, containers: *gpu1}}
- {kind: Pod, metadata: {name: budget-big, ownerReferences: *owned}, spec: {nodeName: budget-a4, tolerations: *budget, containers: *gpu2}}
- {kind: Pod, metadata: {name: budget-waits}, spec: {tolerations: *budget, containers: *gpu2}}
- {kind: Pod, metadata: {name: budget-waits-for-all}, spec: {tolerations: *budget, containers: *gpu4}}

- {kind: Node, metadata: {name: turn-a1}, spec: {taints: &turn [{key: turn, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: turn-a, ownerReferences: *owned}, spec: {nodeName: turn-a1, tolerations: *turn, containers: *gpu1}}
- {kind: Pod, metadata: {name: turn-gated, labels: {pool: turn}}, spec: {schedulingGates: [{name: g}], tolerations: *turn, containers: *gpu1}}
- {kind: Pod, metadata: {name: turn-first, labels: {pool: turn}, creationTimestamp: *early}, spec: {tolerations: *turn, containers: *gpu1}}
- {kind: Pod, metadata: {name: turn-second, labels: {pool: turn}, creationTimestamp: *late}, spec: {tolerations: *turn, containers: *gpu1}}

- {kind: Node, metadata: {name: place-a2}, spec: {taints: &place [{key: place, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: place-b1}, spec: {taints: *place}, status: *one}
- {kind: Pod, metadata: {name: place-a, ownerReferences: *owned}, spec: {nodeName: place-a2, tolerations: *place, containers: *gpu1}}
- {kind: Pod, metadata: {name: place-waits, creationTimestamp: *early}, spec: {tolerations: *place, containers: *gpu2}}
- {kind: Pod, metadata: {name: place-taker, creationTimestamp: *late}, spec: {tolerations: *place, containers: *gpu1}}

- {kind: Node, metadata: {name: tight-a2}, spec: {taints: &tight [{key: tight, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: tight-b1}, spec: {taints: *tight}, status: *one}
- {kind: Pod, metadata: {name: tight-a, namespace: tight, ownerReferences: *owned}, spec: {nodeName: tight-a2, tolerations: *tight, containers: *gpu1}}
- {kind: Pod, metadata: {name: tight-waits}, spec: {tolerations: *tight, containers: *gpu2}}

- {kind: Node, metadata: {name: bold-a2}, spec: {taints: &bold [{key: bold, effect: NoSchedule}]}, status: *two}
- {kind: Pod, metadata: {name: bold-a, ownerReferences: *owned}, spec: {nodeName: bold-a2, tolerations: [{operator: Exists}], containers: *gpu1}}
- {kind: Pod, metadata: {name: bold-waits}, spec: {tolerations: *bold, containers: *gpu2}}
- {kind: Node, metadata: {name: snug-a1}, spec: {taints: &snug [{key: snug, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: snug-a, ownerReferences: *owned}, spec: {nodeName: snug-a1, tolerations: [{operator: Exists}], containers: *gpu1}}
- {kind: Pod, metadata: {name: snug-waits}, spec: {tolerations: *snug, containers: *gpu1}}

- {kind: Node, metadata: {name: gang-a1}, spec: {taints: &gang [{key: gang, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: gang-a, ownerReferences: *owned}, spec: {nodeName: gang-a1, tolerations: *gang, containers: *gpu1}}
- {kind: Pod, metadata: {name: gang-0, labels: {scheduling.x-k8s.io/pod-group: g}}, spec: {tolerations: *gang, containers: *gpu1}}
- {kind: Pod, metadata: {name: gang-1, labels: {scheduling.x-k8s.io/pod-group: g}}, spec: {tolerations: *gang, containers: *gpu1}}

- {kind: Node, metadata: {name: force-a1}, spec: {taints: &force [{key: force, effect: NoSchedule}]}, status: *one}
- {kind: Pod, metadata: {name: force-bare}, spec: {nodeName: force-a1, tolerations: *force, containers: *gpu1}}
- {kind: Pod, metadata: {name: forceful}, spec: {priority: 5, tolerations: *force, containers: *gpu1}}
- {kind: Pod, metadata: {name: polite}, spec: {priority: 5, preemptionPolicy: Never, tolerations: *force, containers: *gpu1}}
- {kind: Pod, metadata: {name: of-volcano}, spec: {priority: 5, schedulerName: volcano, tolerations: *force, containers: *gpu1}}
- {kind: Pod, metadata: {name: rebuffed}, spec: {priority: 5, tolerations: *force, containers: *gpu1}, status: {conditions: [{type: PodScheduled, status: "False", message: "preemption: 0/1 nodes are available"}]}}

- {kind: Node, metadata: {name: share-a}, spec: {taints: &share [{key: share, effect: NoSchedule}]}, status: {capacity: {aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2}, conditions: *ready}}
- {kind: Pod, metadata: {name: share-a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0"}, ownerReferences: *owned}, spec: {nodeName: share-a, tolerations: *share, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 6}}}]}}
- {kind: Pod, metadata: {name: share-b, annotations: {ALIYUN_COM_GPU_MEM_IDX: "1"}, ownerReferences: *owned}, spec: {nodeName: share-a, tolerations: *share, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8}}}]}}
- {kind: Pod, metadata: {name: share-waits}, spec: {priority: 5, tolerations: *share, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 12}}}]}}

- {kind: Node, metadata: {name: retry-a2}, spec: {taints: &retry [{key: retry, effect: NoSchedule}]}, status: *two}
- {kind: Pod, metadata: {name: retry-a, ownerReferences: &job [{kind: Job, name: retry, controller: true}]}, spec: {nodeName: retry-a2, tolerations: *retry, containers: *gpu1}}
- {kind: Pod, metadata: {name: retry-b, ownerReferences: *job}, spec: {nodeName: retry-a2, tolerations: *retry, containers: *gpu1}}
- {kind: Pod, metadata: {name: retry-waits}, spec: {tolerations: *retry, containers: *gpu2}}

- {kind: Node, metadata: {name: zone-a2, labels: {zone: z, host: a}}, spec: {taints: &zone [{key: zone, effect: NoSchedule}]}, status: *two}
- {kind: Node, metadata: {name: zone-b1, labels: {zone: z, host: b}}, spec: {taints: *zone}, status: *one}
- {kind: Pod, metadata: {name: zone-a, labels: &noisy {app: noisy}, ownerReferences: *owned}, spec: {nodeName: zone-a2, tolerations: *zone, containers: *gpu1}}
- kind: Pod
  metadata: {name: zone-waits}
  spec:
    tolerations: *zone
    containers: *gpu2
    affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: *noisy}}]}}
- kind: Pod
  metadata: {name: zone-waits-for-a-node}
  spec:
    tolerations: *zone
    containers: *gpu2
    affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host, labelSelector: {matchLabels: *noisy}}]}}
