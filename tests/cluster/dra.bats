#!/usr/bin/env bats
# DRA from a real kube-apiserver, with claims that the real kube-scheduler allocated.
load ../tools/common

GATES=(--feature-gates DRAExtendedResource=true)

claim() { # NAME CLASS [UUID [MORE_FIELDS]]
  local selectors=${3:+"{cel: {expression: \"device.attributes['gpu.nvidia.com'].uuid == '$3'\"}}"}
  cat <<YAML
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: $1, namespace: ml}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: $2, selectors: [$selectors], ${4:-}}}]
    config: [{opaque: {driver: gpu.nvidia.com, parameters: {licence: private-value}}}]
YAML
}

pod() { # NAME RESOURCES [CLAIM]
  cat <<YAML
---
apiVersion: v1
kind: Pod
metadata: {name: $1, namespace: ml}
spec:
  resourceClaims: [${3:+"{name: device, resourceClaimName: $3}"}]
  containers: [{name: idle, image: none}, {name: main, image: none, resources: $2}]
YAML
}

claimant() { # NAME CLAIM
  pod "$1" '{claims: [{name: device}]}' "$2"
}

claim_and_pod() { # as for claim
  claim "$@"
  claimant "$1" "$1"
}

schedulable_workloads() {
  claim_and_pod alone gpu.nvidia.com GPU-w0
  claim_and_pod shared gpu.nvidia.com GPU-w1
  claimant shared-too shared
  claim_and_pod monitor gpu.nvidia.com GPU-w2 'adminAccess: true'
  claim_and_pod rounded gpu.nvidia.com GPU-c0 'capacity: {requests: {memory: 15Gi}}'
  claim_and_pod exact gpu.nvidia.com GPU-c0 'capacity: {requests: {memory: 10Gi}}'
  claim_and_pod half gpu.nvidia.com MIG-left
  claim_and_pod router nic
  pod by-limit '{limits: {example.com/unit: 1}}'
}

blocked_workloads() {
  claim_and_pod wants-all gpu.nvidia.com GPU-p0
  claim_and_pod wants-nic nic
  pod wants-limit '{limits: {example.com/unit: 1}}'
}

count_is() { # SCHEDULED COUNT
  [[ $(kubectl -n ml get pods -o json |
    jq "[.items[].status.conditions[]? | select(.type == \"PodScheduled\" and .status == \"$1\")] | length") == "$2" ]]
}

setup_file() {
  start_control_plane "${GATES[@]}"
  has_control_plane || return 0
  kubectl create -f "$BATS_TEST_DIRNAME/dra/inventory.yaml" >/dev/null
  schedulable_workloads | kubectl create -f - >/dev/null
  "$TOOLS/scheduler" up "$LAB" "${GATES[@]}" 3>&-
  eventually count_is True 9
  blocked_workloads | kubectl create -f - >/dev/null
  eventually count_is False 3
  "$TOOLS/scheduler" down "$LAB"
  kubectl create clusterrole viewer --verb list --resource nodes >/dev/null
  kubectl create clusterrolebinding viewer --clusterrole viewer --user viewer >/dev/null
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

assert_node() { # NAME FILTER EXPECTED
  assert_json ".nodes[] | select(.name == \"$1\") | $2" "$3"
}

viewer_rights_are() { # RESOURCE...
  local resource
  for resource in nodes pods resourceslices resourceclaims deviceclasses; do
    if kubectl --kubeconfig "$LAB/viewer.kubeconfig" get "$resource" -A; then
      [[ " $* " == *" $resource "* ]] || return
    else
      [[ " $* " != *" $resource "* ]] || return
    fi
  done
}

report_with_rights() { # RESOURCE...
  kubectl create clusterrole viewer --verb list --resource "$(IFS=, && echo "$*")" --dry-run=client -o json |
    kubectl replace -f - >/dev/null
  eventually viewer_rights_are "$@"
  gpushare --kubeconfig "$LAB/viewer.kubeconfig" -o json
}

@test "the nodes that GPU slices name are listed, and no other" {
  gpushare -o json
  assert_status 0
  assert_json '[.warnings, [.nodes[] | .name, .scheme]]' \
    '[[],["consumable","dra","extended","dra","partitionable","dra","whole","dra"]]'
  # 80 + 16 + 40 + 3 * 24 GiB, of which 30 + 16 + 20 + 2 * 24 are allocated.
  assert_json '.totals | [.gpuCount, .totalMiB, .allocatedMiB]' '[6,212992,116736]'
}

@test "a shared claim counts once, and admin access not at all" {
  gpushare -o json
  assert_node whole '[.gpus[] | [.uuid, .allocatedMiB, [.pods[] | .name, .allocatedMiB]]]' \
    '[["GPU-w0",24576,["alone",24576]],["GPU-w1",24576,["shared",24576,"shared-too",24576]],["GPU-w2",0,[]]]'
  assert_node whole '[.model, .freeMiB, .allocatedSlots, .gpus[0].pods[0].containers]' '["L4",24576,2,["main"]]'
}

@test "consumable capacity counts as the scheduler rounded it" {
  gpushare -o json
  assert_node consumable '[.allocatedMiB, .largestFreeMiB, [.gpus[0].pods[] | .name, .allocatedMiB]]' \
    '[30720,51200,["exact",10240,"rounded",20480]]'
}

@test "a partitioned card is one card, and offers only the pieces that still fit" {
  gpushare -o json
  assert_node partitionable '[.gpuCount, .totalMiB, .allocatedMiB, .freeMiB, .largestFreeMiB]' '[1,40960,20480,20480,10240]'
}

@test "a limit that DRA serves is its claim's GPU" {
  gpushare -o json
  assert_node extended '[.allocatedMiB, .unplaced, [.gpus[0].pods[] | .name, .containers]]' '[16384,[],["by-limit",["main"]]]'
}

@test "pods wait for GPUs, and not for other devices" {
  gpushare -o json
  assert_json '[.waiting[].name]' '["wants-all","wants-limit"]'
}

@test "kubectl's dump gives the same report" {
  gpushare -o json
  local live=$output
  kubectl get nodes,pods,resourceslices,resourceclaims,deviceclasses -A -o yaml >"$BATS_TEST_TMPDIR/dump"
  gpushare -o json --from "$BATS_TEST_TMPDIR/dump"
  assert_json . "$(jq -c '(.nodes[], .waiting[]).context = null' <<<"$live")"
}

@test "a snapshot gives the same report, and has no claim's configuration" {
  gpushare -o json
  local live=$output
  assert_has "$(kubectl -n ml get resourceclaim alone -o json)" private-value
  gpushare snapshot
  assert_lacks "$output" private-value
  gpushare -o json --from <(echo "$output")
  assert_equal "$output" "$live"
}

@test "a named node has the figures that it has among all" {
  gpushare -o json
  local all=$output name
  for name in whole consumable partitionable extended; do
    gpushare -o json -- "$name"
    assert_json .nodes "$(jq -c "[.nodes[] | select(.name == \"$name\")]" <<<"$all")"
  done
}

@test "without claims, the report is partial and nothing is free" {
  report_with_rights nodes pods resourceslices deviceclasses
  assert_status 4
  assert_stderr_has "you lack the right to list resourceclaims"
  assert_json '[.nodes[] | .freeMiB, .largestFreeMiB, .gpus[].freeMiB] | unique' '[null]'
  assert_node consumable '[.totalMiB, [.unplaced[] | .name, .allocatedMiB]]' '[81920,["exact",null,"rounded",null]]'
}

@test "without classes, only the pod that waits for a custom one is missing" {
  report_with_rights nodes pods resourceslices resourceclaims
  assert_status 0
  assert_stderr_has "you lack the right to list deviceclasses"
  assert_json '[.totals.allocatedMiB, .waiting[].name]' '[116736,"wants-all"]'
}

@test "without nodes, slices and claims still give the cards" {
  report_with_rights pods resourceslices resourceclaims deviceclasses
  assert_status 4
  assert_node whole '[.ready, .gpuCount, .allocatedMiB, .freeMiB]' '[null,3,49152,null]'
}

@test "without DRA's lists, the report is partial only while a node shows signs" {
  report_with_rights nodes pods
  assert_status 4
  assert_stderr_has "you lack the right to list resourceslices"
  assert_json '[.nodes[] | .name, .scheme, .ready, .gpuCount]' '["whole","dra",true,null]'

  kubectl label node whole nvidia.com/gpu.present-
  gpushare --kubeconfig "$LAB/viewer.kubeconfig" -o json --consistent
  kubectl label node whole nvidia.com/gpu.present=true
  assert_status 0
  assert_json '[.complete, .warnings, .nodes]' '[true,[],[]]'
}

advertise_gpus() { # COUNT
  kubectl patch node whole --subresource status --type merge \
    -p "{\"status\": {\"capacity\": {\"nvidia.com/gpu\": $1}, \"allocatable\": {\"nvidia.com/gpu\": $1}}}"
}

@test "without DRA's lists, a labelled node that has another scheme is reported in full" {
  report_with_rights nodes pods
  advertise_gpus 3
  gpushare --kubeconfig "$LAB/viewer.kubeconfig" -o json --consistent
  advertise_gpus null
  assert_status 0
  assert_json '[.complete, .warnings, [.nodes[] | .name, .scheme]]' '[true,[],["whole","whole"]]'
}

restart_with() { # RUNTIME_CONFIG
  stop_control_plane
  start_control_plane "${GATES[@]}" --runtime-config "$1"
}

@test "a server with only one beta version gives the same report" {
  gpushare -o json
  local expected=$output version
  for version in v1beta2 v1beta1; do
    restart_with "resource.k8s.io/v1=false,resource.k8s.io/$version=true"
    assert_equal "$(kubectl get --raw /apis/resource.k8s.io | jq -r '.versions[].version')" "$version"
    eventually kubectl get --raw "/apis/resource.k8s.io/$version/resourceclaims"
    gpushare -o json
    assert_status 0
    assert_equal "$output" "$expected"
  done
}

@test "a server without DRA is no error" {
  restart_with resource.k8s.io/v1=false
  gpushare -o json
  assert_status 0
  assert_json '[.complete, [.nodes[] | .name, .scheme, .ready]]' '[true,["whole",null,false]]'
}
