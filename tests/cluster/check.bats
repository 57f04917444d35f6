#!/usr/bin/env bats
# check against a real kube-apiserver, with DaemonSets and the pods that their controller would make.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

plugin_spec='{containers: [{name: "gpushare", image: "plugin", env: [{name: "KEY", value: "s3cret"}],
                            command: ["plugin", "--token=s3cret", "--memory-unit=GiB", "--health-check"]}],
              nodeSelector: {gpushare: "true"}}'

plugin_pod() { # NODE CONTAINER_STATUS
  jq -nc --arg node "$1" '
    {apiVersion: "v1", kind: "Pod",
     metadata: {name: "plugin-\($node)", namespace: "kube-system", labels: {component: "gpushare-device-plugin"}},
     spec: ('"$plugin_spec"' + {nodeName: $node}),
     status: {phase: "Running", containerStatuses: [{name: "gpushare", image: "plugin", imageID: ""} + '"$2"']}}'
}

objects() {
  local selected='.metadata.labels.gpushare = "true"'
  plain_nodes
  gpushare_node sound 30 2 "$selected"
  gpushare_node crashing 30 2 "$selected"
  gpushare_node unlabelled 30 2
  gpushare_node tainted 30 2 "$selected"
  plugin_pod sound '{ready: true, restartCount: 0, state: {running: {}}}'
  plugin_pod crashing '{ready: false, restartCount: 7, state: {waiting: {reason: "CrashLoopBackOff"}},
                        lastState: {terminated: {exitCode: 2, reason: "Error"}}}'
  gpushare_pod orphan gone 2 0
  jq -nc '{component: "gpushare-device-plugin"} as $labels
    | {apiVersion: "apps/v1", kind: "DaemonSet", metadata: {name: "gpushare", namespace: "kube-system"},
       spec: {selector: {matchLabels: $labels}, template: {metadata: {$labels}, spec: '"$plugin_spec"'}}}'
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  objects | as_list >"$BATS_FILE_TMPDIR/objects"
  "$TOOLS/load-cluster" "$LAB" "$BATS_FILE_TMPDIR/objects"
  kubectl patch node unlabelled -p '{"spec": {"taints": []}}'
  kubectl patch node tainted -p '{"spec": {"taints": [{"key": "team", "effect": "NoSchedule"}]}}'
  kubectl apply -f "$ROOT/docs/rbac.yaml"
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

grant() { # USER ROLE RESOURCE
  kubectl create clusterrolebinding "$1-$2" --clusterrole "$2" --user "$1"
  eventually kubectl auth can-i list "$3" --as "$1"
}

@test "a crashing plugin, missing ones and an orphan are found" {
  gpushare check -o json
  assert_status 3
  assert_stderr_empty
  assert_json '[.findings[] | [.severity, .code, .node]]' \
    '[["error","plugin-unhealthy","crashing"],["warning","plugin-missing","tainted"],["warning","plugin-missing","unlabelled"],["warning","orphaned-pod","gone"]]'
  assert_json '.findings[0].message' '"its container gpushare is in CrashLoopBackOff after 7 restarts; it last exited with status 2"'
  assert_json '[.findings[1:3][].message | split(": ")[1]]' \
    '["its taint team:NoSchedule is not tolerated","it lacks the label gpushare=true of the node selector"]'
  assert_json '.plugins[0].settings | from_entries' '{"memory-unit":"GiB","health-check":"true","mps":null,"query-kubelet":null}'
  assert_json .notChecked '[]'
}

@test "a named node gets the same findings" {
  gpushare check -o json
  local all=$output
  gpushare check -o json tainted
  assert_json .findings "$(jq -c '[.findings[] | select(.node == "tainted")]' <<<"$all")"
}

@test "kubectl's dump gives the same answer" {
  gpushare check -o json
  local live=$output
  gpushare check -o json --from <(kubectl get nodes,pods,daemonsets -A -o json)
  assert_json .findings "$(jq -c '.findings | map(.context = null)' <<<"$live")"
}

@test "a snapshot gives the same answer and holds no secret" {
  gpushare check -o json
  local live=$output
  kubectl-inspect-gpushare snapshot >"$BATS_TEST_TMPDIR/saved"
  assert_lacks "$(<"$BATS_TEST_TMPDIR/saved")" s3cret
  gpushare check -o json --from "$BATS_TEST_TMPDIR/saved"
  assert_equal "$output" "$live"
}

@test "without the right to list DaemonSets, missing plugins are not checked" {
  grant reader inspect-gpushare nodes
  gpushare check -o json --as reader
  assert_status 3
  assert_json '[.complete, .findings[].code]' '[true,"plugin-unhealthy","orphaned-pod"]'
  assert_has "$output" "you lack the right to list daemonsets"
  assert_has "$output" "nodes tainted, unlabelled: no pod of a known device plugin"

  grant reader inspect-gpushare-plugins daemonsets
  gpushare check -o json --as reader
  assert_json '[.findings[] | select(.code == "plugin-missing") | .node]' '["tainted","unlabelled"]'
}

@test "with pods out of sight, no plugin is said to be missing" {
  kubectl create clusterrole no-pods --verb list --resource nodes,daemonsets
  grant blind no-pods nodes
  gpushare check -o json --as blind
  assert_status 4
  assert_json '[.complete, .findings]' '[false,[]]'
  assert_json 'any(.notChecked[]; contains("right to list pods"))' true
}

@test "a new node whose driver is still being installed gives only info" {
  { gpushare_node new 0 0 '.metadata.labels = {gpushare: "true", accelerator: "t4"}' &&
    plugin_pod new '{ready: false, restartCount: 1, state: {waiting: {reason: "CrashLoopBackOff"}}}'; } |
    as_list >"$BATS_TEST_TMPDIR/new"
  "$TOOLS/load-cluster" "$LAB" "$BATS_TEST_TMPDIR/new"
  gpushare check -o json new
  assert_status 0
  assert_json '[.findings[] | [.severity, .code]]' '[["info","plugin-unhealthy"],["info","gpu-not-ready"]]'
}
