#!/usr/bin/env bats
# Clusters that HAMi's own scheduler filled, from v2.4 to v2.10, and what it did with the next pods.
load ../tools/common

@test "the figures, verdicts and counts are HAMi's" {
  "$TOOLS/run-cases" "$(command -v kubectl-inspect-gpushare)" "$CASES"/hami/*.json
}

@test "a snapshot gives the same verdicts and counts" {
  "$TOOLS/run-cases" --snapshot --only why,fit "$(command -v kubectl-inspect-gpushare)" "$CASES"/hami/*.json
}

@test "kinds of card beyond the hundredth are left out, with a warning" {
  jq -n '{kind: "List", items: [range(101) | {kind: "Node", metadata: {name: "n\(.)",
    annotations: {"hami.io/node-chip\(.)-register": "a,4,1024,100,X,0,true:"}}}]}' >"$BATS_TEST_TMPDIR/chips.json"
  kubectl-inspect-gpushare --from "$BATS_TEST_TMPDIR/chips.json" -o json |
    jq -e '.totals.gpuCount == 100 and any(.warnings[]; contains("over 100 kinds"))'
}
