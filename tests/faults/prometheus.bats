#!/usr/bin/env bats
# Answers that a sound Prometheus does not give. tests/usage has a real one.
load ../tools/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p api/v1
  python3 -u -m http.server --bind 127.0.0.1 0 >log 2>&1 3>&- &
  SERVER=$!
  eventually grep -q ' port ' log
  URL=http://127.0.0.1:$(sed -nE '1s/.* port ([0-9]+) .*/\1/p' log)
}

teardown() {
  kill "$SERVER"
}

# Each query gets what is on stdin.
report_warns() { # PART
  cat >api/v1/query
  gpushare nodes --from "$BATS_TEST_DIRNAME/cluster.json" --prometheus "$URL"
  assert_status 0
  assert_stderr_has "$1"
}

@test "an answer of the wrong shape costs the usage, and not the report" {
  report_warns "is not that of a Prometheus server" <<<'{"data": {"resultType": "matrix"}}'
  report_warns "has no value" <<<'{"data": {"resultType": "vector", "result": [{"value": [1]}]}}'
}

@test "so does one without end" {
  report_warns "its answer is larger than 16 MiB" < <(head -c 17000000 /dev/zero)
}

@test "a server's warning that its answer is partial is passed on" {
  report_warns "usage may be understated" <<<'{"warnings": ["a store is down"], "data": {"resultType": "vector"}}'
}

@test "a token file that is missing, or has two lines, is an error before any query" {
  gpushare nodes --from "$BATS_TEST_DIRNAME/cluster.json" --prometheus "$URL" --prometheus-token-file token
  assert_error 1 "reading token"
  printf 'one\ntwo\n' >token
  gpushare nodes --from "$BATS_TEST_DIRNAME/cluster.json" --prometheus "$URL" --prometheus-token-file token
  assert_error 1 "must hold a token, on one line"
  assert_lacks "$(<log)" GET
}
