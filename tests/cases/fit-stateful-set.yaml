apiVersion: v1
kind: List
about: >-
  A StatefulSet's replicas mount the claims that are left from before. Zone a has one GPU free and zone b has three.
  Claims of "split" are in a and b, both of "crowded" are in a, and "loose" has one anywhere and then one in a.
filters:
- &counts '[.count, [.nodes[].count]]'
expect:
- {run: [fit, -f, set.yaml, -n, fresh], jq: *counts, is: [4, [1, 3]], exit: 0}
- {run: [fit, -f, set.yaml, -n, split], jq: *counts, is: [4, [1, 3]], exit: 0}
- {run: [fit, -f, set.yaml, -n, crowded], jq: *counts, is: [1, [1, 0]], exit: 3}
- {run: [fit, -f, set.yaml, -n, crowded], jq: '.nodes[1].reasons[0] | test("data-db-1")', is: true}
- {run: [fit, -f, set.yaml, -n, crowded, --replicas, "1"], jq: .count, is: 1, exit: 0}
# The first replica may take the one GPU that the second can use.
- {run: [fit, -f, set.yaml, -n, loose], jq: '[.count, .mayBeMore]', is: [1, true], exit: 3}
# The class makes volumes only in zone b.
- {run: [fit, -f, zonal.yaml, -n, fresh], jq: *counts, is: [3, [0, 3]]}
# A new revision has a hash of its own, so the running pod with the same label does not repel it.
- {run: [fit, -f, revision.yaml, -n, fresh], jq: *counts, is: [2, [1, 1]]}
files:
  set.yaml: |
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
      volumeClaimTemplates:
      - {metadata: {name: data}, spec: {storageClassName: any, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  zonal.yaml: |
    kind: StatefulSet
    metadata: {name: db}
    spec:
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
      volumeClaimTemplates:
      - {metadata: {name: data}, spec: {storageClassName: only-b, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  revision.yaml: |
    kind: StatefulSet
    metadata: {name: db}
    spec:
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}, matchLabelKeys: [controller-revision-hash]}
items:
- kind: Node
  metadata: {name: a1, labels: {zone: a}}
  status: {capacity: {pods: 110, nvidia.com/gpu: 1}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata: {name: b1, labels: {zone: b}}
  status: {capacity: {pods: 110, nvidia.com/gpu: 3}, conditions: *ready}
- kind: Pod
  metadata: {name: old, namespace: fresh, labels: {app: db, controller-revision-hash: db-5f6}}
  spec: {nodeName: b1, containers: [{name: main}]}
- {kind: StorageClass, metadata: {name: any}, provisioner: disk.example, volumeBindingMode: WaitForFirstConsumer}
- kind: StorageClass
  metadata: {name: only-b}
  provisioner: disk.example
  volumeBindingMode: WaitForFirstConsumer
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [b]}]}]
- kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: split, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: split-0}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: split-0}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-1, namespace: split, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: split-1}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: split-1}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [b]}]}]}}}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: crowded, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: crowded-0}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: crowded-0}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-1, namespace: crowded, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: crowded-1}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: crowded-1}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: loose, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: loose-0}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: loose-0}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]}}}
- kind: PersistentVolumeClaim
  metadata: {name: data-db-1, namespace: loose, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: loose-1}
  status: {phase: Bound}
- kind: PersistentVolume
  metadata: {name: loose-1}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}
