#!/usr/bin/env bats
# The steps of plans, run as printed against the real API server, controllers and scheduler, on random clusters.
# PLAN_SEEDS="$(seq 20)" tries more. A cluster on which a plan fails is saved in the build's folder.
load ../tools/common

CONTROLLERS=deployment,replicaset,statefulset,job,disruption,resource-claim-controller

setup_file() {
  start_audited_control_plane
  has_control_plane || return 0
  "$TOOLS/scheduler" up "$LAB" 3>&-
  "$TOOLS/controllers" up "$LAB" "$CONTROLLERS" --kube-api-qps 500 --kube-api-burst 500 3>&-
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

rehearse() { # SCHEME SEED...
  # shellcheck disable=SC2086 # one argument for each seed
  PYTHONPATH=$BATS_TEST_DIRNAME/fit \
    "$BATS_TEST_DIRNAME/plan/rehearse.py" "$LAB" "$AUDIT" "$BUILD_DIR/plans" "$1" ${PLAN_SEEDS:-${*:2}} 3>&-
}

@test "whole cards" {
  rehearse whole 12 17
}

@test "DRA" {
  rehearse dra 14 16
}
