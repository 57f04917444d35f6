#!/usr/bin/env bats
# jobs, and why for a job, on saved objects: their tables and their sentences.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

@test "a pipe gets each job's kind, queue, pods, cards, model and reason" {
  gpushare jobs --demo -n vision
  assert_status 0
  assert_equal "$(tr -s ' ' <<<"$output" | grep -e NAME -e Job)" "NAMESPACE KIND NAME QUEUE POS PODS GPUS MODEL AGE WHY
vision Job distill train 1 0/2 4 - 80m needs 4 GPUs, 2 available
vision Job gen train - 1/1 2 H100 19h -
vision Job pretrain train 2 0/2 16 - 55m never: needs 16 GPUs, limit 8
vision Job sweep train - 0/1 1 - 2h suspended"
}

@test "CSV has the figures apart, and sorts" {
  gpushare jobs --demo -o csv --sort-by -pos
  assert_equal "$(head -3 <<<"$output" | cut -d, -f1-10)" "CONTEXT,NAMESPACE,KIND,NAME,STATE,QUEUE,POS,LOCAL-POS,PODS,TOTAL_PODS
demo,vision,Job,pretrain,waiting,train,2,,0,2
demo,vision,Job,distill,waiting,train,1,,0,2"
}

@test "the metrics count jobs by cause, and describe those that wait" {
  gpushare jobs --demo -o prometheus
  assert_has "$output" 'gpushare_jobs{context="demo",namespace="serving",state="running"} 6'
  assert_has "$output" 'gpushare_jobs{context="demo",namespace="vision",queue="train",state="waiting",verdict="never",cause="queue"} 1'
  assert_has "$output" 'gpushare_waiting_job_position{context="demo",namespace="vision",kind="Job",name="pretrain",queue="train"} 2'
  assert_lacks "$output" 'name="gen"'
  gpushare jobs --from "$CASES/jobs-kinds.yaml" -o prometheus
  promtool check metrics <<<"$output"
  assert_equal "$(grep -v '^#' <<<"$output" | sed 's/ [^ ]*$//' | sort | uniq -d)" ""
}

@test "why leads with what holds a job, and tells who has the quota" {
  gpushare why job/distill --demo
  assert_status 0
  assert_equal "${lines[0]}" "not-gpu (queue): vision/job/distill"
  assert_has "$output" "by vision/job/gen (2)"
  gpushare why job/gen --demo
  assert_equal "$output" "running: vision/job/gen
It is not waiting: its pod is on h100-1."
}

@test "why with no name covers the jobs that have no pods" {
  gpushare why --demo
  assert_has "$output" "never (queue): vision/job/pretrain"
  assert_has "$output" "3 jobs and 2 other pods wait."
  gpushare why --demo -o csv
  assert_equal "$(cut -d, -f3-5 <<<"$output")" "NAME,VERDICT,CAUSE
tune-q6vlp,never,too-large
train-0,not-now,fragmentation
job/distill,not-gpu,queue
job/pretrain,never,queue
job/sweep,not-gpu,suspended"
}

@test "a name that several jobs have is refused, unless -n tells" {
  gpushare why sts/lab --demo
  assert_error 2 "name one of nlp/statefulset/lab, speech/statefulset/lab, vision/statefulset/lab"
  gpushare why sts/lab --demo -n speech
  assert_equal "${lines[0]}" "running: speech/statefulset/lab"
  gpushare why job/done --from "$CASES/jobs-kinds.yaml"
  assert_error 1 "have not finished"
}

@test "a snapshot of format 1 does not know what its jobs want" {
  gpushare jobs --from "$ROOT/tests/snapshots/format-1.json" -o json
  assert_status 4
  assert_json '[.jobs[] | select(.kind == "Deployment") | .wantedPods] | unique' '[null]'
  assert_stderr_has "format 1 has no workloads or queues"
}

@test "a file of nodes and pods says that it has no workloads" {
  gpushare jobs --from "$CASES/views.yaml"
  assert_status 0
  assert_stderr_has "jobs are known only from their pods"
}

@test "a job's name and its refusal stay text" {
  jq -n '{apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "=a\u001b[2J\"", namespace: "ml"},
    spec: {template: {spec: {containers: [{resources: {limits: {"nvidia.com/gpu": 1}}}]}}},
    status: {conditions: [{type: "ReplicaFailure", status: "True", message: "no\u001b[2J"}]}}' >"$BATS_TEST_TMPDIR/odd.json"
  for form in "jobs" "jobs -o csv" "jobs -o prometheus" "why" "why -o csv"; do
    # shellcheck disable=SC2086 # several words
    gpushare $form --from "$CASES/jobs-refusals.yaml" --from "$BATS_TEST_TMPDIR/odd.json" -n ml
    assert_has "$output" "=a\\"
    assert_lacks "$output" $'\e'
  done
}

@test "a job whose queue is stopped or missing is not told to wait for its turn" {
  gpushare why --from "$CASES/queues-kueue-order.yaml" -o json
  assert_json '[.jobs[] | select(.reason | IN("no such queue", "queue is stopped")) | .remedy | test("will not help")] | unique' '[true]'
}

@test "a card that a job's pods share through one claim counts once" {
  gpushare jobs --demo -n serving -o json
  assert_json '.jobs[] | select(.name == "rank") | [.placedPods, .request]' '[2,"1"]'
}

@test "jobs that are too many to judge at once get the verdicts that their generator worked out" {
  local cluster=$BATS_TEST_TMPDIR/cluster.json truth
  truth=$(PYTHONPATH=$ROOT/tests/bench python3 -B -c 'import big_cluster, json, sys
with open(sys.argv[1], "w") as out: print(json.dumps(big_cluster.write_cluster(out, 60, 2500)))' "$cluster")
  gpushare jobs --from "$cluster" -o json
  assert_json '.jobs | length > 3000' true
  assert_equal "$(jq -cS '[.jobs[] | select(.verdict) | {(.name): .verdict}] | add' <<<"$output")" \
    "$(jq -cS 'map_values(if . then "fits" else "not-now" end)' <<<"$truth")"
}
