#!/usr/bin/env bats
# A gateway that removes other people's pods leaves real nodes with no DaemonSet's or static pod.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane
load ../watch/watch

REAL='.status.images = [{names: ["pause"], sizeBytes: 1}]'
FREE='[.complete, .nodes[].allocatedMiB, .nodes[].freeMiB]'
FILTERED='[false,4096,null]' WHOLE='[true,4096,12288]'

setup_file() {
  start_control_plane
  has_control_plane || return 0
  kubectl create namespace ml
  plain_nodes | create
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  { gpushare_node n1 16 1 "$REAL" && gpushare_pod mine n1 4 0; } | create
  eventually reports "$FILTERED"
}

teardown() {
  has_control_plane || return 0
  pane_stop
  kubectl delete node n1
  kubectl -n ml delete pods,jobs --all --force --cascade=background 2>/dev/null
  watch_stop
}

create() {
  kubectl create -f -
}

reports() { # EXPECTED ARGUMENT...
  gpushare -o json "${@:2}"
  assert_json "$FREE" "$1"
}

owned_by() { # API_VERSION KIND NAME
  echo ".metadata.ownerReferences = [{apiVersion: \"$1\", kind: \"$2\", name: \"$3\", uid: \"1\", controller: true}]"
}

agent() { # NODE FILTER
  gpushare_pod agent "$1" 1 0 "del(.spec.containers[].resources, .metadata.annotations) | $2"
}

# Node by node, as one list, for one node, from a snapshot, and from kubectl's file.
assert_every_way() { # EXPECTED
  eventually reports "$1"
  reports "$1" --consistent
  reports "$1" n1
  reports "$1" --from <(kubectl-inspect-gpushare snapshot)
  reports "$1" --from <(kubectl get nodes,pods -A -o json)
}

@test "without such a pod the report is partial, however it is read" {
  assert_every_way "$FILTERED"
  assert_status 4
  assert_stderr_has "partial report: other people's pods seem to be hidden from you"
}

@test "no command takes the rest of the card for free" {
  gpushare_pod waits "" 8 0 'del(.metadata.annotations)' | create
  eventually bash -c 'kubectl-inspect-gpushare pods | grep waits'
  gpushare why -o json
  assert_json '[.complete, .pods[].verdict]' '[false,"unknown"]'
  gpushare fit --memory 8Gi -o json
  assert_json '[.complete, .mayBeMore]' '[false,true]'
  for command in nodes gpus pods "by namespace" jobs queues check; do
    # shellcheck disable=SC2086 # it may be two words
    gpushare $command
    assert_status 4
  done
}

@test "a job is known if a pod of it is in sight" {
  for name in seen unseen; do
    gpushare_pod "$name" "" 1 0 '{apiVersion: "batch/v1", kind: "Job", metadata,
      spec: {template: {spec: (.spec + {restartPolicy: "Never"})}}}'
  done | create
  gpushare_pod seen-0 n1 1 0 "$(owned_by batch/v1 Job seen)" | create
  gpushare jobs -o json --consistent
  assert_json '[.jobs[] | [.name, .state]]' '[["mine","running"],["seen","running"],["unseen",null]]'
}

@test "a DaemonSet's pod shows that nothing is hidden, at no further request" {
  agent n1 "$(owned_by apps/v1 DaemonSet proxy)" | create
  assert_every_way "$WHOLE"
  gpushare -v 1
  assert_lacks "$stderr" "all pods at once"
}

@test "so does a static pod, even on a node without GPUs" {
  agent plain-0 '.metadata.annotations["kubernetes.io/config.mirror"] = "1"' | create
  assert_every_way "$WHOLE"
}

@test "EKS Auto Mode runs no such pods" {
  kubectl label node n1 eks.amazonaws.com/compute-type=auto
  assert_every_way "$WHOLE"
}

@test "nor does a node that no kubelet stands behind" {
  kubectl patch node n1 --subresource status --type merge -p '{"status": {"images": null}}'
  assert_every_way "$WHOLE"
}

@test "a watch is partial until one comes into sight" {
  watch_start -o json
  last_is "$FREE" "$FILTERED"
  agent n1 "$(owned_by v1 Node n1)" | create
  comes_to "$FREE" "$WHOLE"
}

@test "a watch of one node looks at the others before it says so" {
  agent plain-0 "$(owned_by apps/v1 DaemonSet proxy)" | create
  eventually reports "$WHOLE"
  watch_start -o json n1
  assert_equal "$(head -n 1 "$OUT" | jq -c "$FREE")" "$WHOLE"
}

@test "the live view says so" {
  pane_start 120 "kubectl-inspect-gpushare -w"
  eventually pane_shows "Partial: other people's pods seem to be hidden"
}
