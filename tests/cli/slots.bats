#!/usr/bin/env bats
# Slot resources beyond the ceiling on their number.
load ../tools/common

# A node with the first NODE_COUNT of a series of MIG profiles, and a pod with the first POD_COUNT.
report_on_profiles() { # NODE_COUNT POD_COUNT
  jq -n --argjson node "$1" --argjson pod "$2" '
    def profiles(count): [range(count) | {key: "nvidia.com/mig-1g.\(.)gb", value: "1"}] | from_entries;
    {kind: "List", items: [
      {kind: "Node", metadata: {name: "n1"}, status: {capacity: profiles($node), allocatable: profiles($node)}},
      {kind: "Pod", metadata: {name: "a"},
       spec: {nodeName: "n1", containers: [{name: "main", resources: {limits: profiles($pod)}}]}}]}' \
    >"$BATS_TEST_TMPDIR/objects.json"
  gpushare -o json --from "$BATS_TEST_TMPDIR/objects.json"
  assert_status 0
}

@test "64 resources are all counted" {
  report_on_profiles 64 64
  assert_json '[.warnings, (.nodes[0] | .totalSlots, .allocatedSlots)]' '[[],64,64]'
}

@test "a node with more resources has an unknown number of slots" {
  report_on_profiles 65 1
  assert_json '.nodes[0] | [.totalSlots, .allocatedSlots]' '[null,1]'
  assert_has "$output" "its GPU resources are malformed or out of range"
}

@test "a pod with more resources leaves no slot known to be free" {
  report_on_profiles 1 500
  assert_json '[.nodes[0].slotPools[].freeSlots] | [length, unique]' '[64,[null]]'
  assert_has "$output" "was not counted in full"
}

@test "--resource counts a resource that nothing gives away, and a note leads to it" {
  local node='{kind: Node, metadata: {name: n}, status: {capacity: {example.com/a: "4", example.com/b: "1"}}}'
  gpushare --from - <<<"$node"
  assert_stderr_has 'its nodes offer example.com/a'
  gpushare -o json --from - --resource example.com/a,example.com/b <<<"$node"
  assert_json '.totals.gpuCount' 5
}

@test "--resource wants the name of an extended resource" {
  local name
  for name in gpu cpu 'example.com/*' ''; do
    gpushare --demo --resource "$name"
    assert_status 2
    assert_stderr_has 'is not the name of an extended resource'
  done
}

@test "the tables show memory and compute in their own units" {
  gpushare pods --from "$CASES/reports/tencent-vcuda.json"
  [[ $output == *'first '*' 20 vcuda-core, 20 vcuda-memory '* ]]
  gpushare nodes --from "$CASES/reports/tencent-vcuda.json"
  [[ $output == *' 20/44 '* ]]
}
