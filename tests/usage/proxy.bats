#!/usr/bin/env bats
# --usage through the pod proxy of a real kube-apiserver.
load usage
load ../tools/network

MONITOR=$BATS_FILE_TMPDIR/monitor
DCGM=$BATS_FILE_TMPDIR/dcgm

setup_file() {
  has_network_lab || return 0
  start_network_lab
  serve "$MONITOR" "$ADDRESS" 9394 "${INSIDE[@]}"
  serve "$DCGM" "$ADDRESS" 9400 "${INSIDE[@]}"
  "${INSIDE[@]}" "$TOOLS/load-cluster" "$LAB" "$CLUSTER"
}

teardown_file() {
  stop_network_lab
  stop "$MONITOR" "$DCGM"
}

setup() {
  # Where this cannot be, exporters.bats covers the same with a mock.
  need_network_lab
  cp "$HERE/monitor.txt" "$MONITOR/metrics"
  cp "$HERE/dcgm.txt" "$DCGM/metrics"
}

teardown() {
  stop "$BATS_TEST_TMPDIR"
}

@test "both exporters are read, and see no credential" {
  gpushare idle --usage -o json
  assert_status 0
  assert_json "$RANKING" "$RANKED"
  assert_equal "$(sort -u "$MONITOR/requests" "$DCGM/requests")" "/metrics None"
}

@test "an exporter's 401 is not taken for ours" {
  echo 'status 401' >"$DCGM/metrics"
  gpushare nodes --usage -o json
  assert_status 0
  assert_json "$NODES_USED" '[1024,null]'
  assert_stderr_has "the exporter seems to want a login of its own"
}

can_proxy() {
  gpushare nodes --usage -o json --kubeconfig "$LAB/viewer.kubeconfig"
  assert_json "$NODES_USED" "$1"
}

@test "the documented role is needed, and enough" {
  "${INSIDE[@]}" kubectl apply -f "$ROOT/docs/rbac.yaml"
  "${INSIDE[@]}" kubectl create clusterrolebinding report --clusterrole inspect-gpushare --user viewer
  eventually can_proxy '[null,null]'
  assert_stderr_has "the right to get pods/proxy"
  "${INSIDE[@]}" kubectl -n gpu create rolebinding usage --clusterrole inspect-gpushare-usage --user viewer
  eventually can_proxy '[1024,12003]'
}

@test "a watch starts with usage, and asks again" {
  "${INSIDE[@]}" kubectl-inspect-gpushare nodes --usage -w -o json >"$BATS_TEST_TMPDIR/reports" 3>&- &
  echo $! >"$BATS_TEST_TMPDIR/pid"
  eventually last_report_is '[1024,12003]'
  assert_equal "$(head -n 1 "$BATS_TEST_TMPDIR/reports" | jq -c "$NODES_USED")" '[1024,12003]'
  sed 's/12000$/50/' "$HERE/dcgm.txt" | put "$DCGM/metrics"
  echo 'status 500' | put "$MONITOR/metrics"
  eventually last_report_is '[null,53]'
}
