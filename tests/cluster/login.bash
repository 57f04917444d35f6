# A control plane with the users and mocks of tests/tools/login-lab.
# shellcheck disable=SC2154 # common.bash sets LAB and TOOLS

setup_file() {
  start_control_plane --audit-policy-file "$BATS_TEST_DIRNAME/logins/audit-policy.json" \
    --audit-log-path "$BATS_FILE_TMPDIR/lab/audit.log"
  has_control_plane || return 0
  "$TOOLS/login-lab" "$LAB" >"$LAB/login-lab.log" 2>&1 3>&- &
  echo $! >"$LAB/login-lab.pid"
  eventually test -f "$LAB/names.json" || fail "$(<"$LAB/login-lab.log")"
}

teardown_file() {
  [[ ! -f $LAB/login-lab.pid ]] || kill "$(<"$LAB/login-lab.pid")"
  stop_control_plane
}

lab() { # NAME
  jq -r --arg name "$1" '.[$name]' "$LAB/names.json"
}
