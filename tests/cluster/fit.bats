#!/usr/bin/env bats
# `why` and `fit -f` against the real API server and kube-scheduler, on random clusters.
# FIT_SEEDS="$(seq 100)" tries more. A cluster on which they differ is saved in the build's folder.
load ../tools/common

GATES=(--feature-gates DRADeviceTaints=true)
CONTROLLERS=resourcequota,disruption,persistentvolume-binder,ephemeral-volume,resource-claim-controller

setup_file() {
  start_control_plane "${GATES[@]}" --runtime-config resource.k8s.io/v1alpha3=true \
    --enable-admission-plugins ExtendedResourceToleration --disable-admission-plugins StorageObjectInUseProtection
  ! has_control_plane || "$TOOLS/controllers" up "$LAB" "$CONTROLLERS" --kube-api-qps 500 --kube-api-burst 500 \
    --pvclaimbinder-sync-period 1s --resource-quota-sync-period 5s 3>&-
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

@test "why, fit and the advice to make room come true" {
  # shellcheck disable=SC2086 # one argument for each seed
  "$BATS_TEST_DIRNAME/fit/differential.py" "$LAB" "$BUILD_DIR/differential" ${FIT_SEEDS:-1 2 3} 3>&-
}
