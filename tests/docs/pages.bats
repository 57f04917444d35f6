#!/usr/bin/env bats
# What can be checked of the docs without a cluster.
load ../tools/common

@test "every link and anchor leads somewhere" {
  "$BATS_TEST_DIRNAME/links.py"
}

@test "every example is accounted for, and those on --demo print what their page shows" {
  cd "$BATS_TEST_TMPDIR"
  "$BATS_TEST_DIRNAME/examples.py" --offline
}
