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
# Optional: lets why and fit take quotas into account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: inspect-gpushare-quotas
rules:
- apiGroups: [""]
  resources: [resourcequotas]
  verbs: [list, watch]
---
# Optional: lets why heed disruption budgets, and see which pods belong to one job.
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
# For why and fit. Most of these are listed only if a pod that is being judged invokes them.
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
