#!/usr/bin/env bats
# What a snapshot of a real API server holds, and what it says of a failure.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../snapshots/planted

setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/define-kinds" "$LAB" kueue.x-k8s.io scheduling.volcano.sh
  yaml_to_json <"$PLANTED" >"$LAB/planted.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/planted.json"
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
}

@test "no marker comes through, in JSON or YAML" {
  for format in json yaml; do
    gpushare snapshot -o "$format"
    assert_status 0
    assert_only_what_is_read "$output"
  done
}

@test "each command answers from the snapshot as from the cluster, but for what is hidden" {
  local command hide='walk(if type == "string" then gsub("[^ \"]*(marker|\\[hidden\\])[^ \"]*"; "X") end) | del(..|.ageSeconds?)'
  kubectl-inspect-gpushare snapshot --output-file saved.json
  for command in nodes pods why check jobs queues groups "fit --memory 4Gi -n ml"; do
    # shellcheck disable=SC2086 # the command has several words
    diff <(kubectl-inspect-gpushare $command -o json | jq "$hide") \
      <(kubectl-inspect-gpushare $command -o json --from saved.json | jq "$hide")
  done
}

@test "diff tells what has happened to the cluster since its snapshot" {
  local changes='[.changes[] | [.change, .node, .pod]]'
  { gpushare_node d1 30 2 && gpushare_pod d-goes d1 4 0 && gpushare_pod d-stays d1 4 0; } | as_list >first.json
  "$TOOLS/load-cluster" "$LAB" first.json
  kubectl-inspect-gpushare snapshot --consistent --output-file old.json
  gpushare diff old.json --consistent -o json
  assert_status 0
  assert_json '[.changes, .notChecked, .warnings]' '[[],[],[]]'

  kubectl -n ml delete pod d-goes --force
  kubectl cordon d1
  { gpushare_node d2 30 2 && gpushare_pod d-comes d2 4 1; } | as_list >second.json
  "$TOOLS/load-cluster" "$LAB" second.json
  gpushare diff old.json --consistent -o json
  assert_json "$changes" \
    '[["node-cordoned","d1",null],["node-appeared","d2",null],["pod-came","d2","ml/d-comes"],["pod-went","d1","ml/d-goes"]]'

  kubectl create clusterrole d-nodes --verb list --resource nodes
  kubectl create clusterrolebinding d-nodes --clusterrole d-nodes --user d-user
  eventually kubectl auth can-i list nodes --as d-user
  gpushare diff old.json --consistent -o json --as d-user
  assert_status 4
  assert_json "$changes" '[["node-cordoned","d1",null],["node-appeared","d2",null]]'

  kubectl-inspect-gpushare snapshot --demo --output-file demo.json
  gpushare diff demo.json
  assert_error 1 "different clusters" "add --context demo"
  cp "$LAB/kubeconfig" config
  kubectl --kubeconfig config config rename-context lab renamed
  gpushare diff old.json --kubeconfig config
  assert_status 0
  assert_stderr_has "taken for one cluster"
  kubectl -n ml delete pod d-stays d-comes --force
  kubectl delete node d1 d2
}

@test "a context that fails is saved without its server, its user or a local path" {
  cp "$KUBECONFIG" config
  export KUBECONFIG=$PWD/config
  kubectl config set-credentials refused --token "$(sed -n 's/,viewer,.*//p' "$LAB/tokens.csv")"
  kubectl config set-credentials fileless && kubectl config set users.fileless.tokenFile "$PWD/token"
  kubectl config set-credentials plugin --exec-command "$PWD/login" --exec-api-version client.authentication.k8s.io/v1beta1
  kubectl config set-cluster down --server "https://127.0.0.1:$(free_port)"
  for user in refused fileless plugin; do
    kubectl config set-context "$user" --cluster lab --user "$user"
  done
  kubectl config set-context down --cluster down --user lab

  gpushare snapshot --all-contexts
  assert_status 4
  for private in 127.0.0.1 viewer "$PWD"; do
    assert_stderr_has "$private"
    assert_lacks "$output" "$private"
  done
  assert_json .failure '"cannot connect"
"the details are not saved"
null
"the credential plugin failed"
"you may list neither nodes nor pods"'

  kubectl annotate node kept-node cluster.x-k8s.io/cluster-name=lab
  gpushare snapshot --management-context down --prometheus "http://127.0.0.1:$(free_port)"
  assert_lacks "$output" 127.0.0.1
  assert_json '[.usage.gaps[].reason, (.lists[] | select(.name == "capi-machines").reason)]' \
    '["no usage from Prometheus: cannot connect","the management cluster: cannot connect"]'
}
