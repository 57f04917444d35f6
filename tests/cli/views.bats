#!/usr/bin/env bats
# The nodes, gpus, pods and by tables, in a pipe and on a terminal.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  # A snapshot's header fixes the time, and so the ages.
  printf 'kind: Snapshot\nformatVersion: 1\ncapturedAt: 2026-01-05T12:00:00Z\nwhole: true\n---\n' |
    cat - "$CASES/views.yaml" >views.yaml
}

teardown() {
  pane_stop
}

assert_prints() { # ARGUMENT..., with the expected stdout on stdin
  diff - <(kubectl-inspect-gpushare --from views.yaml "$@" </dev/null)
}

first_column() {
  kubectl-inspect-gpushare --from views.yaml --no-headers "$@" | awk '{ print $1 }' | xargs
}

# 16 cards of 80 GiB: card 1 is half full, 2 is full, 3 overfull and 4 unhealthy.
write_big_node() { # NAME
  {
    gpushare_node "$1" 1280 16
    gpushare_pod half "$1" 40 1
    gpushare_pod full "$1" 80 2
    gpushare_pod over "$1" 90 3
    jq -n --arg name "unhealthy-gpu-$1" '{kind: "ConfigMap", metadata: {$name, namespace: "kube-system"}, data: {gpus: "4"}}'
  } | as_list >big.json
}

@test "nodes has a mark for each card, or a bar of slots" {
  assert_prints nodes <<'END'
NODE    STATUS    SCHEME        CARDS         FREE  TOTAL  LARGEST
hami    Ready     hami          ▄▂            18Gi   30Gi     11Gi
share   Ready     gpushare      ▅·            21Gi   30Gi     15Gi
sliced  Cordoned  time-slicing  ■■■■···· 2/4     -   23Gi        -
END
}

@test "gpus shows what is unknown as a dash" {
  assert_prints gpus <<'END'
NODE    GPU  STATUS    MEMORY      ALLOCATED  FREE   CORES  PODS
hami      0  Ready     ■■■■■·····     8/15Gi   7Gi  30/100     2
hami      1  Ready     ■■■·······     4/15Gi  11Gi  30/100     1
share     0  Ready     ■■■■■■····     9/15Gi   6Gi       -     2
share     1  Ready     ··········     0/15Gi  15Gi       -     0
sliced    0  Cordoned  -              -/23Gi     -       -     -
END
}

@test "pods has a row for each card held, and for each waiting pod" {
  assert_prints pods <<'END'
NAMESPACE  NAME         CONTAINER  CARD     SHARE    STATE    WORKLOAD   AGE
ml         bare-1a2b-z  main       hami:0   4Gi      Running  bare-1a2b    -
ml         lab          main       sliced   2 slots  Running  -            -
ml         train-x      main       share:0  3Gi      Running  train       3h
web        api-5d8f-1   api        share:0  6Gi      Running  api         4d
web        api-5d8f-2   api        hami:0   4Gi 30%  Running  api        30m
web        api-5d8f-2   api        hami:1   4Gi 30%  Running  api        30m
web        late         -          -        16Gi     Waiting  -          45s
END
}

# ml has 4 and 3 of 15 GiB, and 2 of 4 slots; web has 6, 4 and 4 of 15 GiB.
@test "by puts the most cards first" {
  assert_prints by namespace --unit MiB <<'END'
NAME  PODS  ALLOCATED  GPUS  SHARE       OF-ALL-ALLOCATED
ml       3    7168Mi+  0.97  ■■■■■·····               50%
web      2    14336Mi  0.93  ■■■■■·····               49%
END
}

@test "wide adds the model and the UUID" {
  gpushare gpus -o wide --from views.yaml --uuid GPU-b
  assert_has "${lines[1]}" "Tesla-T4  GPU-b"
  assert_equal "${#lines[@]}" 2
}

@test "rows sort by value, unknown ones last in either direction" {
  assert_equal "$(first_column nodes --sort-by free)" "hami share sliced"
  assert_equal "$(first_column nodes --sort-by -FREE)" "share hami sliced"
  assert_equal "$(first_column nodes --sort-by -name)" "sliced share hami"
  assert_equal "$(first_column gpus --sort-by -allocated)" "share hami hami share sliced"
  assert_equal "$(first_column --sort-by allocated)" "share hami"
}

@test "a wrong column, selector, scheme or dimension is wrong usage" {
  gpushare nodes --demo --sort-by size
  assert_error 2 'no column "size"' LARGEST
  gpushare nodes --demo -l 'a in b'
  assert_error 2 '"a in b" is not a label selector'
  gpushare nodes --demo --scheme vgpu
  assert_error 2 'no scheme "vgpu"' time-slicing
  gpushare by team --demo
  assert_error 2 label:KEY "write: by label:team"
  gpushare by --demo
  assert_error 2 "by takes namespace, workload" label:KEY
  gpushare pods vision/train-0 --demo
  assert_error 1 "not found" "the command 'why' takes a pod"
}

@test "a filter that leaves no node says so" {
  gpushare nodes --from views.yaml -l zone=south
  assert_status 0
  assert_stderr_has "no GPU node has the label zone=south"
}

@test "the classic table tells of nodes that it has no row for, or gives way to nodes" {
  gpushare --from views.yaml
  assert_has "${lines[0]}" "GPU Memory(MiB)"
  assert_stderr_has "(sliced); see: kubectl inspect gpushare nodes --from "
  gpushare --from views.yaml --from <(gpushare_node closed 16 1 '.spec.unschedulable = true')
  assert_stderr_has "(sliced); 1 node cordoned (closed); see: kubectl inspect gpushare nodes --from "
  gpushare --from views.yaml sliced
  assert_has "${lines[1]}" "time-slicing"
}

@test "a pod filter leaves the classic table's figures alone" {
  { gpushare_node n1 30 2 && gpushare_pod lost n1 2 -1; } | as_list >pending.json
  assert_equal "$(kubectl-inspect-gpushare --from pending.json -n web)" "$(kubectl-inspect-gpushare --from pending.json)"
}

@test "a card whose pods are out of sight does not look idle" {
  gpushare_node n1 32 2 >nodes.json
  gpushare nodes --from nodes.json --no-headers
  assert_equal "$(xargs <<<"$output")" "n1 Ready gpushare ?? - 32Gi -"
  gpushare gpus --from nodes.json
  assert_lacks "$output" "·"
  pane_run 80 "kubectl-inspect-gpushare nodes --from nodes.json 2>/dev/null"
  pane_shows '^2 GPUs on 1 node$'
}

@test "a card that is known only from its pods has no index, and still a series of its own" {
  gpushare pods n1 --from "$CASES/hami-no-nodes.yaml" --no-headers
  assert_equal "$(awk '{ print $4 }' <<<"$output" | xargs)" "n1 n1 n1"
  gpushare pods n1 --from "$CASES/hami-no-nodes.yaml" -o prometheus
  assert_has "$output" 'pod="a",node="n1",gpu="GPU-b"} 3145728000'
}

@test "asked for one card, it tells of the pods that may be on it" {
  gpushare pods h100-1:0 --demo
  assert_stderr_has "h100-1 has pods whose card is not known"
  gpushare pods a100-1:0 --demo
  assert_lacks "$stderr" "not known"

  gpushare pods n1:0 --from "$CASES/hami-no-nodes.yaml" --no-headers
  assert_equal "$output" ""
  assert_stderr_has "n1 has pods whose card is not known"
  gpushare pods --uuid GPU-a --from "$CASES/hami-no-nodes.yaml" --no-headers
  assert_equal "$(awk '{ print $2 }' <<<"$output")" a
}

@test "the waiting pods have a gauge only if all pods were looked at" {
  gpushare --demo -o prometheus
  assert_has "$output" $'\ngpushare_waiting_pods 2\n'
  gpushare --demo -o prometheus t4-1
  assert_lacks "$output" waiting_pods
  gpushare -o prometheus --from <(gpushare_node n1 32 2)
  assert_lacks "$output" waiting_pods
}

@test "16 cards fit 80 columns, in ASCII too" {
  write_big_node gpu-node-12
  gpushare nodes --from big.json
  assert_has "$output" "·▄█!x···········"
  (($(wc -L <<<"$output") <= 80))
  LC_ALL=C gpushare nodes --from big.json
  assert_has "$output" ".4#!x..........."
}

@test "the demo's views fit 80 columns, and are pure ASCII outside UTF-8" {
  for view in nodes gpus pods "by workload"; do
    # shellcheck disable=SC2086 # the view may be two words
    LC_ALL=C gpushare $view --demo
    (($(wc -L <<<"$output") <= 80))
    assert_equal "$(LC_ALL=C tr -d ' -~\n' <<<"$output")" ""
  done
}

@test "a pipe gets long names whole; a terminal gets both their ends" {
  local name=ip-10-0-123-456.eu-central-1.compute.internal
  write_big_node "$name"
  gpushare nodes --from big.json
  assert_has "$output" "$name"
  pane_run 80 "kubectl-inspect-gpushare nodes --from big.json 2>/dev/null"
  pane_shows '^ip-10-0.*….*ternal +Degraded +·▄█!x·{11} +1070Gi +80Gi$'
  pane_shows '^2.63 of 16 GPUs allocated \(16%\) on 1 node; 12 free$'
}

@test "a wide terminal gets more columns" {
  pane_run 120 "kubectl-inspect-gpushare nodes --from views.yaml"
  pane_shows '^NODE .* GPUS .* ALLOCATED .* MODEL$'
}

@test "full, overfull and unhealthy cards have colour, unless NO_COLOR is set" {
  write_big_node n1
  gpushare nodes --from big.json --color always
  assert_has "$output" $'\e[32m▄\e[0m\e[33m█\e[0m\e[1;31m!x\e[0m'
  pane_run 80 "NO_COLOR=1 kubectl-inspect-gpushare nodes --from big.json"
  assert_lacks "$(pane_text -e)" $'\e['
}

@test "wide characters keep the columns in line, and control codes stay text" {
  { gpushare_node n1 30 2 && gpushare_pod 訓練-0 n1 2 0 && gpushare_pod $'a\e[2Jb' n1 2 1; } | as_list >odd.json
  gpushare pods --from odd.json --no-headers
  assert_equal "${lines[0]}" 'ml  a\x1b[2Jb  main  n1:1  2Gi  Running  -  -'
  assert_equal "${lines[1]}" 'ml  訓練-0     main  n1:0  2Gi  Running  -  -'
}
