#!/usr/bin/env bats
# Clusters that were rebuilt from public bug reports and manuals. Their answers are model-labelled.
load ../tools/common

@test "each gets the answer that its report calls for" {
  "$TOOLS/run-cases" "$(command -v kubectl-inspect-gpushare)" "$CASES"/reports/*.json
}

@test "so does its snapshot" {
  "$TOOLS/run-cases" --snapshot "$(command -v kubectl-inspect-gpushare)" "$CASES"/reports/*.json
}
