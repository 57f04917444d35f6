#!/usr/bin/env bats
# HAMi and Volcano clusters, in a real kube-apiserver.
load ../tools/common

setup_file() {
  start_control_plane
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

teardown() {
  ! has_control_plane || [[ ! -f ${cluster:-} ]] ||
    kubectl delete -f "$cluster" --force --grace-period=0 --wait=false >/dev/null 2>&1
}

# Creates a case's objects, with what the server requires and the case leaves out.
load_case() { # NAME
  cluster=$BATS_TEST_TMPDIR/cluster.json
  yaml_to_json <"$CASES/$1.yaml" |
    jq '.items[] |= (.apiVersion = "v1" | if .kind != "Pod" then . else
          .metadata.namespace //= "default"
          | (.spec | .containers[], .initContainers[]?).image = "app"
          | .status.initContainerStatuses[]? += {image: "app", imageID: "", ready: false, restartCount: 0}
        end)' >"$cluster"
  "$TOOLS/load-cluster" "$LAB" "$cluster"
}

reports_as_saved() {
  local saved without_context='del(.. | .context?)'
  gpushare -o json --from "$cluster"
  saved=$(jq -c "$without_context" <<<"$output")
  gpushare -o json
  assert_status 0 && assert_json "$without_context" "$saved"
}

# Once its cache has caught up, the cluster gives the case's figures, and the same report as the
# case's file and as its own snapshot.
assert_case_holds() {
  local checks
  eventually reports_as_saved
  checks=$(jq -re '.expect[] | select(.run == []) | @sh "assert_json \(.jq) \(.is | tojson)"' "$cluster")
  eval "$checks"
  kubectl-inspect-gpushare snapshot >"$BATS_TEST_TMPDIR/snapshot.json"
  assert_equal "$(kubectl-inspect-gpushare -o json --from "$BATS_TEST_TMPDIR/snapshot.json")" "$output"
}

allow_viewer() { # RESOURCE,...
  kubectl create clusterrole viewer --verb=list --resource="$1" >/dev/null
  kubectl create clusterrolebinding viewer --clusterrole=viewer --group=system:authenticated >/dev/null
  eventually kubectl --kubeconfig "$LAB/viewer.kubeconfig" auth can-i list "${1%%,*}" -A
}

@test "HAMi's cards are charged, also for a pod that is not bound yet" {
  load_case hami-examples
  assert_case_holds

  gpushare -o json -- json
  assert_json '[.nodes[] | [.name, .allocatedMiB]]' '[["json",30000]]'
}

@test "an init container's share is given back once it has succeeded" {
  load_case hami-init
  assert_case_holds
}

@test "HAMi's device config is found in any namespace" {
  load_case hami-config
  assert_case_holds
}

@test "Volcano's older gpu-share" {
  load_case volcano-gpu-share
  assert_case_holds
}

@test "Volcano's memory factor is read, and is not guessed when its ConfigMap is forbidden" {
  load_case volcano-vgpu
  assert_case_holds

  allow_viewer nodes,pods
  gpushare -o json --kubeconfig "$LAB/viewer.kubeconfig"
  assert_status 4
  assert_json '[.nodes[:2][] | [.name, .totalMiB, .allocatedMiB, .allocatedSlots]]' \
    '[["by-flag",46056,600,2],["by-map",null,null,2]]'
}
