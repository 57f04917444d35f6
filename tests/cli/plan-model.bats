#!/usr/bin/env bats
# On random clusters of every scheme, each plan can be carried out, reaches its goal, and is the best that there is.
# PLAN_SEEDS="1 500" tries more. A cluster with a fault is saved in the build's folder.
load ../tools/common

@test "plans agree with a model that tries every way" {
  # shellcheck disable=SC2086 # the first seed and the last
  "$BATS_TEST_DIRNAME/plan/check.py" "$BUILD_DIR/plans" ${PLAN_SEEDS:-1 8}
}
