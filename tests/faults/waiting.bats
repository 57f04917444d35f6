#!/usr/bin/env bats
# Servers that are slow, or never answer.
load faults

@test "--request-timeout ends a request at any stage, with no retry" {
  serve nodes=hang
  gpushare --request-timeout 2s
  assert_failure nodes "s, with no reply" "--request-timeout"
  assert_seen nodes length 1

  serve nodes=drip
  gpushare --request-timeout 2s
  assert_failure nodes "s, in the middle of the reply" "--request-timeout"
  assert_seen nodes length 1
}

@test "without it, a handshake that never ends is given up after 10 s" {
  serve --tls never-read --handshake 600
  gpushare n1
  assert_failure "" "s, while connecting" "--request-timeout"
}

@test "without it, a reply that stalls is given up after 30 s" {
  serve --keep-alive pods=stall
  gpushare
  assert_failure pods "the server sent nothing for 30 s" "--request-timeout"
  assert_seen pods length 1
}

@test "an optional list that fails, is forbidden or hangs costs only a warning" {
  for fault in "status:500/gave up after 3 tries: HTTP 500" "refuse:403/you lack the right to list configmaps" \
    "html:200/an HTML page" "hang/the server sent nothing for 5 s"; do
    serve "configmaps=${fault%/*}..."
    gpushare -o json
    assert_cards '[1,2,4]'
    assert_stderr_has "warning: "
    assert_stderr_has "${fault#*/}"
    assert_json '.warnings | length' 1
  done
}

@test "Ctrl-C ends a wait for the server or for a retry, and prints nothing" {
  for step in hang status:429:50; do
    serve "nodes=$step"
    # A shell starts its background jobs with SIGINT ignored.
    env --default-signal=INT kubectl-inspect-gpushare >"$DIR/printed" 2>&1 3>&- &
    pid=$!
    eventually assert_seen nodes length 1
    start=$SECONDS status=0
    kill -INT "$pid"
    wait "$pid" || status=$?
    assert_status 130
    ((SECONDS - start < 10))
    assert_equal "$(<"$DIR/printed")" ""
  done
}
