apiVersion: v1
kind: List
about: >-
  The guards against harmful advice, one by one. Each node has one GPU, held by the pod of its name, and a pod
  waits for just that node. The answers follow from the Eviction API, the Job controller and each project's manual.
shapes:
- &status {capacity: {nvidia.com/gpu: 1, pods: 110}, conditions: [{type: Ready, status: "True"}]}
- &gpu [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &owned [{kind: StatefulSet, name: app, controller: true}]
- &answer ".pods[0] | [.makeRoom[].name, .passedOver[].reason]"
expect:
- {run: [why, for-plain], jq: *answer, is: [plain]}
- {run: [why, for-urgent], jq: *answer, is: [priority]}
- {run: [why, for-bare], jq: *answer, is: [no-controller]}
- {run: [why, for-only-owned], jq: *answer, is: [no-controller]}
- {run: [why, for-step], jq: *answer, is: [no-controller]}
- {run: [why, for-last-try], jq: *answer, is: [no-controller]}
- {run: [why, for-excused], jq: *answer, is: [excused]}
- {run: [why, for-fatal], jq: *answer, is: [no-controller]}
- {run: [why, for-daemon], jq: *answer, is: [pinned]}
- {run: [why, for-static], jq: *answer, is: [pinned]}
- {run: [why, for-selective], jq: *answer, is: [pinned]}
- {run: [why, for-leaving], jq: *answer, is: [leaving]}
- {run: [why, for-sibling], jq: *answer, is: [same-job]}
- {run: [why, for-old-replica], jq: *answer, is: [same-job]}
- {run: [why, for-cousin], jq: *answer, is: [same-job]}
- {run: [why, for-grouped], jq: *answer, is: [same-job]}
- {run: [why, for-rank-0], jq: *answer, is: [gang]}
- {run: [why, for-loose-0], jq: *answer, is: [loose-0]}
- {run: [why, for-autoscaler], jq: *answer, is: [opted-out]}
- {run: [why, for-willing], jq: *answer, is: [willing]}
- {run: [why, for-karpenter], jq: *answer, is: [opted-out]}
- {run: [why, for-descheduler], jq: *answer, is: [opted-out]}
- {run: [why, for-volcano], jq: *answer, is: [opted-out]}
- {run: [why, for-kai], jq: *answer, is: [opted-out]}
- {run: [why, for-koordinator], jq: *answer, is: [opted-out]}
- {run: [why, for-spent], jq: *answer, is: [budget]}
- {run: [why, for-spare], jq: *answer, is: [spare]}
- {run: [why, for-twice], jq: *answer, is: [budget]}
- {run: [why, for-stale], jq: *answer, is: [budget]}
- {run: [why, for-overdrawn], jq: *answer, is: [quota]}
- {run: [why, for-queued], jq: *answer, is: [quota]}
# Its budget is of another namespace, and one without a selector covers nothing.
- {run: [why, for-plain], jq: ".pods[0] | [.makeRoom[0].fitsElsewhere, .notChecked]", is: [false, []]}
items:
- {kind: Job, metadata: {name: last-try, namespace: default}, spec: {backoffLimit: 2}, status: {failed: 2}}
- kind: Job
  metadata: {name: excused, namespace: default}
  spec: {backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: &evicted [{type: DisruptionTarget}]}]}}
- {kind: Job, metadata: {name: fatal, namespace: default}, spec: {podFailurePolicy: {rules: [{action: FailJob, onPodConditions: *evicted}]}}}
- {kind: Job, metadata: {name: night-1, namespace: default, ownerReferences: &nightly [{kind: CronJob, name: night, controller: true}]}}
- {kind: Job, metadata: {name: night-2, namespace: default, ownerReferences: *nightly}}
- {kind: PodDisruptionBudget, metadata: {name: spent}, spec: {selector: {matchExpressions: [{key: spent, operator: Exists}]}}, status: {disruptionsAllowed: 0}}
- {kind: PodDisruptionBudget, metadata: {name: spare}, spec: {selector: {matchLabels: {spare: x}}}, status: {disruptionsAllowed: 1}}
- {kind: PodDisruptionBudget, metadata: {name: other}, spec: {selector: {matchLabels: {other: x}}}, status: {disruptionsAllowed: 1}}
- kind: PodDisruptionBudget
  metadata: {name: stale, generation: 2}
  spec: {selector: {matchLabels: {stale: x}}}
  status: {disruptionsAllowed: 1, observedGeneration: 1}
- {kind: PodDisruptionBudget, metadata: {name: all, namespace: elsewhere}, spec: {selector: {}}, status: {disruptionsAllowed: 0}}
- {kind: PodDisruptionBudget, metadata: {name: none}, spec: {}, status: {disruptionsAllowed: 0}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: over}
  spec: {hard: {requests.nvidia.com/gpu: 0}}
  status: {hard: {requests.nvidia.com/gpu: 0}, used: {requests.nvidia.com/gpu: 1}}
- kind: Pod
  metadata: {name: next-in-line, namespace: team, labels: {kueue.x-k8s.io/queue-name: q}}
  spec: {schedulingGates: [{name: kueue.x-k8s.io/admission}], containers: *gpu}

- {kind: Node, metadata: {name: plain, labels: {name: plain}}, status: *status}
- {kind: Pod, metadata: {name: plain, ownerReferences: *owned}, spec: {nodeName: plain, containers: *gpu}}
- {kind: Pod, metadata: {name: for-plain}, spec: {nodeSelector: {name: plain}, containers: *gpu}}

- {kind: Node, metadata: {name: urgent, labels: {name: urgent}}, status: *status}
- {kind: Pod, metadata: {name: urgent, ownerReferences: *owned}, spec: {nodeName: urgent, priority: 1, containers: *gpu}}
- {kind: Pod, metadata: {name: for-urgent}, spec: {nodeSelector: {name: urgent}, containers: *gpu}}

- {kind: Node, metadata: {name: bare, labels: {name: bare}}, status: *status}
- {kind: Pod, metadata: {name: bare, ownerReferences: []}, spec: {nodeName: bare, containers: *gpu}}
- {kind: Pod, metadata: {name: for-bare}, spec: {nodeSelector: {name: bare}, containers: *gpu}}

- {kind: Node, metadata: {name: only-owned, labels: {name: only-owned}}, status: *status}
- {kind: Pod, metadata: {name: only-owned, ownerReferences: [{kind: ConfigMap, name: app}]}, spec: {nodeName: only-owned, containers: *gpu}}
- {kind: Pod, metadata: {name: for-only-owned}, spec: {nodeSelector: {name: only-owned}, containers: *gpu}}

- {kind: Node, metadata: {name: step, labels: {name: step}}, status: *status}
- {kind: Pod, metadata: {name: step, ownerReferences: [{kind: Workflow, name: flow, controller: true}]}, spec: {nodeName: step, containers: *gpu}}
- {kind: Pod, metadata: {name: for-step}, spec: {nodeSelector: {name: step}, containers: *gpu}}

- {kind: Node, metadata: {name: last-try, labels: {name: last-try}}, status: *status}
- {kind: Pod, metadata: {name: last-try, ownerReferences: [{kind: Job, name: last-try, controller: true}]}, spec: {nodeName: last-try, containers: *gpu}}
- {kind: Pod, metadata: {name: for-last-try}, spec: {nodeSelector: {name: last-try}, containers: *gpu}}

- {kind: Node, metadata: {name: excused, labels: {name: excused}}, status: *status}
- {kind: Pod, metadata: {name: excused, ownerReferences: [{kind: Job, name: excused, controller: true}]}, spec: {nodeName: excused, containers: *gpu}}
- {kind: Pod, metadata: {name: for-excused}, spec: {nodeSelector: {name: excused}, containers: *gpu}}

- {kind: Node, metadata: {name: fatal, labels: {name: fatal}}, status: *status}
- {kind: Pod, metadata: {name: fatal, ownerReferences: [{kind: Job, name: fatal, controller: true}]}, spec: {nodeName: fatal, containers: *gpu}}
- {kind: Pod, metadata: {name: for-fatal}, spec: {nodeSelector: {name: fatal}, containers: *gpu}}

- {kind: Node, metadata: {name: daemon, labels: {name: daemon}}, status: *status}
- {kind: Pod, metadata: {name: daemon, ownerReferences: [{kind: DaemonSet, name: d, controller: true}]}, spec: {nodeName: daemon, containers: *gpu}}
- {kind: Pod, metadata: {name: for-daemon}, spec: {nodeSelector: {name: daemon}, containers: *gpu}}

- {kind: Node, metadata: {name: static, labels: {name: static}}, status: *status}
- {kind: Pod, metadata: {name: static, ownerReferences: [{kind: Node, name: static, controller: true}]}, spec: {nodeName: static, containers: *gpu}}
- {kind: Pod, metadata: {name: for-static}, spec: {nodeSelector: {name: static}, containers: *gpu}}

- {kind: Node, metadata: {name: selective, labels: {name: selective}}, status: *status}
- {kind: Pod, metadata: {name: selective, ownerReferences: *owned}, spec: {nodeName: selective, nodeSelector: {name: selective}, containers: *gpu}}
- {kind: Pod, metadata: {name: for-selective}, spec: {nodeSelector: {name: selective}, containers: *gpu}}

- {kind: Node, metadata: {name: leaving, labels: {name: leaving}}, status: *status}
- {kind: Pod, metadata: {name: leaving, ownerReferences: [], deletionTimestamp: "2026-01-05T08:00:00Z"}, spec: {nodeName: leaving, priority: 9, containers: *gpu}}
- {kind: Pod, metadata: {name: for-leaving}, spec: {nodeSelector: {name: leaving}, containers: *gpu}}

- {kind: Node, metadata: {name: sibling, labels: {name: sibling}}, status: *status}
- {kind: Pod, metadata: {name: sibling, ownerReferences: *owned}, spec: {nodeName: sibling, containers: *gpu}}
- {kind: Pod, metadata: {name: for-sibling, ownerReferences: *owned}, spec: {nodeSelector: {name: sibling}, containers: *gpu}}

- {kind: Node, metadata: {name: old-replica, labels: {name: old-replica}}, status: *status}
- {kind: Pod, metadata: {name: old-replica, labels: {pod-template-hash: a}, ownerReferences: [{kind: ReplicaSet, name: web-a, controller: true}]}, spec: {nodeName: old-replica, containers: *gpu}}
- {kind: Pod, metadata: {name: for-old-replica, labels: {pod-template-hash: b}, ownerReferences: [{kind: ReplicaSet, name: web-b, controller: true}]}, spec: {nodeSelector: {name: old-replica}, containers: *gpu}}

- {kind: Node, metadata: {name: cousin, labels: {name: cousin}}, status: *status}
- {kind: Pod, metadata: {name: cousin, ownerReferences: [{kind: Job, name: night-1, controller: true}]}, spec: {nodeName: cousin, containers: *gpu}}
- {kind: Pod, metadata: {name: for-cousin, ownerReferences: [{kind: Job, name: night-2, controller: true}]}, spec: {nodeSelector: {name: cousin}, containers: *gpu}}

- {kind: Node, metadata: {name: grouped, labels: {name: grouped}}, status: *status}
- {kind: Pod, metadata: {name: grouped, labels: {jobset.sigs.k8s.io/jobset-name: g}, ownerReferences: *owned}, spec: {nodeName: grouped, containers: *gpu}}
- {kind: Pod, metadata: {name: for-grouped, labels: {jobset.sigs.k8s.io/jobset-name: g}}, spec: {nodeSelector: {name: grouped}, containers: *gpu}}

- {kind: Node, metadata: {name: rank-0, labels: {name: rank-0}}, status: *status}
- {kind: Pod, metadata: {name: rank-0, labels: {scheduling.x-k8s.io/pod-group: ranks}, ownerReferences: *owned}, spec: {nodeName: rank-0, containers: *gpu}}
- {kind: Pod, metadata: {name: for-rank-0}, spec: {nodeSelector: {name: rank-0}, containers: *gpu}}

- {kind: Node, metadata: {name: rank-1, labels: {name: rank-1}}, status: *status}
- {kind: Pod, metadata: {name: rank-1, labels: {scheduling.x-k8s.io/pod-group: ranks}, ownerReferences: *owned}, spec: {nodeName: rank-1, containers: *gpu}}

- {kind: Node, metadata: {name: loose-0, labels: {name: loose-0}}, status: *status}
- {kind: Pod, metadata: {name: loose-0, annotations: {scheduling.k8s.io/group-name: podgroup-1}, ownerReferences: *owned}, spec: {nodeName: loose-0, containers: *gpu}}
- {kind: Pod, metadata: {name: for-loose-0}, spec: {nodeSelector: {name: loose-0}, containers: *gpu}}

- {kind: Node, metadata: {name: loose-1, labels: {name: loose-1}}, status: *status}
- {kind: Pod, metadata: {name: loose-1, annotations: {scheduling.k8s.io/group-name: podgroup-1}, ownerReferences: *owned}, spec: {nodeName: loose-1, containers: *gpu}}

- {kind: Node, metadata: {name: autoscaler, labels: {name: autoscaler}}, status: *status}
- {kind: Pod, metadata: {name: autoscaler, annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}, ownerReferences: *owned}, spec: {nodeName: autoscaler, containers: *gpu}}
- {kind: Pod, metadata: {name: for-autoscaler}, spec: {nodeSelector: {name: autoscaler}, containers: *gpu}}

- {kind: Node, metadata: {name: willing, labels: {name: willing}}, status: *status}
- {kind: Pod, metadata: {name: willing, annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true", volcano.sh/preemptable: "true"}, ownerReferences: *owned}, spec: {nodeName: willing, containers: *gpu}}
- {kind: Pod, metadata: {name: for-willing}, spec: {nodeSelector: {name: willing}, containers: *gpu}}

- {kind: Node, metadata: {name: karpenter, labels: {name: karpenter}}, status: *status}
- {kind: Pod, metadata: {name: karpenter, annotations: {karpenter.sh/do-not-disrupt: "true"}, ownerReferences: *owned}, spec: {nodeName: karpenter, containers: *gpu}}
- {kind: Pod, metadata: {name: for-karpenter}, spec: {nodeSelector: {name: karpenter}, containers: *gpu}}

- {kind: Node, metadata: {name: descheduler, labels: {name: descheduler}}, status: *status}
- {kind: Pod, metadata: {name: descheduler, annotations: {descheduler.alpha.kubernetes.io/prefer-no-eviction: ""}, ownerReferences: *owned}, spec: {nodeName: descheduler, containers: *gpu}}
- {kind: Pod, metadata: {name: for-descheduler}, spec: {nodeSelector: {name: descheduler}, containers: *gpu}}

- {kind: Node, metadata: {name: volcano, labels: {name: volcano}}, status: *status}
- {kind: Pod, metadata: {name: volcano, labels: {volcano.sh/preemptable: "false"}, ownerReferences: *owned}, spec: {nodeName: volcano, containers: *gpu}}
- {kind: Pod, metadata: {name: for-volcano}, spec: {nodeSelector: {name: volcano}, containers: *gpu}}

- {kind: Node, metadata: {name: kai, labels: {name: kai}}, status: *status}
- {kind: Pod, metadata: {name: kai, labels: {kai.scheduler/preemptibility: non-preemptible}, ownerReferences: *owned}, spec: {nodeName: kai, containers: *gpu}}
- {kind: Pod, metadata: {name: for-kai}, spec: {nodeSelector: {name: kai}, containers: *gpu}}

- {kind: Node, metadata: {name: koordinator, labels: {name: koordinator}}, status: *status}
- {kind: Pod, metadata: {name: koordinator, annotations: {scheduling.koordinator.sh/eviction-cost: "2147483647"}, ownerReferences: *owned}, spec: {nodeName: koordinator, containers: *gpu}}
- {kind: Pod, metadata: {name: for-koordinator}, spec: {nodeSelector: {name: koordinator}, containers: *gpu}}

- {kind: Node, metadata: {name: spent, labels: {name: spent}}, status: *status}
- {kind: Pod, metadata: {name: spent, labels: {spent: x}, ownerReferences: *owned}, spec: {nodeName: spent, containers: *gpu}}
- {kind: Pod, metadata: {name: for-spent}, spec: {nodeSelector: {name: spent}, containers: *gpu}}

- {kind: Node, metadata: {name: spare, labels: {name: spare}}, status: *status}
- {kind: Pod, metadata: {name: spare, labels: {spare: x}, ownerReferences: *owned}, spec: {nodeName: spare, containers: *gpu}}
- {kind: Pod, metadata: {name: for-spare}, spec: {nodeSelector: {name: spare}, containers: *gpu}}

- {kind: Node, metadata: {name: twice, labels: {name: twice}}, status: *status}
- {kind: Pod, metadata: {name: twice, labels: {spare: x, other: x}, ownerReferences: *owned}, spec: {nodeName: twice, containers: *gpu}}
- {kind: Pod, metadata: {name: for-twice}, spec: {nodeSelector: {name: twice}, containers: *gpu}}

- {kind: Node, metadata: {name: stale, labels: {name: stale}}, status: *status}
- {kind: Pod, metadata: {name: stale, labels: {stale: x}, ownerReferences: *owned}, spec: {nodeName: stale, containers: *gpu}}
- {kind: Pod, metadata: {name: for-stale}, spec: {nodeSelector: {name: stale}, containers: *gpu}}

- {kind: Node, metadata: {name: overdrawn, labels: {name: overdrawn}}, status: *status}
- {kind: Pod, metadata: {name: overdrawn, namespace: over, ownerReferences: *owned}, spec: {nodeName: overdrawn, containers: *gpu}}
- {kind: Pod, metadata: {name: for-overdrawn}, spec: {nodeSelector: {name: overdrawn}, containers: *gpu}}

- {kind: Node, metadata: {name: queued, labels: {name: queued}}, status: *status}
- {kind: Pod, metadata: {name: queued, namespace: team, labels: {kueue.x-k8s.io/queue-name: q}, ownerReferences: *owned}, spec: {nodeName: queued, containers: *gpu}}
- {kind: Pod, metadata: {name: for-queued}, spec: {nodeSelector: {name: queued}, containers: *gpu}}
