# Each node has one card of 16 GiB. The answers are from Koordinator's DeviceShare and Reservation plugins.
kind: List
items:
- kind: Node
  metadata: {name: aligned, labels: {name: aligned}}
  status: {capacity: &one {cpu: 8, koordinator.sh/gpu: 100, koordinator.sh/gpu-core: 100, koordinator.sh/gpu-memory-ratio: 100, koordinator.sh/gpu-memory: 16Gi}, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: cpu, labels: {name: cpu}}
  status: {capacity: *one, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: ended, labels: {name: ended}}
  status: {capacity: *one, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: once, labels: {name: once}}
  status: {capacity: *one, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: restricted, labels: {name: restricted}}
  status: {capacity: *one, conditions: [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: used, labels: {name: used}}
  status: {capacity: *one, conditions: [{type: Ready, status: "True"}]}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: aligned, labels: {tier: aligned}, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":50,"koordinator.sh/gpu-memory-ratio":50}}]}'}}
  spec: {owners: [{labelSelector: {matchLabels: {app: owner}}}], allocateOnce: false}
  status: {phase: Available, nodeName: aligned, allocatable: {koordinator.sh/gpu: 50}}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: cpu, labels: {tier: cpu}}
  spec: {owners: [{labelSelector: {matchLabels: {app: owner}}}]}
  status: {phase: Available, nodeName: cpu, allocatable: {cpu: 6}}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: ended, labels: {tier: ended}, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":100,"koordinator.sh/gpu-memory-ratio":100}}]}'}}
  spec: {owners: [{labelSelector: {matchLabels: {app: owner}}}]}
  status: {phase: Succeeded, nodeName: ended, allocatable: {koordinator.sh/gpu: 100}}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: once, labels: {tier: once}, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":100,"koordinator.sh/gpu-memory-ratio":100}}]}'}}
  spec: {owners: [{controller: {kind: Job, name: nightly}}, {labelSelector: {matchLabels: {app: owner}}}]}
  status: {phase: Available, nodeName: once, allocatable: {koordinator.sh/gpu: 100}}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: restricted, labels: {tier: restricted}, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":50,"koordinator.sh/gpu-memory-ratio":50}}]}'}}
  spec: {owners: [{labelSelector: {matchLabels: {app: owner}}}], allocateOnce: false, allocatePolicy: Restricted}
  status: {phase: Available, nodeName: restricted, allocatable: {koordinator.sh/gpu: 50}}
- kind: Reservation
  apiVersion: scheduling.koordinator.sh/v1alpha1
  metadata: {name: used, labels: {tier: used}, annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":75,"koordinator.sh/gpu-memory-ratio":75}}]}'}}
  spec: {owners: [{labelSelector: {matchLabels: {app: owner}}}], allocateOnce: false}
  status: {phase: Available, nodeName: used, allocatable: {koordinator.sh/gpu: 75}}
- kind: Pod
  metadata: {name: tenant, namespace: ml, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: tenant, controller: true}], annotations: {scheduling.koordinator.sh/device-allocated: '{"gpu":[{"minor":0,"resources":{"koordinator.sh/gpu-core":50,"koordinator.sh/gpu-memory-ratio":50}}]}', scheduling.koordinator.sh/reservation-allocated: '{"name":"used"}'}}
  spec: {nodeName: used, schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50}}}]}
- kind: Pod
  metadata: {name: stranger, namespace: ml}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 75}}}]}
- kind: Pod
  metadata: {name: owner, namespace: ml, labels: {app: owner}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 75}}}]}
- kind: Pod
  metadata: {name: ignorer, namespace: ml, labels: {scheduling.koordinator.sh/reservation-ignored: "true"}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 75}}}]}
- kind: Pod
  metadata: {name: after-the-end, namespace: ml}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: ended}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 100}}}]}
- kind: Pod
  metadata: {name: of-job, namespace: ml, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: nightly, controller: true}]}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: once}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 100}}}]}
- kind: Pod
  metadata: {name: of-other-job, namespace: ml, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: daily, controller: true}]}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: once}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 100}}}]}
- kind: Pod
  metadata: {name: within, namespace: ml, labels: {app: owner}, annotations: {scheduling.koordinator.sh/reservation-affinity: '{"name":"restricted"}'}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: restricted}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50}}}]}
- kind: Pod
  metadata: {name: beyond, namespace: ml, labels: {app: owner}, annotations: {scheduling.koordinator.sh/reservation-affinity: '{"name":"restricted"}'}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: restricted}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 75}}}]}
- kind: Pod
  metadata: {name: selects, namespace: ml, labels: {app: owner}, annotations: {scheduling.koordinator.sh/reservation-affinity: '{"reservationSelector":{"tier":"aligned"}}'}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 25}}}]}
- kind: Pod
  metadata: {name: selects-other, namespace: ml, labels: {app: owner}, annotations: {scheduling.koordinator.sh/reservation-affinity: '{"reservationSelector":{"tier":"once"}}'}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 25}}}]}
- kind: Pod
  metadata: {name: by-terms, namespace: ml, labels: {app: owner}, annotations: {scheduling.koordinator.sh/reservation-affinity: '{"requiredDuringSchedulingIgnoredDuringExecution":{"reservationSelectorTerms":[]}}'}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: aligned}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 25}}}]}
- kind: Pod
  metadata: {name: beside-tenant, namespace: ml}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: used}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50}}}]}
- kind: Pod
  metadata: {name: with-tenant, namespace: ml, labels: {app: owner}}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: used}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50}}}]}
- kind: Pod
  metadata: {name: few-cpus, namespace: ml}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: cpu}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50, cpu: 2}}}]}
- kind: Pod
  metadata: {name: many-cpus, namespace: ml}
  spec: {schedulerName: koord-scheduler, nodeSelector: {name: cpu}, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 50, cpu: 3}}}]}

files:
  owner.yaml: |
    kind: Pod
    metadata: {name: next, namespace: ml, labels: {app: owner}}
    spec: {schedulerName: koord-scheduler, containers: [{name: c, resources: {limits: {koordinator.sh/gpu: 25}}}]}
filters:
- &counts '[.nodes[] | {(.name): .count}] | add'
expect:
# The tenant's half is part of its Reservation's three quarters.
- {run: [], jq: '[.nodes[] | {(.name): .freeMiB}] | add', is: {aligned: 8192, cpu: 16384, ended: 16384, once: 0, restricted: 8192, used: 4096}}
- {run: [fit, --memory, 4Gi], jq: *counts, is: {aligned: 2, cpu: 4, ended: 4, once: 0, restricted: 2, used: 1}}
# A Reservation for one pod frees the rest of its card.
- {run: [fit, -f, owner.yaml], jq: *counts, is: {aligned: 4, cpu: 4, ended: 4, once: 4, restricted: 4, used: 2}}
- {run: [why, stranger, -d], jq: 'any(.pods[0].nodes[].reasons[]; contains("the Reservation aligned"))', is: true}
# What the tenant frees goes back to the Reservation.
- {run: [why, beside-tenant], jq: '.pods[0] | [.verdict, .makeRoom]', is: [not-now, []]}
# Judged together, pods that differ only in labels or owners keep their own answers.
- run: [why]
  jq: '[.pods[] | {(.name): .verdict}] | add'
  is:
    stranger: not-now
    owner: fits
    ignorer: fits
    after-the-end: fits
    of-job: fits
    of-other-job: not-now
    within: fits
    beyond: not-now
    selects: fits
    selects-other: not-now
    by-terms: unknown
    beside-tenant: not-now
    with-tenant: fits
    few-cpus: fits
    many-cpus: unknown
