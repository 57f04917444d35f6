apiVersion: v1
kind: List
about: >-
  Volumes. The nodes e1 (4 GPUs) and e2 (2) are in the east, and w1 (3) is in the west. e1 can attach two volumes of the
  driver "disk", and has one for a pod and one that is still being detached. The default class "disk" makes volumes in
  the east only. "local" has two free volumes on e1, and a small one on w1. "lvm" has 5 GiB left on e2.
shapes:
- &one [{name: c, resources: {limits: {nvidia.com/gpu: "1"}}}]
- &ready [{type: Ready, status: "True"}]
- &fitting '[.pods[0].verdict, .pods[0].cause, (.pods[0].nodes[] | select(.fits) | .name)]'
- &counted '[.count, .mayBeMore]'
files:
  own-disks.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
      volumes:
      - name: v
        ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  own-local.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
      volumes:
      - name: v
        ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  own-nfs.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
      volumes:
      - name: v
        ephemeral: {volumeClaimTemplate: {spec: {storageClassName: nfs, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  shared-waiting.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
      volumes:
      - name: v
        persistentVolumeClaim: {claimName: local-small}
  for-one.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
      volumes:
      - name: v
        persistentVolumeClaim: {claimName: solo-free}
expect:
- {run: [why, by-label], jq: *fitting, is: [fits, late-scheduler, w1]}
- {run: [why, unbound], jq: .pods | map(.summary), is: ["ml/unbound cannot go to any node: the volume claim unbound is not bound."]}
- {run: [why, deleted], jq: *fitting, is: [not-gpu, volume]}
- {run: [why, lost], jq: *fitting, is: [not-gpu, volume]}
- {run: [why, new-disk], jq: *fitting, is: [fits, late-scheduler, e2]}
# It is attached already.
- {run: [why, same-disk], jq: *fitting, is: [fits, late-scheduler, e1, e2, w1]}
- {run: [why, local-large], jq: *fitting, is: [fits, late-scheduler, e1]}
- {run: [why, local-small], jq: *fitting, is: [fits, late-scheduler, e1, w1]}
- {run: [why, local-two], jq: *fitting, is: [fits, late-scheduler, e1]}
- {run: [why, lvm-small], jq: *fitting, is: [fits, late-scheduler, e2]}
- {run: [why, lvm-large], jq: *fitting, is: [not-gpu, volume]}
- {run: [why, being-made], jq: *fitting, is: [fits, late-scheduler, e2]}
- run: [why, second-user]
  jq: .pods | map(.summary)
  is: ["ml/second-user cannot go to any node: the volume claim solo is for one pod, and ml/first-user has it."]
- {run: [why, no-claim-yet], jq: *fitting, is: [not-gpu, volume]}
- {run: [why, inline-disk], jq: *fitting, is: [unknown, unchecked]}
- {run: [fit, -f, own-disks.yaml], jq: *counted, is: [2, false]}
- {run: [fit, -f, own-local.yaml], jq: *counted, is: [3, false]}
# Its volumes are made at once, wherever the driver likes.
- {run: [fit, -f, own-nfs.yaml], jq: "[.count, .nodesWithUnknownCount]", is: [null, 3]}
# The first replica may take the volume on w1.
- {run: [fit, -f, shared-waiting.yaml], jq: *counted, is: [3, true]}
- {run: [fit, -f, for-one.yaml], jq: *counted, is: [1, false]}
items:
- kind: Node
  metadata: {name: e1, labels: {topology.kubernetes.io/zone: east, kubernetes.io/hostname: e1}}
  status: {capacity: {nvidia.com/gpu: "4", pods: "110"}, conditions: *ready}
- kind: Node
  metadata: {name: e2, labels: {topology.kubernetes.io/zone: east, kubernetes.io/hostname: e2}}
  status: {capacity: {nvidia.com/gpu: "2", pods: "110"}, conditions: *ready}
- kind: Node
  metadata: {name: w1, labels: {topology.kubernetes.io/zone: west, kubernetes.io/hostname: w1}}
  status: {capacity: {nvidia.com/gpu: "3", pods: "110"}, conditions: *ready}
- {kind: CSINode, metadata: {name: e1}, spec: {drivers: [{name: disk, allocatable: {count: 2}}]}}
- {kind: VolumeAttachment, metadata: {name: a}, spec: {nodeName: e1, source: {persistentVolumeName: attached}}}
- {kind: VolumeAttachment, metadata: {name: b}, spec: {nodeName: e1, source: {persistentVolumeName: leaving}}}
- {kind: CSIDriver, metadata: {name: lvm}, spec: {storageCapacity: true}}
- kind: CSIStorageCapacity
  metadata: {name: e2, namespace: lvm}
  storageClassName: lvm
  nodeTopology: {matchLabels: {kubernetes.io/hostname: e2}}
  capacity: 5Gi
- kind: StorageClass
  metadata: {name: disk, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
  provisioner: disk
  volumeBindingMode: WaitForFirstConsumer
  allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [east]}]}]
- {kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
- {kind: StorageClass, metadata: {name: lvm}, provisioner: lvm, volumeBindingMode: WaitForFirstConsumer}
- {kind: StorageClass, metadata: {name: nfs}, provisioner: nfs}
- kind: PersistentVolume
  metadata: {name: local-e1-a}
  spec:
    storageClassName: local
    accessModes: [ReadWriteOnce]
    capacity: {storage: 100Gi}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [e1]}]}]}}
  status: {phase: Available}
- kind: PersistentVolume
  metadata: {name: local-e1-b}
  spec:
    storageClassName: local
    accessModes: [ReadWriteOnce]
    capacity: {storage: 100Gi}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [e1]}]}]}}
  status: {phase: Available}
- kind: PersistentVolume
  metadata: {name: local-w1}
  spec:
    storageClassName: local
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [w1]}]}]}}
  status: {phase: Available}
- {kind: PersistentVolume, metadata: {name: zoned, labels: {failure-domain.beta.kubernetes.io/zone: north__west}}}
- {kind: PersistentVolume, metadata: {name: attached}, spec: {csi: {driver: disk, volumeHandle: h1}}}
- {kind: PersistentVolume, metadata: {name: leaving}, spec: {csi: {driver: disk, volumeHandle: h2}}}
- {kind: PersistentVolume, metadata: {name: solo}}
- {kind: PersistentVolume, metadata: {name: solo-free}}
- kind: PersistentVolumeClaim
  metadata: {name: zoned, namespace: ml}
  spec: {volumeName: zoned}
  status: {phase: Bound}
- kind: PersistentVolumeClaim
  metadata: {name: attached, namespace: ml}
  spec: {volumeName: attached}
  status: {phase: Bound}
- kind: PersistentVolumeClaim
  metadata: {name: solo, namespace: ml}
  spec: {volumeName: solo, accessModes: [ReadWriteOncePod]}
  status: {phase: Bound}
- kind: PersistentVolumeClaim
  metadata: {name: solo-free, namespace: ml}
  spec: {volumeName: solo-free, accessModes: [ReadWriteOncePod]}
  status: {phase: Bound}
- kind: PersistentVolumeClaim
  metadata: {name: deleted, namespace: ml, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {volumeName: zoned}
  status: {phase: Bound}
- kind: PersistentVolumeClaim
  metadata: {name: lost, namespace: ml}
  spec: {volumeName: gone}
  status: {phase: Lost}
- kind: PersistentVolumeClaim
  metadata: {name: unbound, namespace: ml}
  spec: {storageClassName: nfs, resources: {requests: {storage: 1Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: new-disk, namespace: ml}
  spec: {storageClassName: disk, resources: {requests: {storage: 1Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: local-large, namespace: ml}
  spec: {storageClassName: local, resources: {requests: {storage: 50Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: local-small, namespace: ml}
  spec: {storageClassName: local, resources: {requests: {storage: 1Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: lvm-small, namespace: ml}
  spec: {storageClassName: lvm, resources: {requests: {storage: 5Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: lvm-large, namespace: ml}
  spec: {storageClassName: lvm, resources: {requests: {storage: 6Gi}}}
  status: {phase: Pending}
- kind: PersistentVolumeClaim
  metadata: {name: being-made, namespace: ml, annotations: {volume.kubernetes.io/selected-node: e2}}
  spec: {storageClassName: disk, resources: {requests: {storage: 1Gi}}}
  status: {phase: Pending}
- kind: Pod
  metadata: {name: has-disk, namespace: ml}
  spec:
    nodeName: e1
    containers: []
    volumes: [{name: v0, persistentVolumeClaim: {claimName: attached}}]
- kind: Pod
  metadata: {name: first-user, namespace: ml}
  spec:
    nodeName: w1
    containers: []
    volumes: [{name: v0, persistentVolumeClaim: {claimName: solo}}]
- kind: Pod
  metadata: {name: by-label, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: zoned}}]
- kind: Pod
  metadata: {name: same-disk, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: attached}}]
- kind: Pod
  metadata: {name: local-two, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: local-small}}, {name: v1, persistentVolumeClaim: {claimName: local-large}}]
- kind: Pod
  metadata: {name: second-user, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: solo}}]
- kind: Pod
  metadata: {name: unbound, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound}}]
- kind: Pod
  metadata: {name: deleted, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: deleted}}]
- kind: Pod
  metadata: {name: lost, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: lost}}]
- kind: Pod
  metadata: {name: new-disk, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: new-disk}}]
- kind: Pod
  metadata: {name: local-large, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: local-large}}]
- kind: Pod
  metadata: {name: local-small, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: local-small}}]
- kind: Pod
  metadata: {name: lvm-small, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: lvm-small}}]
- kind: Pod
  metadata: {name: lvm-large, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: lvm-large}}]
- kind: Pod
  metadata: {name: being-made, namespace: ml}
  spec:
    containers: *one
    volumes: [{name: v0, persistentVolumeClaim: {claimName: being-made}}]
- kind: Pod
  metadata: {name: no-claim-yet, namespace: ml}
  spec: {containers: *one, volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: disk}}}}]}
- kind: Pod
  metadata: {name: inline-disk, namespace: ml}
  spec: {containers: *one, volumes: [{name: v, gcePersistentDisk: {pdName: old}}]}
