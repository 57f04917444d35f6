# Roles for kubectl inspect gpushare. They grant nothing until they are bound: see access.md.

# What every report needs.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare
rules:
- apiGroups: [""]
  resources: [nodes, pods]
  verbs: [list, watch]
---
# Optional: gpushare's lists of unhealthy cards. There is one for each node, so they cannot be granted
# by name. Bind this with a RoleBinding in kube-system only: it shows every ConfigMap in its reach.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-configmaps
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [list, watch]
---
# For clusters with HAMi or Volcano: their device settings, in whichever namespace they were installed.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-device-config
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [hami-scheduler-device, volcano-vgpu-device-config]
  verbs: [list, watch]
---
# For clusters that hand out GPUs through DRA or Koordinator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-devices
rules:
- apiGroups: [resource.k8s.io]
  resources: [resourceslices, resourceclaims, resourceclaimtemplates, deviceclasses, devicetaintrules]
  verbs: [list, watch]
- apiGroups: [scheduling.koordinator.sh]
  resources: [devices, reservations]
  verbs: [list, watch]
---
# Optional: lets check say why a node has no device plugin pod.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-plugins
rules:
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [list, watch]
---
# Optional: the cluster autoscaler's status, for the bounds of node pools. Bind this in kube-system.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-autoscaler
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [cluster-autoscaler-status]
  verbs: [list, watch]
---
# Optional, in Cluster API's management cluster. Put your provider's kinds in the second rule.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-cluster-api
rules:
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments, machinesets, machinepools, machines]
  verbs: [list, watch]
- apiGroups: [infrastructure.cluster.x-k8s.io]
  resources: [awsmachinetemplates, azuremachinetemplates, gcpmachinetemplates]
  verbs: [list, watch]
---
# Optional: lets why, fit and plan take quotas into account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-quotas
rules:
- apiGroups: [""]
  resources: [resourcequotas]
  verbs: [list, watch]
---
# Optional: lets why and plan heed disruption budgets, and see which pods belong to one job.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-evictions
rules:
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list, watch]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [list, watch]
- apiGroups: [apps]
  resources: [statefulsets, replicasets]
  verbs: [list, watch]
---
# For why, fit and plan. Most of these are listed only if a pod that is being judged invokes them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-placement
rules:
- apiGroups: [""]
  resources: [limitranges, namespaces, persistentvolumeclaims, persistentvolumes]
  verbs: [list, watch]
- apiGroups: [storage.k8s.io]
  resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
  verbs: [list, watch]
- apiGroups: [node.k8s.io]
  resources: [runtimeclasses]
  verbs: [list, watch]
- apiGroups: [scheduling.k8s.io]
  resources: [priorityclasses]
  verbs: [list, watch]
---
# For jobs and why: the kinds that make pods, their groups, and the events that tell of a refusal.
# Anyone who may list these can read their pod templates, including environment variables.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-jobs
rules:
- apiGroups: [""]
  resources: [events]
  verbs: [list, watch]
- apiGroups: [apps]
  resources: [daemonsets, deployments, replicasets, statefulsets]
  verbs: [list, watch]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [list, watch]
- apiGroups: [batch.volcano.sh]
  resources: [jobs]
  verbs: [list, watch]
- apiGroups: [jobset.x-k8s.io]
  resources: [jobsets]
  verbs: [list, watch]
- apiGroups: [kubeflow.org]
  resources: [jaxjobs, mpijobs, notebooks, paddlejobs, pytorchjobs, tfjobs, xgboostjobs]
  verbs: [list, watch]
- apiGroups: [kueue.x-k8s.io]
  resources: [workloads]
  verbs: [list, watch]
- apiGroups: [leaderworkerset.x-k8s.io]
  resources: [leaderworkersets]
  verbs: [list, watch]
- apiGroups: [ray.io]
  resources: [rayclusters, rayjobs, rayservices]
  verbs: [list, watch]
- apiGroups: [scheduling.run.ai, scheduling.sigs.k8s.io, scheduling.volcano.sh, scheduling.x-k8s.io]
  resources: [podgroups]
  verbs: [list, watch]
- apiGroups: [serving.kserve.io]
  resources: [clusterservingruntimes, inferenceservices, servingruntimes]
  verbs: [list, watch]
- apiGroups: [trainer.kubeflow.org]
  resources: [clustertrainingruntimes, trainingruntimes, trainjobs]
  verbs: [list, watch]
---
# For queues, and for a job's standing in its queue.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-queues
rules:
- apiGroups: [kueue.x-k8s.io]
  resources: [clusterqueues, cohorts, localqueues, resourceflavors]
  verbs: [list, watch]
- apiGroups: [scheduling.run.ai, scheduling.volcano.sh]
  resources: [queues]
  verbs: [list, watch]
- apiGroups: [scheduling.sigs.k8s.io, scheduling.x-k8s.io]
  resources: [elasticquotas]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [volcano-scheduler-configmap]
  verbs: [list, watch]
---
# Optional: --prometheus-service. Bind this with a RoleBinding in Prometheus's namespace only: it allows a
# GET on any port of any Service in its reach. With a port in the flag, the first rule is enough.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-prometheus
rules:
- apiGroups: [""]
  resources: [services/proxy]
  verbs: [get]
- apiGroups: [""]
  resources: [services]
  verbs: [get]
---
# Optional: --prometheus-service auto, which looks for the Service in all namespaces.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-services
rules:
- apiGroups: [""]
  resources: [services]
  verbs: [list]
---
# Optional: --usage. Bind this with a RoleBinding in the exporters' namespaces only: it allows a GET on
# any port of any pod in its reach.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-usage
rules:
- apiGroups: [""]
  resources: [pods/proxy]
  verbs: [get]
---
# Optional: --query-kubelet with --kubelet-address, from Kubernetes 1.33. It shows the whole spec of every
# pod on any node. Unlike nodes/proxy, it lets nobody run commands.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-kubelet
rules:
- apiGroups: [""]
  resources: [nodes/pods]
  verbs: [get]
