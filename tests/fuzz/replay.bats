#!/usr/bin/env bats
# The fuzz targets on their seeds and past findings.
load ../tools/common

@test "every property holds on every saved input" {
  for seeds in "$BATS_TEST_DIRNAME"/seeds/*; do
    "$BUILD_DIR/tests/fuzz/replay" "${seeds##*/}" "$seeds"/*
  done
}

@test "every property holds on the clusters of tests/cases" {
  "$BUILD_DIR/tests/fuzz/replay" saved "$CASES"/*.{json,yaml}
  "$BUILD_DIR/tests/fuzz/replay" jobs "$CASES"/{jobs,queues}-*
  "$BUILD_DIR/tests/fuzz/replay" plans "$CASES"/{plan,room}-*
  "$BUILD_DIR/tests/fuzz/replay" commands "$CASES"/{check,groups,hami,idle}-*
  "$BUILD_DIR/tests/fuzz/replay" manifest "$CASES"/fit-{chart,job-kinds,rollouts}.yaml
}
