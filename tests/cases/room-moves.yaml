apiVersion: v1
kind: List
about: >-
  A replacement has to pass every filter. Each node has two GPUs, of which the pod of its name holds one, and a pod
  waits for both. So each could move in with another, but for its own rules. Only free and zonal are in zone 1.
shapes:
- &status {capacity: {nvidia.com/gpu: 2, pods: 110}, conditions: [{type: Ready, status: "True"}]}
- &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &two [{name: c, resources: {limits: {nvidia.com/gpu: 2}}}]
- &owned [{kind: StatefulSet, name: app, controller: true}]
- &bound {pv.kubernetes.io/bind-completed: "yes"}
- &answer ".pods[0] | [(.makeRoom[] | .name, .fitsElsewhere, .newNode), .passedOver[].reason]"
expect:
# The first node by name is that of apart, which keeps all other pods away.
- {run: [why, for-free], jq: *answer, is: [free, true, local]}
- {run: [why, for-apart], jq: *answer, is: [apart, false, null]}
- {run: [why, for-zonal], jq: *answer, is: [zonal, true, free]}
- {run: [why, for-local], jq: *answer, is: [pinned]}
# Its claim is bound to a volume that the file lacks.
- {run: [why, for-lost], jq: *answer, is: [pinned]}
items:
- {kind: Node, metadata: {name: apart, labels: {name: apart}}, status: *status}
- {kind: Node, metadata: {name: free, labels: {name: free, zone: "1"}}, status: *status}
- {kind: Node, metadata: {name: local, labels: {name: local}}, status: *status}
- {kind: Node, metadata: {name: lost, labels: {name: lost}}, status: *status}
- {kind: Node, metadata: {name: zonal, labels: {name: zonal, zone: "1"}}, status: *status}

- {kind: PersistentVolumeClaim, metadata: {name: local, namespace: ml, annotations: *bound}, spec: {volumeName: local}, status: {phase: Bound}}
- {kind: PersistentVolumeClaim, metadata: {name: lost, namespace: ml, annotations: *bound}, spec: {volumeName: lost}, status: {phase: Bound}}
- {kind: PersistentVolumeClaim, metadata: {name: zonal, namespace: ml, annotations: *bound}, spec: {volumeName: zonal}, status: {phase: Bound}}
- kind: PersistentVolume
  metadata: {name: local}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: name, operator: In, values: [local]}]}]}}}
- kind: PersistentVolume
  metadata: {name: zonal}
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: ["1"]}]}]}}}

- kind: Pod
  metadata: {name: apart, namespace: ml, ownerReferences: *owned}
  spec:
    nodeName: apart
    containers: *one
    affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name, labelSelector: {}}]}}
- {kind: Pod, metadata: {name: free, namespace: ml, ownerReferences: *owned}, spec: {nodeName: free, containers: *one}}
- kind: Pod
  metadata: {name: local, namespace: ml, ownerReferences: *owned}
  spec: {nodeName: local, containers: *one, volumes: [{name: data, persistentVolumeClaim: {claimName: local}}]}
- kind: Pod
  metadata: {name: lost, namespace: ml, ownerReferences: *owned}
  spec: {nodeName: lost, containers: *one, volumes: [{name: data, persistentVolumeClaim: {claimName: lost}}]}
- kind: Pod
  metadata: {name: zonal, namespace: ml, ownerReferences: *owned}
  spec: {nodeName: zonal, containers: *one, volumes: [{name: data, persistentVolumeClaim: {claimName: zonal}}]}

- {kind: Pod, metadata: {name: for-apart, namespace: ml}, spec: {nodeSelector: {name: apart}, containers: *two}}
- {kind: Pod, metadata: {name: for-free, namespace: ml}, spec: {nodeSelector: {name: free}, containers: *two}}
- {kind: Pod, metadata: {name: for-local, namespace: ml}, spec: {nodeSelector: {name: local}, containers: *two}}
- {kind: Pod, metadata: {name: for-lost, namespace: ml}, spec: {nodeSelector: {name: lost}, containers: *two}}
- {kind: Pod, metadata: {name: for-zonal, namespace: ml}, spec: {nodeSelector: {name: zonal}, containers: *two}}
