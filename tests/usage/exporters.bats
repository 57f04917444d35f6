#!/usr/bin/env bats
# --usage against a mock of the API server and its pod proxy, and --prometheus against faults.
# shellcheck disable=SC2154 # bats sets stderr
load usage

setup() {
  API=$BATS_TEST_TMPDIR/api OTHER=$BATS_TEST_TMPDIR/other
  serve "$API"
  cp "$HERE/monitor.txt" "$API/monitor-1"
  cp "$HERE/dcgm.txt" "$API/dcgm-2"
  SERVER=(--server "$(url_of "$API")")
}

teardown() {
  stop "$API" "$OTHER"
}

proxied() {
  grep -o '.*/proxy/metrics' "$API/requests" | sort | xargs
}

@test "each exporter is asked once, on its own port" {
  gpushare idle --usage -o json "${SERVER[@]}"
  assert_status 0
  assert_json "$RANKING" "$RANKED"
  assert_equal "$(proxied)" \
    "/api/v1/namespaces/gpu/pods/dcgm-2:9400/proxy/metrics /api/v1/namespaces/gpu/pods/monitor-1:9394/proxy/metrics"
}

@test "the plain report asks no exporter, and one node's report only its own" {
  gpushare nodes -o json "${SERVER[@]}"
  assert_json "$NODES_USED" '[null,null]'
  assert_equal "$(proxied)" ""
  gpushare nodes n2 --usage -o json "${SERVER[@]}"
  assert_json "$NODES_USED" '[12003]'
  assert_equal "$(proxied)" /api/v1/namespaces/gpu/pods/dcgm-2:9400/proxy/metrics
}

@test "a failing exporter leaves its node unknown, with a warning and no second try" {
  local fault
  for fault in 'status 401|login of its own' 'status 403|pods/proxy' 'status 503|HTTP 503' \
    $'up 1\n|serves no GPU metrics' $'<html>\n|line 1 is not a sample' \
    "$(<"$HERE/dcgm.txt")|line 2 has no line feed"; do
    printf %s "${fault%|*}" >"$API/dcgm-2"
    : >"$API/requests"
    gpushare nodes --usage -o json "${SERVER[@]}"
    assert_status 0
    assert_json '[.complete, .nodes[].gpus[].usedMiB]' '[true,1024,null,null]'
    assert_stderr_has "node n2: no usage from dcgm-exporter gpu/dcgm-2: "
    assert_stderr_has "${fault#*|}"
    assert_lacks "$stderr" "log in again"
    assert_equal "$(grep -c dcgm-2 "$API/requests")" 1
  done
}

@test "exporters that hang are waited for together, and not for long" {
  jq '.items += [range(20) as $i | .items[-1] | .metadata.name = "hung-\($i)"]' "$CLUSTER" >"$BATS_TEST_TMPDIR/many.json"
  CLUSTER=$BATS_TEST_TMPDIR/many.json serve "$OTHER"
  cp "$HERE/monitor.txt" "$OTHER/monitor-1"
  echo hang | tee "$OTHER"/hung-{0..19} >"$OTHER/dcgm-2"
  SECONDS=0
  gpushare nodes --usage -o json --server "$(url_of "$OTHER")"
  assert_json "$NODES_USED" '[1024,null]'
  assert_json '[.warnings[] | select(contains("no usage from"))] | length' 21
  ((SECONDS < 25)) # four at a time would take 30
}

@test "idle fails if no exporter answers" {
  echo 'status 403' | tee "$API/monitor-1" >"$API/dcgm-2"
  gpushare idle --usage "${SERVER[@]}"
  assert_error 1 "pods/proxy"
}

@test "a snapshot keeps the samples and the gaps" {
  local format direct
  echo 'status 503' >"$API/monitor-1"
  gpushare idle --usage -o json "${SERVER[@]}"
  assert_json "$RANKING" '[["train",15360,12000,"dcgm-exporter"]]'
  direct=$(jq -c 'del(.warnings)' <<<"$output")
  for format in json yaml; do
    kubectl-inspect-gpushare snapshot --usage -o $format "${SERVER[@]}" >"$BATS_TEST_TMPDIR/saved"
    gpushare idle -o json --from "$BATS_TEST_TMPDIR/saved"
    assert_json 'del(.warnings)' "$direct"
    assert_json .warnings '["node n1: no usage from vgpu-monitor: HTTP 503"]'
  done
}

@test "Prometheus gets its own token and never the cluster's, and no message shows it" {
  serve "$OTHER"
  echo 'status 401' >"$OTHER/query"
  gpushare nodes --prometheus "$(url_of "$OTHER")" --token cluster-secret "${SERVER[@]}"
  assert_equal "$(sort -u "$OTHER/requests")" "/api/v1/query None"

  echo own-secret >"$BATS_TEST_TMPDIR/token"
  gpushare nodes -o json -v 9 --prometheus "$(url_of "$OTHER")/prefix/" \
    --prometheus-token-file "$BATS_TEST_TMPDIR/token" --token cluster-secret "${SERVER[@]}"
  assert_status 0
  assert_equal "$(grep prefix "$OTHER/requests" | sort -u)" "/prefix/api/v1/query Bearer own-secret"
  assert_stderr_has "HTTP 401 Unauthorized: refused Bearer [credential]"
  assert_lacks "$output$stderr$(<"$API/requests")" own-secret
}

@test "a password in Prometheus's URL is not shown" {
  serve "$OTHER"
  echo '<html>' >"$OTHER/query"
  gpushare idle -v 9 --from "$CLUSTER" --prometheus "http://me:hunter2@127.0.0.1:$(<"$OTHER/port")"
  assert_error 1 "no usage from $(url_of "$OTHER"): its answer is not that of a Prometheus server"
  assert_lacks "$stderr" hunter2
}
