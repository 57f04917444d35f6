#!/usr/bin/env bats
# Completion, as the real kubectl asks for it. No cluster is needed.
load ../tools/common

setup() {
  need_control_plane
  PATH=$ROOT/completions:$PATH
}

candidates() { # WORD...
  kubectl __complete inspect gpushare "$@" 2>/dev/null | cut -f1 | xargs
}

@test "commands complete only as the first word" {
  assert_equal "$(candidates no)" "nodes :4"
  assert_equal "$(candidates -o json --demo sn)" "snapshot :4"
  assert_equal "$(candidates pods no)" ":4"
}

@test "flags complete for the command that takes them" {
  assert_equal "$(candidates --de)" "--details --demo :4"
  assert_equal "$(candidates nodes --de)" "--demo :4"
}

@test "values complete from the tables, and files where a flag takes one" {
  assert_equal "$(candidates -o y)" "yaml :4"
  assert_equal "$(candidates --color=a)" "auto always :4"
  assert_equal "$(candidates nodes --sort-by la)" "LARGEST :4"
  assert_equal "$(candidates --scheme k)" "koordinator kai :4"
  assert_equal "$(candidates --from '')" ":0"
}
