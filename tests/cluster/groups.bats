#!/usr/bin/env bats
# Node groups across two API servers: a workload cluster, and its management cluster.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../watch/watch

SUMMARY='[.groups[] | [.name, .nodeNames, .min, .target, .max, .gpusPerNode, .addableGpus, .pendingMachines]]'
BOTH='[["MachineDeployment/prod/gpu",["n1"],1,2,5,2,6,1],["MachineDeployment/prod/zero",[],0,0,3,8,24,0]]'
BAD_BOUNDS='[.findings[] | select(.code == "invalid-bounds")] | length'
BROKEN='[.findings[].message | scan("[a-z]+-broken")] | sort'

define() { # GROUP VERSION KIND...
  local kind
  for kind in "${@:3}"; do
    kubectl create -f - <<YAML
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ${kind,,}s.$1
  annotations: {api-approved.kubernetes.io: "unapproved, for tests"}
spec:
  group: $1
  scope: Namespaced
  names: {kind: $kind, plural: ${kind,,}s}
  versions:
  - {name: $2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
YAML
  done
  kubectl wait --for condition=established --timeout 60s crd --all
}

# There is no MachinePool kind, as on a cluster without that feature.
manage() { # GROUP VERSION
  define "$1" "$2" MachineDeployment MachineSet Machine
  kubectl create -f - <<YAML
apiVersion: $1/$2
kind: MachineDeployment
metadata:
  name: gpu
  namespace: prod
  annotations: {$1/cluster-api-autoscaler-node-group-min-size: "1", $1/cluster-api-autoscaler-node-group-max-size: "5"}
spec: {clusterName: work, replicas: 2}
---
apiVersion: $1/$2
kind: MachineDeployment
metadata: {name: zero, namespace: prod, annotations: {$1/cluster-api-autoscaler-node-group-max-size: "3"}}
spec:
  clusterName: work
  replicas: 0
  template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LabMachineTemplate, name: big}}}
---
apiVersion: $1/$2
kind: MachineDeployment
metadata: {name: theirs, namespace: prod, annotations: {capacity.cluster-autoscaler.kubernetes.io/gpu-count: "1"}}
spec: {clusterName: other, replicas: 1}
---
apiVersion: $1/$2
kind: MachineSet
metadata: {name: gpu-1, namespace: prod, ownerReferences: [{apiVersion: $1/$2, kind: MachineDeployment, name: gpu, uid: "1"}]}
spec: {clusterName: work}
---
apiVersion: $1/$2
kind: Machine
metadata: {name: joined, namespace: prod, ownerReferences: [{apiVersion: $1/$2, kind: MachineSet, name: gpu-1, uid: "2"}]}
spec: {clusterName: work, providerID: "lab:///zone/i-1"}
status: {nodeRef: {name: n1}}
---
apiVersion: $1/$2
kind: Machine
metadata: {name: coming, namespace: prod, ownerReferences: [{apiVersion: $1/$2, kind: MachineSet, name: gpu-1, uid: "2"}]}
spec: {clusterName: work}
YAML
}

add_template() {
  kubectl create namespace prod
  define infrastructure.cluster.x-k8s.io v1alpha7 LabMachineTemplate
  kubectl create -f - <<<'{"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha7", "kind": "LabMachineTemplate",
    "metadata": {"name": "big", "namespace": "prod"}, "status": {"capacity": {"cpu": "96", "memory": "1Ti", "nvidia.com/gpu": "8"}}}'
}

# The workload cluster also manages itself, under another API group and in the older version.
setup_file() {
  start_control_plane
  has_control_plane || return 0
  export HUB=$BATS_FILE_TMPDIR/hub
  "$TOOLS/control-plane" up "$HUB" 3>&-
  KUBECONFIG=$HUB/kubeconfig add_template
  KUBECONFIG=$HUB/kubeconfig manage cluster.x-k8s.io v1beta2
  add_template
  manage capi.example.com v1beta1
  kubectl create -f - <<<'{"apiVersion": "v1", "kind": "Node", "spec": {"providerID": "lab:///zone/i-1"},
    "metadata": {"name": "n1", "annotations": {"cluster.x-k8s.io/cluster-name": "work", "cluster.x-k8s.io/cluster-namespace": "prod",
      "cluster.x-k8s.io/owner-kind": "MachineSet", "cluster.x-k8s.io/owner-name": "gpu-1"}},
    "status": {"capacity": {"nvidia.com/gpu": "2"}, "conditions": [{"type": "Ready", "status": "True"}]}}'
  kubectl -n kube-system create configmap cluster-autoscaler-status \
    --from-literal 'status={nodeGroups: [{name: MachineDeployment/prod/gpu, health: {status: Healthy, maxSize: 99}}]}'
}

teardown_file() {
  stop_control_plane
  [[ -z ${HUB:-} ]] || "$TOOLS/control-plane" down "$HUB"
}

setup() {
  need_control_plane
}

teardown() {
  watch_stop
}

hub() { # ARGUMENT...
  kubectl --kubeconfig "$HUB/kubeconfig" -n prod "$@"
}

set_maximum() { # GROUP SIZE KUBECTL...
  "${@:3}" annotate --overwrite machinedeployment gpu "$1/cluster-api-autoscaler-node-group-max-size=$2"
}

# check tells of such a machine only if its group has GPUs, which only the template says.
add_failed_machine() { # DEPLOYMENT
  hub create -f - <<YAML
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: $1-1, labels: {brief: "yes"}, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, name: $1, uid: "3"}]}
spec: {clusterName: work}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: $1-broken, labels: {brief: "yes"}, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, name: $1-1, uid: "4"}]}
spec: {clusterName: work}
status: {phase: Failed}
YAML
}

@test "groups come from the management cluster, with their templates and the workload's status" {
  gpushare groups --management-kubeconfig "$HUB/kubeconfig" -o json
  assert_status 0
  assert_json "$SUMMARY" "$BOTH"
  assert_json '[.warnings, .groups[0].autoscalerGroups[0].health]' '[[],"Healthy"]'
}

@test "a management context is looked up in the same kubeconfig, and gets none of the workload's flags" {
  sed 's/\blab\b/hub/g' "$HUB/kubeconfig" >"$BATS_TEST_TMPDIR/hub"
  KUBECONFIG=$KUBECONFIG:$BATS_TEST_TMPDIR/hub gpushare groups --management-context hub -o json \
    --token "$(sed -n 's/,admin,.*//p' "$LAB/tokens.csv")" --server "https://127.0.0.1:$(<"$LAB/port")"
  assert_json "$SUMMARY" "$BOTH"
}

@test "by default the workload cluster is its own management cluster" {
  CAPI_GROUP=capi.example.com gpushare groups -o json
  assert_json "$SUMMARY" "$BOTH"
  CAPI_GROUP=capi.example.com CAPI_VERSION=v1beta2 gpushare groups -o json
  assert_json .groups '[]'
}

@test "without the management cluster, a node's own annotations give a group with no bounds" {
  gpushare groups -o json
  assert_status 0
  assert_json "$SUMMARY" '[["MachineSet/prod/gpu-1",["n1"],null,null,null,2,null,null]]'
  assert_stderr_has "--management-context names"
}

@test "a kubeconfig may be a pipe, and fit looks at the management cluster too" {
  gpushare groups --kubeconfig <(cat "$KUBECONFIG") -o json
  assert_status 0
  gpushare fit --gpus 8 --management-kubeconfig "$HUB/kubeconfig" -o json
  assert_json '[.remarks[] | select(contains("group"))]' '["A new node of group zero would hold such a pod, and the group can grow by 3 nodes."]'
}

@test "a snapshot holds the management cluster's objects" {
  kubectl-inspect-gpushare snapshot --management-kubeconfig "$HUB/kubeconfig" >"$BATS_TEST_TMPDIR/saved.json"
  gpushare groups --from "$BATS_TEST_TMPDIR/saved.json" -o json
  assert_json "$SUMMARY" "$BOTH"
}

@test "a refusal is a warning, and the rights to one namespace do with auto-discovery" {
  gpushare groups --management-kubeconfig "$HUB/viewer.kubeconfig" -o json
  assert_status 0
  assert_stderr_has "the management cluster: you lack the right"
  kubectl --kubeconfig "$HUB/kubeconfig" -n prod create role groups --verb list \
    --resource machinedeployments,machinesets,machines,labmachinetemplates
  kubectl --kubeconfig "$HUB/kubeconfig" -n prod create rolebinding groups --role groups --user viewer
  eventually kubectl --kubeconfig "$HUB/viewer.kubeconfig" -n prod get machines
  gpushare groups --management-kubeconfig "$HUB/viewer.kubeconfig" --node-group-auto-discovery clusterapi:namespace=prod -o json
  assert_json "$SUMMARY" "$BOTH"
}

@test "a watch follows the groups of its own cluster, and agrees with check" {
  export CAPI_GROUP=capi.example.com
  watch_start check -o json
  last_is "$BAD_BOUNDS" 0
  set_maximum "$CAPI_GROUP" many kubectl -n prod
  comes_to "$BAD_BOUNDS" 1
  equals_fresh_report check
  set_maximum "$CAPI_GROUP" 5 kubectl -n prod
  comes_to "$BAD_BOUNDS" 0
}

@test "a watch follows a management cluster, its templates, and a kind that turns up later" {
  add_failed_machine zero
  watch_start check -o json --management-kubeconfig "$HUB/kubeconfig"
  last_is "$BROKEN" '["zero-broken"]'

  KUBECONFIG=$HUB/kubeconfig define infrastructure.example.com v1 MetalMachineTemplate
  hub create -f - <<YAML
apiVersion: infrastructure.example.com/v1
kind: MetalMachineTemplate
metadata: {name: rack}
status: {capacity: {nvidia.com/gpu: "4"}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: metal, labels: {brief: "yes"}}
spec:
  clusterName: work
  template: {spec: {infrastructureRef: {apiGroup: infrastructure.example.com, kind: MetalMachineTemplate, name: rack}}}
YAML
  add_failed_machine metal
  comes_to "$BROKEN" '["metal-broken","zero-broken"]'
  equals_fresh_report check --management-kubeconfig "$HUB/kubeconfig"

  hub patch metalmachinetemplate rack --type merge -p '{"status": {"capacity": {"nvidia.com/gpu": null, "cpu": "8"}}}'
  comes_to "$BROKEN" '["zero-broken"]'
  hub delete machinedeployments,machinesets,machines -l brief
  comes_to "$BROKEN" '[]'
}

@test "groups that may be listed and not watched are listed again" {
  hub create role polled --verb list --resource machinedeployments,machinesets,machines,labmachinetemplates
  hub create rolebinding polled --role polled --user viewer
  eventually kubectl --kubeconfig "$HUB/viewer.kubeconfig" -n prod get machines
  watch_start check -o json --management-kubeconfig "$HUB/viewer.kubeconfig" --node-group-auto-discovery clusterapi:namespace=prod
  last_is "$BAD_BOUNDS" 0
  set_maximum cluster.x-k8s.io many hub
  comes_to "$BAD_BOUNDS" 1
  set_maximum cluster.x-k8s.io 5 hub
  assert_equal "$(<"$ERR")" ""
}

@test "a management context that does not exist is an error, and one that is down a warning" {
  gpushare groups --management-context nowhere
  assert_error 1 "the management cluster" '"nowhere"'
  watch_start check -o json --management-kubeconfig "$HUB/kubeconfig"
  "$TOOLS/control-plane" halt "$HUB"
  comes_to '[.notChecked[] | select(startswith("machinedeployments could not be listed"))] | length' 1
  kubectl patch node n1 --subresource status --type merge -p '{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}'
  comes_to '[.findings[].code | select(. == "node-not-ready")]' '["node-not-ready"]'
  assert_lacks "$(<"$ERR")" stale

  gpushare groups --management-kubeconfig "$HUB/kubeconfig" -o json
  assert_status 0
  assert_json '[.groups[].max]' '[null]'
  assert_stderr_has "machinedeployments could not be listed"
}

@test "the plain report asks for none of this" {
  gpushare nodes -v 6
  assert_stderr_has /api/v1/nodes
  assert_lacks "$stderr" machine
  assert_lacks "$stderr" autoscaler
}
