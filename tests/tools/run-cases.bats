#!/usr/bin/env bats
# The runner of tests/cases fails what it should.
load ../tools/common
load ../tools/objects

# One node with two cards of 8 GiB.
run_cases() { # ENTRIES [FLAG...]
  gpushare_node n1 16 2 | as_list | jq ".expect = [$1]" >"$BATS_TEST_TMPDIR/case.json"
  run "$TOOLS/run-cases" "$BUILD_DIR/kubectl-inspect-gpushare" "$BATS_TEST_TMPDIR/case.json" "${@:2}"
}

@test "an expectation that holds for an empty document is refused, unless --lenient" {
  local entries='{run: [], jq: ".nodes[0].usedMiB", is: null, exit: 0},
    {run: [], jq: ".waiting | length", is: 0},
    {run: [], jq: ".nodes[0] | [.name, .usedMiB]", is: ["n1", null]},
    {run: [], jq: "[.nodes[].name]", is: ["n1"]}'
  run_cases "$entries"
  assert_status 1
  assert_equal "$output" "\
not ok 1 case: report: .nodes[0].usedMiB is null for an empty document too
not ok 2 case: report: .waiting | length is 0 for an empty document too
2 passed, 2 failed"

  run_cases "$entries" --lenient
  assert_status 0
  assert_equal "$output" "4 passed, 0 failed"
}

@test "another value, type, status or number of results fails, and only its own entry" {
  run_cases '{run: [], jq: ".totals.gpuCount", is: 3},
    {run: [], jq: ".totals.allocatedMiB", is: false},
    {run: [], jq: ".totals.gpuCount", is: 2, exit: 3},
    {run: [], jq: ".nodes[0].gpus[].totalMiB", is: 8192},
    {run: [], jq: ".nodes[1:][]", is: []},
    {run: [], jq: ".absent[]", is: []},
    {run: ["-o", "csv"], jq: ".kind // 1", is: 1},
    {run: [], jq: ".totals.gpuCount", is: 2}' --lenient --tap
  assert_status 1
  assert_equal "$(grep -c '^not ok [1-7] ' <<<"$output")" 7
  assert_has "$output" "is 8192 and 8192, not 8192"
  assert_equal "${lines[-1]}" "ok 8 case: report"
}

@test "a malformed filter fails, and so does a case that expects nothing" {
  run_cases '{run: [], jq: ".nodes[", is: 1}'
  assert_status 1
  assert_has "$output" "a jq filter is malformed"
  run_cases ''
  assert_status 1
}
