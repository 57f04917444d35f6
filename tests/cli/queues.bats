#!/usr/bin/env bats
# How queues reads, in each format. Its figures are in tests/cases/queues-*.yaml.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/pane

teardown() {
  pane_stop
}

on_terminal() { # LOCALE CASE [ARGUMENTS]
  pane_run 80 "LC_ALL=$1 kubectl-inspect-gpushare queues --from '$CASES/$2' ${3:-} 2>/dev/null"
  pane_text | sed '/^$/,$d; /^exit/d' | tr -s ' '
}

@test "a terminal gets the tree with its cohorts, in 80 columns" {
  assert_equal "$(on_terminal C.UTF-8 queues-kueue-borrowing.yaml)" "QUEUE KIND GUARANTEED LIMIT USED FULL BORROWED AVAILABLE WAITING
org f 16 16 8 ■■■■■····· 0 6 3
├ a f 8 12 6 ■■■■■····· 0 6 3
└ b f 8 16 2 ■········· 0 8 0
top f 10 10 5 ■■■■■····· 0 3 0
├ d f 5 10 1 ■········· 0 5 0
└ left f 3 4 4 ■■■■■■■■□□ 1 0 0
 └ c f 3 4 4 ■■■■■■■■□□ 1 0 0"
}

@test "without UTF-8 the tree is ASCII, and it shows fractions" {
  assert_has "$(on_terminal C queues-kai.yaml)" '
|-a 4 6 3.5 ######.... 0 2.25 7
`-b 2 8 2.25 ###....... 0.25 2.25 1'
}

@test "a queue's further flavors do not repeat its name or its waiting jobs" {
  assert_has "$(on_terminal C queues-kueue-flavors.yaml)" '
team big 4 4 2 #####..... 0 2 12
 small 6 6 0 .......... 0 6'
}

@test "sorting gives up the tree, and names the parents" {
  assert_equal "$(on_terminal C queues-kueue-borrowing.yaml "--sort-by -available" | cut -d' ' -f1,2)" "QUEUE PARENT
b org
a org
d top
c left"
}

@test "a LocalQueue names the ClusterQueue that is out of sight" {
  assert_has "$(on_terminal C queues-one-namespace.yaml)" "ml/main in team f - - 6 - - 2"
}

@test "a pipe gets flat rows, and a note names what is stopped" {
  gpushare queues --from "$CASES/queues-kai.yaml"
  assert_equal "$(awk '{$6 = ""; print}' <<<"$output" | tr -s ' ')" "QUEUE PARENT GUARANTEED LIMIT USED BORROWED AVAILABLE WAITING SYSTEM
a org 4 6 3.5 0 2.25 7 kai
b org 2 8 2.25 0.25 2.25 1 kai
org - - 8 5.75 0 2.25 8 kai
orphan gone 1 1 0 0 0 1 kai"
  assert_stderr_has "stopped, and taking no jobs: orphan"
}

@test "CSV has a row for each queue, resource and flavor" {
  gpushare queues --from "$CASES/queues-one-namespace.yaml" -o csv
  assert_status 4
  assert_equal "$output" "CONTEXT,QUEUE,NAMESPACE,PARENT,RESOURCE,FLAVOR,GUARANTEED,LIMIT,USED,BORROWED,AVAILABLE,WAITING,STOPPED,SYSTEM
,elastic,ml,,nvidia.com/gpu,,4,,5,1,,0,0,elastic-quota
,hard,ml,,nvidia.com/gpu,,,8,5,,3,0,0,resource-quota
,main,ml,team,nvidia.com/gpu,f,,,6,,,2,0,kueue"
  gpushare queues --from "$CASES/queues-kai.yaml" -o csv
  assert_has "$output" ",b,,org,nvidia.com/gpu,,2,8,2.25,0.25,2.25,1,0,kai"
}

@test "Prometheus gets each series once, and none for what is unknown" {
  gpushare queues --from "$CASES/queues-kueue-flavors.yaml" -o prometheus
  assert_has "$output" $'\ngpushare_queue_available{system="kueue",queue="team",resource="nvidia.com/gpu",flavor="small"} 6\n'
  assert_equal "$(grep ^gpushare_queue_waiting <<<"$output")" 'gpushare_queue_waiting_jobs{system="kueue",queue="team"} 12'
  gpushare queues --from "$CASES/queues-kai.yaml" -o prometheus
  assert_has "$output" $'\ngpushare_queue_used{system="kai",queue="org",resource="nvidia.com/gpu"} 5.75\n'
  assert_lacks "$output" 'gpushare_queue_guaranteed{system="kai",queue="org"'
}

@test "promtool accepts the metrics of hostile names" {
  command -v promtool >/dev/null || skip "needs promtool: run 'make setup'"
  kubectl-inspect-gpushare queues --from "$CASES/queues-odd-input.yaml" -o prometheus | promtool check metrics
}

@test "hostile names stay text" {
  for format in table wide csv prometheus; do
    gpushare queues --from "$CASES/queues-odd-input.yaml" -o "$format"
    assert_has "$output" "=1+1"
    assert_lacks "$output" $'\e'
  done
  gpushare queues --from "$CASES/queues-odd-input.yaml" -o csv
  assert_has "$output" $'\n,"\'=1+1""'
}

@test "why names who holds the quota, and who is ahead" {
  gpushare why ml/workload/cpus-12 --from "$CASES/queues-kueue-flavors.yaml"
  assert_has "$output" "In use in ClusterQueue team: 8 CPUs, by ml/workload/running (8)."
  gpushare why cv/workload/tie-a --from "$CASES/queues-kueue-order.yaml"
  assert_has "$output" "Ahead of it: ml/workload/urgent, ml/workload/no-gpu, cv/workload/tie-b."
  gpushare why ml/workload/huge --from "$CASES/queues-one-namespace.yaml"
  assert_lacks "$output" "Ahead of it"
}

@test "each cluster of a fleet has its own tree" {
  local name
  for name in kai volcano-tree; do
    kubectl-inspect-gpushare snapshot --from "$CASES/queues-$name.yaml" | jq --arg name "$name" '.context = $name' >"$BATS_TEST_TMPDIR/$name.json"
  done
  gpushare queues --from "$BATS_TEST_TMPDIR/volcano-tree.json" --from "$BATS_TEST_TMPDIR/kai.json" -o json
  assert_json '[.queues[] | select(.parent == null) | [.context, .name]]' '[["kai","org"],["volcano-tree","root"]]'
}

@test "a snapshot gives the same answers" {
  "$TOOLS/run-cases" --snapshot "$(command -v kubectl-inspect-gpushare)" "$CASES"/queues-*.yaml
}

@test "a cluster without queues says so, and is no error" {
  gpushare queues --from "$CASES/views.yaml"
  assert_status 0
  assert_stderr_has "no queue or quota of GPUs is in sight"
}

@test "a chain of 5000 parents ends, with unknown limits for those too deep" {
  jq -n '{kind: "List", items: ([range(5000) | {apiVersion: "scheduling.run.ai/v2", kind: "Queue", metadata: {name: "q\(.)"},
    spec: ({resources: {gpu: {limit: 4}}} + if . > 0 then {parentQueue: "q\(. - 1)"} else {} end)}]
    + [{kind: "Node", metadata: {name: "n"}}])}' >"$BATS_TEST_TMPDIR/chain.json"
  gpushare queues --from "$BATS_TEST_TMPDIR/chain.json" -o json
  assert_json '[.queues[] | select(.name == "q9" or .name == "q4999") | .resources[0].limit]' '[null,4]'
}
