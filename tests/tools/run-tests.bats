#!/usr/bin/env bats
# run-tests fails what it should, on builds that have a script in place of one unit test.
load ../tools/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

fake_build() { # FOLDER SCRIPT
  install -D /dev/stdin "$1/tests/unit/test_str" <<<$'#!/bin/sh\n'"$2"
}

@test "a sanitizer's report fails its file, even if every test passes" {
  fake_build plain 'echo ok 1'
  # shellcheck disable=SC2016 # the script expands it
  fake_build sanitized 'echo ok 1; echo "a leak" >"${ASAN_OPTIONS#*log_path=}.7"'
  run "$TOOLS/run-tests" --sanitized sanitized plain /test_str.c
  assert_status 1
  assert_has "$output" $'s, sanitized)\na leak'
  assert_equal "${lines[-1]}" "2 passed, 1 failed, 0 skipped"
}

@test "a file fails if it crashes, or runs no test" {
  for script in 'echo ok 1; exit 1' true; do
    fake_build plain "$script"
    run "$TOOLS/run-tests" plain /test_str.c
    assert_status 1
    assert_has "${lines[-1]}" ", 1 failed, "
  done
}

@test "a skip fails the run only under CI=true" {
  fake_build plain 'echo "ok 1 # skip no tool"'
  CI='' run -0 "$TOOLS/run-tests" plain /test_str.c
  CI=true run -1 "$TOOLS/run-tests" plain /test_str.c
  assert_has "$output" "0 passed, 0 failed, 1 skipped"
}
