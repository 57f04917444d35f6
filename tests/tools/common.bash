# What all bats files share. run-tests has put the build under test first on PATH.
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats' run sets status and the like
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
TOOLS=$ROOT/tests/tools
CASES=$ROOT/tests/cases

# Runs the product, and sets $status, $output and $stderr.
gpushare() {
  run --separate-stderr kubectl-inspect-gpushare "$@"
}

# The names that it offers for the last word.
completions() { # WORD...
  kubectl-inspect-gpushare __complete "$@" | grep -v '^:' | cut -f1
}

fail() {
  printf '%s\n' "$@" >&2
  return 1
}

assert_equal() { # ACTUAL EXPECTED
  [[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

assert_has() { # TEXT PART
  [[ $1 == *"$2"* ]] || fail "expected to find: $2" "in: $1"
}

assert_lacks() { # TEXT PART
  [[ $1 != *"$2"* ]] || fail "expected not to find: $2" "in: $1"
}

assert_status() {
  ((status == $1)) || fail "expected status $1, got $status" "stderr: ${stderr:-}"
}

# The last output is JSON, and jq's compact result for it is EXPECTED.
assert_json() { # FILTER EXPECTED
  assert_equal "$(jq -c "$1" <<<"$output")" "$2"
}

# The last run failed with that status, nothing on stdout, and one error that has each PART.
assert_error() { # STATUS PART...
  local part
  assert_status "$1"
  assert_equal "$output" ""
  assert_equal "$(grep -c '^error: ' <<<"$stderr")" 1
  for part in "${@:2}"; do
    assert_has "$stderr" "$part"
  done
}

assert_stderr_has() {
  assert_has "$stderr" "$1"
}

assert_stderr_empty() {
  assert_equal "$stderr" ""
}

yaml_to_json() {
  python3 -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)'
}

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# Polls, since a fixed sleep is too long on one machine and too short on another. After a moment
# it polls less often, to leave the processor to other tests.
eventually() { # COMMAND...
  local deadline=$((SECONDS + 60)) tries=0
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { "$@" || fail "never came true: $*"; return; }
    if ((++tries < 8)); then sleep 0.05; else sleep 0.25; fi
  done
}

has_control_plane() {
  local program
  for program in kube-apiserver kube-scheduler kube-controller-manager etcd kubectl; do
    command -v "$program" >/dev/null || return
  done
}

# For setup.
need_control_plane() {
  has_control_plane ||
    skip "needs Kubernetes' control plane, etcd and kubectl: install micromamba and run 'make setup'"
}

# For setup_file. The control plane lives in $LAB, and its admin's kubeconfig becomes the default.
start_control_plane() { # APISERVER_FLAG...
  export LAB=$BATS_FILE_TMPDIR/lab
  export KUBECONFIG=$LAB/kubeconfig KUBECACHEDIR=$LAB/cache
  ! has_control_plane || "$TOOLS/control-plane" up "$LAB" "$@" 3>&-
}

# The same, with the requests of admin logged in $AUDIT.
start_audited_control_plane() {
  export AUDIT=$BATS_FILE_TMPDIR/audit
  jq -n '{apiVersion: "audit.k8s.io/v1", kind: "Policy", rules: [{level: "Metadata", users: ["admin"]}]}' \
    >"$AUDIT.yaml"
  start_control_plane --audit-policy-file "$AUDIT.yaml" --audit-log-path "$AUDIT"
}

# For teardown_file. It stops a scheduler and controllers too, if there are any.
stop_control_plane() {
  "$TOOLS/scheduler" down "$LAB"
  "$TOOLS/controllers" down "$LAB"
  "$TOOLS/control-plane" down "$LAB"
}
