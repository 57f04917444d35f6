#!/usr/bin/env bats
# `fit -f` against the real kube-scheduler on random clusters. FIT_SEEDS="$(seq 100)" tries more.
load ../tools/common

GATES=(--feature-gates DRADeviceTaints=true)

setup_file() {
  start_control_plane "${GATES[@]}" --runtime-config resource.k8s.io/v1alpha3=true
  ! has_control_plane || "$TOOLS/scheduler" up "$LAB" "${GATES[@]}" --kube-api-qps 500 --kube-api-burst 500 3>&-
}

teardown_file() {
  "$TOOLS/scheduler" down "$LAB"
  stop_control_plane
}

setup() {
  need_control_plane
}

@test "fit predicts how many pods the scheduler binds on each node" {
  # shellcheck disable=SC2086 # one argument for each seed
  PYTHONDONTWRITEBYTECODE=1 "$BATS_TEST_DIRNAME/fit/differential.py" ${FIT_SEEDS:-1 2 3 4 5 6 7 8}
}
