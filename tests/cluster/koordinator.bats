#!/usr/bin/env bats
# Koordinator from a real kube-apiserver, with a CRD that has just the names of its Device.
load ../tools/common

create_crd() {
  kubectl create -f - <<'YAML'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: devices.scheduling.koordinator.sh}
spec:
  group: scheduling.koordinator.sh
  scope: Cluster
  names: {kind: Device, plural: devices}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
YAML
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  create_crd >/dev/null
  eventually kubectl get devices
  kubectl create -f "$CASES/koordinator.yaml" --validate=false >/dev/null
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

report_as() { # USER RESOURCES
  kubectl create clusterrole "$1" --verb list --resource "$2" >/dev/null
  kubectl create clusterrolebinding "$1" --clusterrole "$1" --user "$1" >/dev/null
  eventually kubectl --as "$1" get "$2" -A
  gpushare --as "$1" -o json
}

@test "cards come from the Device object, and shares from annotations" {
  gpushare -o json
  assert_status 0
  assert_json '[.nodes[0].gpus[] | [.uuid, .healthy, .allocatedMiB, .allocatedCores]]' \
    '[["GPU-0",true,13312,0],["GPU-1",true,16384,50],["GPU-2",true,16384,100],["GPU-3",false,0,0]]'
  assert_json '[.nodes[1] | .gpuCount, .allocatedMiB] + [.waiting[].name]' '[10,62464,"waits"]'
}

@test "a snapshot, kubectl's dump and a named node give the same figures" {
  gpushare -o json
  local live=$output
  gpushare -o json --from <(kubectl-inspect-gpushare snapshot)
  assert_equal "$output" "$live"
  gpushare -o json listed
  assert_json .nodes "$(jq -c '.nodes[:1]' <<<"$live")"
  kubectl get nodes,pods,devices -A -o json >"$BATS_TEST_TMPDIR/dump"
  gpushare -o json --from "$BATS_TEST_TMPDIR/dump"
  assert_json . "$(jq -c '(.nodes[], .waiting[]).context = null' <<<"$live")"
}

@test "without the right to list Devices, the report is partial and nothing is free" {
  report_as no-devices nodes,pods
  assert_status 4
  assert_stderr_has "you lack the right to list devices"
  assert_json '.nodes[0] | [.totalMiB, .allocatedMiB, .freeMiB, .gpus[0].uuid]' '[49152,46080,null,null]'
}

@test "without the right to list nodes, pods and Devices still give the cards" {
  report_as no-nodes pods,devices
  assert_status 4
  assert_json '.nodes[0] | [.scheme, .gpuCount, .allocatedMiB, .freeMiB]' '["koordinator",4,46080,null]'
}

@test "with pods alone, a ratio is of an unknown size" {
  report_as just-pods pods
  assert_status 4
  assert_json '[.nodes[0].gpus[0].pods[] | .name, .allocatedMiB]' '["bytes",5120,"spread",null]'
}

has_no_devices() {
  ! kubectl get --raw /apis/scheduling.koordinator.sh/v1alpha1/devices
}

@test "a server without the CRD is no error" {
  kubectl delete crd devices.scheduling.koordinator.sh
  eventually has_no_devices
  gpushare -o json
  assert_status 0
  assert_json '.nodes[0] | [.gpuCount, .allocatedMiB, .freeMiB]' '[3,46080,3072]'
}
