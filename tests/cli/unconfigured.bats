#!/usr/bin/env bats
# Where kubectl would try localhost:8080, the product says that nothing is configured.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup() {
  unshare --map-root-user --net true || skip "needs user and network namespaces"
}

# With no network at all, any attempt would show as a failed request in the log.
assert_dials_nothing() { # ENV_ARGUMENT...
  run --separate-stderr unshare --map-root-user --net env "$@" kubectl-inspect-gpushare -v 9
  assert_error 1 "no cluster is configured"
  assert_lacks "$stderr" GET
}

@test "with nothing configured, nothing is dialled" {
  assert_dials_nothing -u KUBECONFIG HOME="$BATS_TEST_TMPDIR"
  assert_dials_nothing -u KUBECONFIG -u HOME
  assert_dials_nothing KUBECONFIG=/dev/null
}

@test "a kubeconfig without a current context is not guessed at" {
  cat >"$BATS_TEST_TMPDIR/config" <<'YAML'
clusters: [{name: a, cluster: {server: "https://127.0.0.1:1"}}]
contexts: [{name: a, context: {cluster: a}}]
YAML
  assert_dials_nothing KUBECONFIG="$BATS_TEST_TMPDIR/config"
  assert_stderr_has "no current-context"
}
