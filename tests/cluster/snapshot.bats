#!/usr/bin/env bats
# What a snapshot of a real API server holds, and what it says of a failure.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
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
