# A cluster that an API server accepts, with the word "marker" in each real field that no answer needs. What has "kept"
# in its name has to be in the snapshot.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: kept-node
    labels: {eks.amazonaws.com/nodegroup: gpu, team: kept-label}
    annotations: {csi.volume.kubernetes.io/nodeid: marker, node.alpha.kubernetes.io/ttl: marker}
    finalizers: [example.com/marker]
    ownerReferences: [{apiVersion: karpenter.sh/v1, kind: NodeClaim, name: marker, uid: marker}]
  spec: {providerID: "azure:///subscriptions/marker/resourceGroups/marker/providers/Microsoft.Compute/virtualMachines/marker"}
  status:
    capacity: {cpu: "8", pods: "10", aliyun.com/gpu-mem: "32", aliyun.com/gpu-count: "2"}
    addresses:
    - {type: ExternalDNS, address: marker.example.com}
    - {type: InternalIP, address: 192.0.2.1}
    - {type: Hostname, address: marker}
    conditions:
    - {type: Ready, status: "True", message: marker}
    - {type: DiskPressure, status: "False", reason: marker, message: marker}
    - {type: MarkerAgentReady, status: "True"}
    nodeInfo: {machineID: marker, systemUUID: marker, bootID: marker, kernelVersion: marker, osImage: marker, architecture: marker,
               containerRuntimeVersion: marker, kubeletVersion: marker, kubeProxyVersion: marker, operatingSystem: marker}
    images: [{names: [registry.example.com/marker]}]
    volumesInUse: [marker]
- apiVersion: v1
  kind: Pod
  metadata:
    name: kept-plugin
    namespace: kube-system
    labels: &plugin {component: gpushare-device-plugin}
    ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: kept-plugin-set, uid: marker, controller: true}]
  spec:
    nodeName: kept-node
    containers:
    - name: plugin
      image: marker
      command: [sh, -c, "export KEY=marker; plugin --token marker --memory-unit=GiB;login -mps=marker # --memory-unit marker"]
  status: {phase: Running, message: marker}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kept-waiting
    namespace: ml
    annotations: {owner: marker@example.com, kubectl.kubernetes.io/last-applied-configuration: marker}
  spec: &gpu-spec
    serviceAccountName: marker
    hostname: marker
    imagePullSecrets: [{name: marker}]
    hostAliases: [{ip: 192.0.2.9, hostnames: [marker]}]
    volumes: [{name: marker, secret: {secretName: marker}}, {name: data, persistentVolumeClaim: {claimName: kept-claim}}]
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: marker, operator: Exists}]}}
    topologySpreadConstraints: [{maxSkew: 1, topologyKey: marker, whenUnsatisfiable: ScheduleAnyway}]
    containers:
    - name: main
      image: marker
      command: [marker, --memory-unit=marker]
      workingDir: /marker
      env: [{name: marker, value: marker}]
      ports: [{name: marker, containerPort: 80}]
      resources: {limits: {aliyun.com/gpu-mem: "40"}}
  status:
    phase: Pending
    conditions:
    - {type: Initialized, status: "False", reason: marker, message: marker}
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: 'kept-message: Post "https://marker.example.com/filter?key=marker": EOF'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: kept-plugin-set, namespace: kube-system, annotations: {note: marker}}
  spec:
    selector: {matchLabels: *plugin}
    template: {metadata: {labels: *plugin}, spec: &plain-spec {containers: [{name: main, image: marker, args: [marker]}]}}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: marker, namespace: kube-system, labels: &marker {app: marker}}
  spec: &plain {selector: {matchLabels: *marker}, template: {metadata: {labels: *marker}, spec: *plain-spec}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: marker, namespace: ml}, spec: *plain}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: marker, namespace: ml}, spec: *plain}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: marker, namespace: ml}
  spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {<<: *plain-spec, restartPolicy: Never}}}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: kept-job, namespace: ml, annotations: {note: marker}}
  spec: {template: {metadata: {annotations: {note: marker}}, spec: {<<: *gpu-spec, restartPolicy: Never}}}
- apiVersion: v1
  kind: Event
  metadata: {name: kept-event, namespace: ml}
  involvedObject: {apiVersion: batch/v1, kind: Job, namespace: ml, name: kept-job, resourceVersion: marker, fieldPath: marker}
  reason: FailedCreate
  message: 'Error creating: User "marker" and marker@example.com may not, by kept-policy'
  source: {component: marker, host: marker}
- apiVersion: v1
  kind: Event
  metadata: {name: marker, namespace: ml}
  involvedObject: {apiVersion: apps/v1, kind: StatefulSet, namespace: ml, name: marker}
  reason: FailedCreate
  message: marker
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: marker, namespace: ml}, spec: {hard: {secrets: "5", services: "1"}}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: kept-quota, namespace: ml, labels: *marker, ownerReferences: [{apiVersion: x.io/v1, kind: Tenant, name: marker, uid: marker}]}
  spec: {hard: {pods: "5", count/markers.example.com: "1"}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: kept-claim, namespace: ml, labels: *marker, annotations: {note: marker}}
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
    dataSource: {kind: PersistentVolumeClaim, name: marker}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: kept-volume}
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    mountOptions: [marker]
    csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/marker/zones/a/disks/marker, volumeAttributes: {key: marker}}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: kept-old-volume}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, awsElasticBlockStore: {volumeID: marker}}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: kept-class}, provisioner: ebs.csi.aws.com, parameters: {kmsKeyId: marker}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: kept-priority}, value: 5, description: marker}
- {apiVersion: v1, kind: Secret, metadata: {name: marker, namespace: ml}, stringData: {key: marker}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: marker, namespace: kube-system}, data: {gpus: marker}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system, annotations: {note: marker}}
  data:
    status: |
      autoscalerStatus: Running
      message: marker
      clusterWide: {scaleUp: {status: marker}}
      nodeGroups:
      - name: eks-gpu-0cc6f5a2-7d1e-4b3a-9f10-123456789abc
        health: {status: Healthy, minSize: 1, maxSize: 4, cloudProviderTarget: 2}
        scaleDown: {status: marker}
        scaleUp:
          status: Backoff
          backoffInfo: {errorMessage: "kept-error: User: arn:aws:sts::1:assumed-role/marker is not authorized in account marker-123"}
      - name: https://www.googleapis.com/compute/v1/projects/marker/zones/a/instanceGroups/kept-grp
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: volcano-scheduler-configmap, namespace: kube-system}
  data:
    volcano-scheduler.conf: |
      # marker
      actions: enqueue, allocate
      tiers: [{plugins: [{name: kept-volcano-plugin, arguments: {key: marker}}]}]
      metrics: {type: elasticsearch, address: "https://marker.example.com", elasticsearch.password: marker}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {name: kept-volcano-queue, labels: *marker}
  spec: {weight: 1, extendClusters: [{name: marker}]}
  status: {state: Open, reservation: {nodes: [marker]}}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {name: kept-group, namespace: ml, labels: *marker}
  spec: {minMember: 1, queue: kept-volcano-queue}
  status: {phase: Pending, conditions: [{type: Scheduled, status: "True", message: marker, transitionID: marker}]}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: kept-cluster-queue}
  spec: {admissionChecksStrategy: {admissionChecks: [{name: marker}]}}
  status: {conditions: [{type: Active, status: "True", reason: Ready, message: marker}]}
