#!/usr/bin/env bats
# The product gets in exactly when kubectl does, and as the same user. The cases are in logins/.
load ../tools/common
load login

setup() {
  need_control_plane
}

compare() { # TABLE
  "$TOOLS/compare-logins" "$LAB" "$BATS_TEST_DIRNAME/logins/$1.yaml"
}

@test "kubeconfig files, their merging and their syntax" {
  compare files
}

@test "users, impersonation and flags" {
  compare users
}

@test "servers and trust" {
  compare servers
}

@test "proxies" {
  compare proxies
}

@test "exec plugins and auth providers" {
  compare plugins
}

@test "the plugins that kuberc allows" {
  compare kuberc
}

@test "a pod's service account" {
  "$TOOLS/as-pod" "$BATS_TEST_TMPDIR" true || skip "needs user and mount namespaces"
  local before
  before=$(ls -AR /var/run/secrets 2>&1 || true)
  compare pods
  assert_equal "$(ls -AR /var/run/secrets 2>&1 || true)" "$before"
}

@test "the comparison notices another user, another error and another route" {
  cat >"$BATS_TEST_TMPDIR/wrong.yaml" <<'YAML'
- {name: user, both: as bob}
- {name: error, flags: --token wrong, both: certificate problem}
- {name: route, via: dead_end, both: as alice}
YAML
  run "$TOOLS/compare-logins" "$LAB" "$BATS_TEST_TMPDIR/wrong.yaml"
  assert_status 1
  assert_has "$output" "user: product: expected 'as bob', but: it got in as alice"
  assert_has "$output" "0 of 3 cases hold"
}
