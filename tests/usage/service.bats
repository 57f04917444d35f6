#!/usr/bin/env bats
# --prometheus-service through the service proxy of a real kube-apiserver, to real Prometheus servers.
# shellcheck disable=SC2154 # bats sets stderr
load usage
load ../tools/network

GPUS=$BATS_FILE_TMPDIR/gpus
EMPTY=$BATS_FILE_TMPDIR/empty
MOCK=$BATS_FILE_TMPDIR/mock
OPERATED='{metadata: {labels: {"operated-prometheus": "true"}}, spec: {clusterIP: "None", ports: [{name: "web", port: 9090}]}}'
STACK='{metadata: {labels: {app: "kube-prometheus-stack-prometheus"}},
  spec: {ports: [{name: "reloader-web", port: 8080}, {name: "http-web", port: 9090}]}}'
CHART='{metadata: {labels: {"app.kubernetes.io/name": "prometheus", "app.kubernetes.io/component": "server"}},
  spec: {ports: [{port: 80}]}}'

fill() { # FOLDER FLAG...
  "${INSIDE[@]}" "$TOOLS/fill-prometheus" "$@" --address "$ADDRESS" >/dev/null 3>&-
}

setup_file() {
  has_network_lab && command -v prometheus >/dev/null || return 0
  start_network_lab
  jq '(.items[] | select(.kind == "Pod")).status.startTime = "2020-01-01T00:00:00Z"' "$CLUSTER" >"$LAB/cluster.json"
  "${INSIDE[@]}" "$TOOLS/load-cluster" "$LAB" "$LAB/cluster.json"
  grep -hv '^#' "$HERE/monitor.txt" "$HERE/dcgm.txt" | sed '/^DCGM/s/{/{Hostname="n2",/; s/$/ -10m 30m/' | fill "$GPUS"
  echo 'up{} 1 -1m 0s' | fill "$EMPTY"
  serve "$MOCK" "$ADDRESS" 0 "${INSIDE[@]}"
  expose_service own/mock "$(<"$MOCK/port")" '{spec: {ports: [{name: "api", port: 80}]}}'
  expose_service own/down "" '{spec: {ports: [{name: "a", port: 1}, {name: "b", port: 2}]}}'
}

teardown_file() {
  stop_network_lab
  stop "$GPUS" "$EMPTY" "$MOCK"
}

setup() {
  command -v prometheus >/dev/null || skip "needs prometheus: run 'make setup'"
  need_network_lab
}

teardown() {
  stop "$BATS_TEST_TMPDIR" "$BATS_TEST_TMPDIR/past"
}

ranks() { # SERVICE ARGUMENT...
  gpushare idle -o json --prometheus-service "$@"
  assert_status 0
  assert_json "$RANKING" "$RANKED"
}

refuses() { # SERVICE PART...
  gpushare idle --prometheus-service "$1"
  assert_error 1 "${@:2}"
}

@test "auto finds the one server that has the metrics, or says what it found" {
  refuses auto "no Service has the labels" "NAMESPACE/NAME"
  expose_service monitoring/prometheus-operated "$(<"$GPUS/port")" "$OPERATED"
  eventually ranks auto

  expose_service monitoring/stack "$(<"$GPUS/port")" "$STACK"
  expose_service app/server "$(<"$EMPTY/port")" "$CHART"
  expose_service broken/server "" "$CHART"
  ranks auto -v 6
  assert_stderr_has "asking the Service monitoring/stack:http-web for"

  expose_service second/server "$(<"$GPUS/port")" "$CHART"
  eventually refuses auto "several Services answer: monitoring/stack:http-web, second/server:80;"
}

@test "a Service is named with its port, by number or by name, or without" {
  ranks monitoring/stack
  ranks monitoring/stack:9090 --since 1h
  assert_json '.coveredSeconds >= 540' true
  ranks second/server:80
  refuses monitoring/nothing "there is no such Service"
  refuses monitoring/nothing:web "there is no such Service"
  refuses monitoring/stack:81 "no such port"
  refuses broken/server "broken/server:80" "no endpoints"
  refuses own/down "add :PORT"
  gpushare nodes --prometheus-service own/down:a
  assert_status 0
  assert_stderr_has "no endpoints"
}

@test "headers, a path and parameters reach the server, and no credential does" {
  echo 'status 401' >"$MOCK/query"
  gpushare idle --prometheus-service 'own/mock/select/0?dedup=true' --prometheus-header 'X-Scope-OrgID: tenant-1' -v 9
  assert_status 1
  assert_stderr_has "it wants a login"
  assert_lacks "$stderr" tenant-1
  assert_equal "$(sort -u "$MOCK/requests")" "/select/0/api/v1/query None"
  assert_equal "$(head -n 1 "$MOCK/details" | jq -c '[.parameters.dedup, .headers["X-Scope-Orgid"]]')" '[["true"],"tenant-1"]'
}

as_viewer() { # COMMAND...
  KUBECONFIG=$LAB/viewer.kubeconfig "$@"
}

@test "the documented roles are needed, and enough" {
  "${INSIDE[@]}" kubectl apply -f "$ROOT/docs/rbac.yaml"
  "${INSIDE[@]}" kubectl create clusterrolebinding report --clusterrole inspect-gpushare --user viewer
  eventually as_viewer refuses auto "the right to list services"
  as_viewer refuses monitoring/stack "the right to get the Service" "add :PORT"
  as_viewer refuses monitoring/stack:9090 "the right to get services/proxy for stack:9090 in namespace monitoring"
  assert_lacks "$stderr" viewer
  "${INSIDE[@]}" kubectl -n monitoring create rolebinding usage --clusterrole inspect-gpushare-prometheus --user viewer
  eventually as_viewer ranks monitoring/stack
  "${INSIDE[@]}" kubectl create clusterrolebinding find --clusterrole inspect-gpushare-services --user viewer
  eventually as_viewer ranks auto
}

@test "each context is asked through its own login" {
  local context
  cp "$LAB/kubeconfig" "$BATS_TEST_TMPDIR/two"
  export KUBECONFIG=$BATS_TEST_TMPDIR/two
  kubectl config set-credentials viewer --token "$(sed -n 's/,viewer,.*//p' "$LAB/tokens.csv")"
  for context in lab viewer; do
    kubectl config set-context "$context" --cluster lab --user "$context"
  done
  gpushare nodes -o json --all-contexts --prometheus-service second/server:80
  assert_json "$NODES_USED" '[1024,12003,null,null]'
  assert_stderr_has "context viewer: no usage from the Service second/server:80: HTTP 403"
}

@test "a watch goes on looking for a Service that is not there yet" {
  "${INSIDE[@]}" kubectl-inspect-gpushare nodes --prometheus-service late/server -w -o json >"$BATS_TEST_TMPDIR/reports" 3>&- &
  echo $! >"$BATS_TEST_TMPDIR/pid"
  eventually last_report_is '[null,null]'
  expose_service late/server "$(<"$GPUS/port")" '{spec: {ports: [{port: 80}]}}'
  eventually last_report_is '[1024,12003]'
}

train_has_used() { # MIB
  assert_equal "$(tail -n 1 "$BATS_TEST_TMPDIR/reports" | jq '.. | objects | select(.name == "train") | .usedMiB')" "$1"
}

@test "a watch of the peaks leaves out what an earlier pod did under the same name" {
  local series='DCGM_FI_DEV_FB_USED{Hostname="n2",gpu="1",UUID="GPU-w1",namespace="ml",pod="train"}'
  mkdir "$BATS_TEST_TMPDIR/past"
  printf '%s\n' "$series 12000 -6h -1h" "$series 900 -1h 10m" | fill "$BATS_TEST_TMPDIR/past"
  expose_service past/server "$(<"$BATS_TEST_TMPDIR/past/port")" '{spec: {ports: [{port: 80}]}}'
  "${INSIDE[@]}" kubectl -n ml patch pod train --subresource status \
    -p "$(jq -n '{status: {startTime: (now - 1800 | todate)}}')"
  "${INSIDE[@]}" kubectl-inspect-gpushare pods --prometheus-service past/server --since 6h -w -o json >"$BATS_TEST_TMPDIR/reports" 3>&- &
  echo $! >"$BATS_TEST_TMPDIR/pid"
  eventually train_has_used 900
}
