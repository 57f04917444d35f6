#!/usr/bin/env bats
# A real kube-apiserver behind a gateway that is next door, and slow or stingy with its answers.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

# On each of 100 nodes, a pod holds 3 of 16 GiB.
cluster_objects() {
  gpushare_node n 16 2 '.metadata.name += "\(range(100))"'
  gpushare_pod p n 3 0 '.spec.nodeName += "\(range(100))" | .metadata.name += .spec.nodeName'
}

has_every_pod() {
  [[ $(kubectl-inspect-gpushare -o json | jq -c '[.nodes[].allocatedMiB] | [length, unique]') == '[100,[3072]]' ]]
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  cluster_objects | as_list >"$LAB/cluster.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/cluster.json"
  eventually has_every_pod
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

teardown() {
  [[ -z ${GATEWAY_PID:-} ]] || kill "$GATEWAY_PID"
}

report_through() { # FLAG_OF_GATEWAY...
  local port
  coproc GATEWAY { exec "$TOOLS/gateway" "$LAB" "$@" 3>&-; }
  read -r port <&"${GATEWAY[0]}"
  gpushare -o json -v 6 --server "https://127.0.0.1:$port"
  assert_status 0
  assert_json '[.complete, ([.nodes[].allocatedMiB] | length, unique)]' '[true,100,[3072]]'
}

@test "a slow one is asked for one list, and a ration of 60 requests is never reached" {
  report_through --delay 0.2 --ration 60
  assert_stderr_has "listing all pods at once: that takes about"
  assert_lacks "$stderr" "HTTP 429"
}

@test "a quick one whose ration runs out gives the whole report" {
  report_through --ration 20 --pause 2
}

@test "so does one that tells how long to wait" {
  report_through --ration 20 --pause 2 --retry-after
}

@test "one that takes a request at a time is asked for one list" {
  report_through --delay 0.05 --at-a-time 1 --quick 10
  assert_stderr_has "listing all pods at once: that takes about"
}
