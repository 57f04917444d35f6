#!/usr/bin/env bats
# Several clusters in one report, and snapshots of them.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

# "east" and "west" are the admin's view of one server, and "narrow" is that of a user who may list
# only the pods of one namespace. Nothing listens for "dead".
setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/load-cluster" "$LAB" "$CASES/classic/cluster.json"
  kubectl -n web create role pods --verb list --resource pods
  kubectl -n web create rolebinding pods --role pods --user viewer
  kubectl config set-credentials viewer --token "$(sed -n 's/,viewer,.*//p' "$LAB/tokens.csv")"
  kubectl config set-cluster dead --server "https://127.0.0.1:$(free_port)"
  kubectl config rename-context lab west
  kubectl config set-context east --cluster lab --user lab
  kubectl config set-context narrow --cluster lab --user viewer --namespace web
  kubectl config set-context dead --cluster dead --user lab
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

@test "contexts are sorted, summed, and named in every table" {
  gpushare --contexts west,east -o json
  assert_status 0
  assert_json '[.totals.allocatedMiB, [.nodes[].context]]' '[245760,["east","east","east","east","west","west","west","west"]]'
  for view in "" nodes gpus pods "by namespace"; do
    # shellcheck disable=SC2086 # none to two words
    gpushare --contexts west,east $view
    [[ ${lines[0]} == CONTEXT* && ${lines[1]} == east* ]] || fail "$view: $output"
  done
  gpushare --contexts west -d gpu-2
  assert_has "$output" "CONTEXT:    west"
}

@test "a dead cluster makes the report partial, and is named" {
  gpushare --contexts dead,east -o json
  assert_status 4
  assert_json '[.complete, .totals.nodeCount]' '[false,4]'
  assert_stderr_has "context dead: partial report"
  assert_stderr_has "Connection refused"
}

@test "with no cluster to read, or an unknown context, there is no answer" {
  gpushare --contexts dead
  assert_error 1 "Connection refused"
  gpushare --contexts east,wast
  assert_error 1 'no context "wast"'
}

@test "a node is missing only if every cluster says so" {
  gpushare --contexts east,west gpu-9
  assert_error 1 '"gpu-9" not found'
  gpushare --contexts east,dead gpu-9
  assert_status 4
}

@test "one cluster's token is never sent to all" {
  gpushare --all-contexts --token abc
  assert_error 2 "--all-contexts cannot go with --token"
}

@test "clusters are fetched at the same time" {
  gpushare --contexts east,west -v 6
  local first_reply second_connection
  first_reply=$(grep -n -m 1 'nodeName%3Dgpu-\|fieldSelector=status' <<<"$stderr" | cut -d: -f1)
  second_connection=$(grep -n 'connected to' <<<"$stderr" | sed -n '2s/:.*//p')
  ((second_connection < first_reply)) || fail "$stderr"
}

@test "a snapshot of all contexts gives the same answers, partial ones included" {
  local file=$BATS_TEST_TMPDIR/all.json live
  gpushare snapshot --all-contexts
  assert_status 4
  echo "$output" >"$file"
  assert_json 'select(.context == "narrow") | [.podNamespace, .lists[0].state, .lists[1].state]' '["web","forbidden","partial"]'
  assert_json 'select(.context == "east") | .lists[] | select(.name == "nodes").state' '"read"'

  for command in "-o json" -d "by workload -o json" "gpus -o csv"; do
    # shellcheck disable=SC2086 # several words
    gpushare $command --all-contexts
    live=${output/listing nodes at https:*Connection refused/cannot connect} # the address is not saved
    # shellcheck disable=SC2086
    gpushare $command --from "$file"
    assert_status 4
    assert_equal "$output" "$live"
  done
}
