# What the fault tests share. cluster.json is the cluster that server.py serves.
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats' run sets status and the like
load ../tools/common

DIR=${BATS_TEST_TMPDIR:-}
FORMATS=(protobuf json)
TOKEN=s3cr3t-t0ken

# Starts a server in place of any other, and makes it the cluster. With --tls, $CA is trusted.
serve() { # ARGUMENT_OF_SERVER...
  local scheme=http
  stop_server
  rm -f "$DIR/port"
  "$BATS_TEST_DIRNAME/server.py" "$DIR" "$@" 3>&- &
  server_pid=$!
  eventually test -s "$DIR/port"
  [[ $* != *--tls* ]] || scheme=https
  use_server "$scheme://127.0.0.1:$(<"$DIR/port")"
}

use_server() { # URL
  SERVER=$1
  export KUBECONFIG=$DIR/kubeconfig
  cat >"$KUBECONFIG" <<YAML
current-context: lab
contexts: [{name: lab, context: {cluster: lab, user: lab}}]
clusters: [{name: lab, cluster: {server: "$SERVER", certificate-authority: "${CA:-}"}}]
users: [{name: lab, user: {token: $TOKEN}}]
YAML
}

stop_server() {
  [[ ${server_pid:-} ]] || return 0
  kill "$server_pid"
  wait "$server_pid" || true
  server_pid=
}

teardown() {
  stop_server
}

# jq's result for the requests that the server saw, of one list or of "all".
seen() { # LIST FILTER
  jq -cs --arg list "$1" "map(select(\$list == \"all\" or .list == \$list)) | $2" "$DIR/requests"
}

assert_seen() { # LIST FILTER EXPECTED
  assert_equal "$(seen "$1" "$2")" "$3"
}

# The last output is the JSON report, with these GiB on each card.
assert_cards() { # EXPECTED
  assert_status 0
  assert_json '[.complete, [.nodes[].gpus[].allocatedMiB / 1024]]' "[true,$1]"
}

assert_whole_report() {
  assert_cards '[1,2,4]'
  assert_stderr_empty
}

# One line says what was being done, where, and the cause; one more says what to try.
assert_failure() { # LIST CAUSE ADVICE
  assert_error 1
  assert_equal "${#stderr_lines[@]}" 2
  assert_has "${stderr_lines[0]}" "error: listing $1"
  assert_has "${stderr_lines[0]}" " at $SERVER: "
  assert_has "${stderr_lines[0]}" "$2"
  assert_has "${stderr_lines[1]}" "hint: "
  assert_has "${stderr_lines[1]}" "$3"
  assert_lacks "$stderr" "$TOKEN"
}

# Runs the product with 20 s of processor time and 512 MiB, or $CAP_MIB. ASan reserves terabytes of
# addresses, so under it the cap is on resident memory, and leaves room for its own data.
capped() {
  local mib=${CAP_MIB:-512}
  local cap="ulimit -t 20 -v $((mib * 1024))"
  ! grep -q __asan_init "$BUILD_DIR/kubectl-inspect-gpushare" || cap='ulimit -t 60'
  ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=$((2 * mib)):quarantine_size_mb=16 \
    run --separate-stderr bash -c "$cap && exec kubectl-inspect-gpushare \"\$@\"" - "$@"
}
