#!/usr/bin/env bats
# What is shown with no command, and the notes under any table.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  pane_stop
}

# Sets $output to the screen of 80 columns, without its last line.
on_terminal() { # ARGUMENTS
  pane_stop
  pane_run 80 "kubectl-inspect-gpushare $1"
  output=$(pane_text -J | sed '/^exit [0-9]*$/,$d; s/ *$//')
}

@test "a terminal gets the overview in 80 columns, with no notes" {
  on_terminal --demo
  (($(wc -L <<<"$output") <= 80))
  assert_equal "$(grep '^H100' <<<"$output" | xargs)" "H100 8 6 2 0 2 0 1 GPU 1"
  # Of 96 GiB and of 12 GiB: more than any card has, and 12 of a T4's 15.
  diff - <(tail -6 <<<"$output") <<'END'
In all:  16.03 of 30+ GPUs allocated (53%) on 10 nodes; 5 free
         kubectl inspect gpushare nodes --demo
Waiting: 2 pods for 1.8 GPUs (nlp/tune, vision/train); 2 jobs in queues
         kubectl inspect gpushare jobs --demo
Broken:  1 node with GPUs down, 1 failed card, 1 stuck pod
         kubectl inspect gpushare check --demo
END
}

@test "a pipe, a file, -o classic and a cluster of gpushare get the classic table" {
  gpushare --demo
  assert_has "${lines[0]}" "GPU0(Allocated/Total)"
  on_terminal "--demo -o classic"
  assert_has "$output" "Allocated/Total GPU Memory In Cluster"
  on_terminal "--demo --output-file saved"
  assert_equal "$(<saved)" "$(kubectl-inspect-gpushare --demo)"
  on_terminal "--from $CASES/classic/cluster.json"
  assert_has "$output" "Allocated/Total GPU Memory In Cluster"
  gpushare --from "$CASES/classic/cluster.json" -o overview
  assert_has "${lines[0]}" MODEL
  gpushare nodes --demo -o classic
  assert_error 2 "nodes is written as"
}

@test "a filter does not turn the overview into the classic table" {
  on_terminal "--demo --model t4"
  assert_has "$output" "In all:  2.93 of 6 GPUs"
  on_terminal "--demo t4-1"
  assert_has "$output" "ocr-0"
}

@test "free cards that are cut up say so, and a warning that has no line of its own is printed" {
  gpushare --from "$CASES/models-shares.yaml" -o overview --model tesla
  assert_has "$output" "; 1 free (1 partitioned)"
  gpushare --from "$CASES/models-shares.yaml" -o overview --model a100-sxm
  assert_has "$output" "In all:  0.24 GPUs allocated on 1 node"
  assert_has "$output" "1g.5gb=5"
  gpushare -o overview --from <(gpushare_node n1 32 2 && gpushare_pod lost n1 2 7)
  assert_has "$output" "Broken:  1 warning"
  assert_stderr_has "it names GPU 7"
}

@test "the line on what is broken counts each kind, and says so if there is none" {
  gpushare --from "$CASES/models-access.yaml" -o overview
  assert_has "$output" "Broken:  1 node not ready (not-ready), 1 node with GPUs down (down), 1 failing node (pressed), 1 failed card (failed)"
  assert_has "$output" "Waiting: no GPU pod;"
  assert_stderr_empty
  gpushare --from "$CASES/check-holders.yaml" -o overview
  assert_has "$output" " stuck pods ("
  gpushare --demo --model h100 -o overview
  assert_has "$output" "Broken:  nothing at first sight"
}

@test "without the pods, the overview calls nothing free" {
  gpushare -o overview --from <(gpushare_node n1 32 2)
  assert_equal "$(xargs <<<"${lines[1]}")" "- 2 - - - - - - 1 0"
  assert_has "$output" "In all:  2 GPUs on 1 node"$'\n'
  assert_has "$output" "Waiting: no GPU pod in sight"
  assert_stderr_has "the input holds no pods"
}

@test "a node's name or -d gives its cards and pods, also where they are whole" {
  on_terminal "--demo h100-1 t4-1"
  grep -qE '^h100-1 +Ready +whole .* 2 GPUs +8 GPUs' <<<"$output"
  grep -qE '^t4-1 +3 +Ready .* 6/15Gi' <<<"$output"
  grep -qE '^nlp +llm-0 .* h100-1 +4 GPUs' <<<"$output"
  gpushare --demo -d h100-1
  assert_has "$output" "llm-0"
  assert_has "$output" "gen-t8wmc"
  assert_lacks "$output$stderr" "slot"
}

@test "whole cards are counted in cards, unless a unit is asked for" {
  gpushare pods h100-1 -n nlp --demo --no-headers --unit GiB
  assert_has "$output" " 318.5Gi "
  gpushare gpus h100-1 --demo --usage
  grep -qE '^h100-1 +5 .* 1 GPU +0 GPUs ' <<<"$output"
  grep -qE '^h100-1 +6 .* 0 GPUs +1 GPU ' <<<"$output"
  gpushare groups --demo -o wide
  grep -qE '^h100 .* 6 GPUs ' <<<"$output"
  grep -qE '^t4 .* 34/60Gi ' <<<"$output"
  gpushare by namespace --demo --scheme whole
  assert_equal "$(xargs <<<"${lines[1]}")" "nlp 1 4 ■■■■■■■··· 66%"
}

@test "a node that is closed to new pods does not look free" {
  gpushare nodes --from "$CASES/models-access.yaml" --no-headers owned disrupted pressed marked
  diff - <(awk '{ print $1, $2, $6, $7 }' <<<"$output") <<'END'
disrupted Leaving (4 GPUs)
marked Ready 4 GPUs
owned Tainted (4 GPUs)
pressed Failing (4 GPUs)
END
  gpushare gpus owned --from "$CASES/models-access.yaml"
  assert_equal "$(grep -cE ' 0 GPUs +\(1 GPU\)' <<<"$output")" 4
  gpushare gpus l40s-1:3 --demo
  assert_has "$output" " (45Gi) "
  on_terminal "nodes owned --from $CASES/models-access.yaml -o wide"
  assert_has "$output" " team"
}

@test "a filter does not make a part look like the whole" {
  # 5.86 of 16.03 cards.
  gpushare by namespace --demo -n nlp
  assert_has "${lines[1]}" " 36%"
  gpushare --demo -n nlp -o overview
  assert_stderr_has "waiting and stuck pods are filtered"
  gpushare nodes --from "$CASES/models-shares.yaml" --model hami-b -o wide
  assert_has "$output" "HAMI-A,HAMI-B"
  # Card 0 is taken, and the node's other card is free.
  gpushare nodes dra-1:0 --demo
  grep -qE '^dra-1 .* 1 GPU +2 GPUs +1 GPU$' <<<"$output"
}

@test "notes and warnings take three lines, and --notes has the rest" {
  on_terminal "--demo -o classic"
  assert_equal "$(sed -n '/^note:\|^warning:/,$p' <<<"$output" | wc -l)" 3
  assert_has "$output" "add --notes to see them"
  on_terminal "--demo -o classic --notes"
  assert_has "$output" "GPU 3 is unhealthy"
  assert_has "$output" "2 pods waiting for a node"
  gpushare --demo
  assert_equal "$(grep -c '^note:' <<<"$stderr")" 3
  assert_stderr_has "GPU 3 is unhealthy"
}

@test "what could not be read is told, however many lines that takes" {
  for name in a b c d; do gpushare_node "$name" 32 2 '.status.allocatable["aliyun.com/gpu-mem"] = "0"'; done | as_list >nodes.json
  on_terminal "nodes --from nodes.json"
  assert_has "$output" "the input holds no pods"
  assert_has "$output" "warnings not shown"
  (($(sed -n '/^note:\|^warning:/,$p' <<<"$output" | wc -l) <= 3))
}

@test "two long names are never shortened to the same text" {
  local zone index
  for zone in a b; do
    for index in 1 2; do
      gpushare_node "gke-research-platform-prod-$zone-h100-reserved-pool-8f3a1c2d-x7k$index" 32 2
      gpushare_pod "llama-70b-instruct-finetune-$zone-long-context-128k-worker-$index" \
        "gke-research-platform-prod-$zone-h100-reserved-pool-8f3a1c2d-x7k$index" 4 0
    done
  done | as_list >long.json
  on_terminal "pods --from long.json --no-headers"
  (($(wc -L <<<"$output") <= 80))
  assert_equal "$(awk '{ print $2 }' <<<"$output" | sort -u | grep -c …)" 4
  assert_equal "$(awk '{ print $3 }' <<<"$output" | sort -u | grep -c …)" 4
}
