#!/usr/bin/env bats
# Clusters that HAMi's own scheduler filled, from v2.4 to v2.10, and what it did with the next pods.
load ../tools/common

@test "the figures, verdicts and counts are HAMi's" {
  "$TOOLS/run-cases" "$(command -v kubectl-inspect-gpushare)" "$CASES"/hami/*.json
}

@test "a snapshot gives the same verdicts and counts" {
  "$TOOLS/run-cases" --snapshot --only why,fit "$(command -v kubectl-inspect-gpushare)" "$CASES"/hami/*.json
}
