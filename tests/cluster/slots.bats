#!/usr/bin/env bats
# Whole GPUs, replicas, MIG and KAI from a real kube-apiserver, which holds several cases at once.
load ../tools/common

LOADED=(slots-requests slots-whole slots-replicas slots-mig slots-kai slots-unlisted slots-labels virtual-cluster)

case_as_json() { # NAME
  yaml_to_json <"$CASES/$1.yaml"
}

setup_file() {
  local name
  start_control_plane
  has_control_plane || return 0
  export OBJECTS=$BATS_FILE_TMPDIR/objects.json
  for name in "${LOADED[@]}"; do
    case_as_json "$name"
  done | jq -s '{apiVersion: "v1", kind: "List", items: [.[].items[]
    | .apiVersion = "v1" | (.spec | .containers, .initContainers | arrays[]).image = "app:1"]}' >"$OBJECTS"
  "$TOOLS/load-cluster" "$LAB" "$OBJECTS"
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

assert_answer() { # FILTER EXPECTED ARGUMENT...
  gpushare -o json "${@:3}"
  assert_status 0
  assert_json "$1" "$2"
}

# The cluster gives every answer that the case expects of a file.
assert_case() { # NAME
  local checks
  checks=$(case_as_json "$1" |
    jq -re '.expect[] | select(.run[0] | . == null or . == "--") | @sh "assert_answer \(.jq) \(.is | tojson) \(.run)"')
  eval "$checks"
}

@test "init containers and sidecars count as the scheduler counts them" {
  assert_case slots-requests
}

@test "kubectl describe agrees on the effective requests" {
  gpushare -o json -- requests
  assert_json '.nodes[0].allocatedSlots' "$(kubectl describe node requests | awk '$1 == "nvidia.com/gpu" {print $2}')"
}

@test "whole GPUs of each vendor" {
  assert_case slots-whole
}

@test "time-slicing and MPS" {
  assert_case slots-replicas
}

@test "MIG" {
  assert_case slots-mig
}

@test "KAI" {
  assert_case slots-kai
}

@test "GPUs under other names" {
  assert_case slots-unlisted
}

@test "the labels of vendors and providers" {
  assert_case slots-labels
}

@test "the pods of a node that shows no GPU are fetched" {
  assert_answer '[.nodes[] | select(.scheme == null) | .unplaced[].name]' '["train","a","b"]'
}

@test "why quotes the kubelet on a pod that it rejected, and on no other that failed" {
  local name
  for name in rejected crashed; do
    kubectl run "$name" -n ml --image app --overrides '{"spec": {"nodeName": "by-model", "containers":
      [{"name": "c", "image": "app", "resources": {"limits": {"nvidia.com/h100": "1"}}}]}}'
  done
  kubectl patch pod -n ml crashed --subresource status -p '{"status": {"phase": "Failed"}}'
  kubectl patch pod -n ml rejected --subresource status \
    -p '{"status": {"phase": "Failed", "reason": "UnexpectedAdmissionError", "message": "Pod was rejected: no luck"}}'
  assert_answer '.pods[] | [.cause, .summary]' \
    '["rejected","ml/rejected was rejected by the kubelet of by-model (UnexpectedAdmissionError): no luck."]' why ml/rejected
  assert_answer '.nodes[].allocatedSlots' 1 -- by-model
  gpushare why
  assert_stderr_has 'a kubelet rejected ml/rejected;'
  gpushare check -o json
  assert_json '[.findings[] | select(.code == "pods-rejected") | [.node, .message]]' \
    '[["by-model","it rejected 1 GPU pod in the last hour, the newest being ml/rejected (UnexpectedAdmissionError)"]]'
  gpushare why ml/crashed
  assert_status 1
}

@test "the cluster and a file of its objects give the same report" {
  gpushare -o json --from "$OBJECTS"
  assert_status 0
  local from_file=$output
  gpushare -o json
  assert_status 0
  assert_json '(.nodes[], .waiting[]).context = null' "$(jq -c . <<<"$from_file")"
}

@test "a snapshot gives the same report as the cluster" {
  kubectl-inspect-gpushare snapshot >"$BATS_TEST_TMPDIR/snapshot"
  gpushare -o json
  assert_status 0
  local from_cluster=$output
  gpushare -o json --from "$BATS_TEST_TMPDIR/snapshot"
  assert_status 0
  assert_equal "$output" "$from_cluster"
}
