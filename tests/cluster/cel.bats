#!/usr/bin/env bats
# The answers that tests/unit/test_cel.c expects of us, asked of the real kube-scheduler.
load ../tools/common

setup_file() {
  start_control_plane
  ! has_control_plane || "$TOOLS/scheduler" up "$LAB" --kube-api-qps 500 --kube-api-burst 500 3>&-
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

@test "Kubernetes gives each selector the answer that is listed for it" {
  "$BATS_TEST_DIRNAME/cel/compare.py"
}
