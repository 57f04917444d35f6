kind: List
about: A new node has a host name of its own, the zone of one of its group's nodes, and their daemons.
expect:
- run: [why]
  jq: '[.pods[] | {(.name): [.remarks[] | capture("group wide (?<it>.*?),").it]}] | add'
  is:
    apart: [would hold such a pod]
    apart-by-zone: [would hold such a pod if it came up in zone b]
    beside: []
    beside-daemon: [would hold such a pod if it came up in zone b]
    local: []
    on-daemon-port: [would hold such a pod if it came up in zone b]
    spread: [would hold such a pod if it came up in zone b]
    zonal: [would hold such a pod if it came up in zone b]
    zonal-elsewhere: []
# The template names no zone. So the autoscaler sees no way to a zonal volume, and the zone may prove to be the wrong one.
- run: [why]
  jq: '[.pods[] | {(.name): (.remarks[] | capture("group zero (?<it>[a-z]*)").it)}] | add'
  is: {apart: would, apart-by-zone: might, beside-daemon: would, on-daemon-port: would}
shared:
- &status {capacity: {cpu: 8, memory: 32Gi, pods: 110, nvidia.com/gpu: 1}, conditions: [{type: Ready, status: "True"}]}
- &one [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
- &by-host [{topologyKey: kubernetes.io/hostname, labelSelector: &db {matchLabels: {app: db}}}]
- &by-zone [{topologyKey: topology.kubernetes.io/zone, labelSelector: *db}]
items:
- kind: Node
  metadata: {name: a1, labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: a, topology.lvm.example.com/node: a1}}
  spec: {providerID: "lab://a1"}
  status: *status
- kind: Node
  metadata: {name: b1, labels: {kubernetes.io/hostname: b1, topology.kubernetes.io/zone: b, topology.lvm.example.com/node: b1}}
  spec: {providerID: "lab://b1"}
  status: *status
- kind: MachinePool
  metadata: {name: wide, namespace: a, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"}}
  spec: {clusterName: c, replicas: 2, providerIDList: ["lab://a1", "lab://b1"]}
- kind: MachineDeployment
  metadata:
    name: zero
    namespace: a
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
      capacity.cluster-autoscaler.kubernetes.io/cpu: "16"
      capacity.cluster-autoscaler.kubernetes.io/memory: 128G
      capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
      capacity.cluster-autoscaler.kubernetes.io/gpu-count: "1"
  spec: {clusterName: c, replicas: 0}
- {kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {nodeName: a1, containers: *one}}
- {kind: Pod, metadata: {name: other}, spec: {nodeName: b1, containers: *one}}
- kind: Pod
  metadata: {name: agent, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, controller: true}]}
  spec: {nodeName: a1, containers: [{name: c, ports: &port [{containerPort: 9400, hostPort: 9400}], resources: {requests: {cpu: 2}}}]}
- {kind: Pod, metadata: {name: beside-daemon}, spec: {containers: [{name: c, resources: {limits: {cpu: 7, nvidia.com/gpu: 1}}}]}}
- {kind: Pod, metadata: {name: on-daemon-port}, spec: {containers: [{name: c, ports: *port, resources: {limits: {nvidia.com/gpu: 1}}}]}}
- {kind: Pod, metadata: {name: apart}, spec: {containers: *one, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: *by-host}}}}
- {kind: Pod, metadata: {name: apart-by-zone}, spec: {containers: *one, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: *by-zone}}}}
- {kind: Pod, metadata: {name: beside}, spec: {containers: *one, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: *by-host}}}}
- kind: Pod
  metadata: {name: spread, labels: {app: db}}
  spec: {containers: *one, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: *db}]}
- {kind: Pod, metadata: {name: zonal}, spec: {containers: *one, volumes: [{name: v, persistentVolumeClaim: {claimName: zonal}}]}}
- {kind: PersistentVolumeClaim, metadata: {name: zonal, namespace: default, annotations: {pv.kubernetes.io/bind-completed: "yes"}}, spec: {volumeName: zonal}, status: {phase: Bound}}
- {kind: PersistentVolume, metadata: {name: zonal}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}}}
- {kind: Pod, metadata: {name: zonal-elsewhere}, spec: {containers: *one, volumes: [{name: v, persistentVolumeClaim: {claimName: zonal-elsewhere}}]}}
- {kind: PersistentVolumeClaim, metadata: {name: zonal-elsewhere, namespace: default, annotations: {pv.kubernetes.io/bind-completed: "yes"}}, spec: {volumeName: zonal-elsewhere}, status: {phase: Bound}}
- {kind: PersistentVolume, metadata: {name: zonal-elsewhere}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [c]}]}]}}}}
- {kind: Pod, metadata: {name: local}, spec: {containers: *one, volumes: [{name: v, persistentVolumeClaim: {claimName: local}}]}}
- {kind: PersistentVolumeClaim, metadata: {name: local, namespace: default, annotations: {pv.kubernetes.io/bind-completed: "yes"}}, spec: {volumeName: local}, status: {phase: Bound}}
- {kind: PersistentVolume, metadata: {name: local}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.lvm.example.com/node, operator: In, values: [a1]}]}]}}}}
