#!/usr/bin/env bats
# --usage through the pod proxy of a real kube-apiserver. That refuses to dial loopback, so the whole
# lab runs in a network namespace of its own, where the exporters can have another address.
load usage

LAB=$BATS_FILE_TMPDIR/lab
NETWORK=$BATS_FILE_TMPDIR/network
MONITOR=$BATS_FILE_TMPDIR/monitor
DCGM=$BATS_FILE_TMPDIR/dcgm
ADDRESS=192.0.2.10

has_namespaces() {
  unshare --map-root-user --net ip link set lo up 2>/dev/null
}

choose_namespace() {
  INSIDE=(nsenter --preserve-credentials --user --net --target "$(<"$NETWORK/pid")")
}

setup_file() {
  has_control_plane && has_namespaces || return 0
  export KUBECONFIG=$LAB/kubeconfig KUBECACHEDIR=$LAB/cache
  mkdir "$NETWORK"
  unshare --map-root-user --net sh -c \
    "ip link set lo up && ip address add $ADDRESS/32 dev lo && touch '$NETWORK/up' && exec sleep 3600" 3>&- &
  echo $! >"$NETWORK/pid"
  eventually test -f "$NETWORK/up"
  choose_namespace
  serve "$MONITOR" $ADDRESS 9394 "${INSIDE[@]}"
  serve "$DCGM" $ADDRESS 9400 "${INSIDE[@]}"
  "${INSIDE[@]}" "$TOOLS/control-plane" up "$LAB" 3>&-
  "${INSIDE[@]}" "$TOOLS/load-cluster" "$LAB" "$CLUSTER"
}

teardown_file() {
  stop_control_plane
  stop "$MONITOR" "$DCGM" "$NETWORK"
}

setup() {
  need_control_plane
  # Where this cannot be, exporters.bats covers the same with a mock.
  has_namespaces || skip "needs the right to make a network namespace"
  choose_namespace
  cp "$HERE/monitor.txt" "$MONITOR/metrics"
  cp "$HERE/dcgm.txt" "$DCGM/metrics"
}

teardown() {
  stop "$BATS_TEST_TMPDIR"
}

gpushare() {
  run --separate-stderr "${INSIDE[@]}" kubectl-inspect-gpushare "$@"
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

last_report_is() {
  assert_equal "$(tail -n 1 "$BATS_TEST_TMPDIR/reports" | jq -c "$NODES_USED")" "$1"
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
