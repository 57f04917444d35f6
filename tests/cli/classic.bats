#!/usr/bin/env bats
# The classic summary and details: upstream's bytes, without its faults.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  CLASSIC=$CASES/classic/cluster.json
}

teardown() {
  pane_stop
}

# The exact bytes on stdout are those on stdin, where a $ marks the end of each line.
assert_prints() { # ARGUMENT...
  kubectl-inspect-gpushare "$@" </dev/null >"$BATS_TEST_TMPDIR/printed"
  sed 's/\$$//' | diff - "$BATS_TEST_TMPDIR/printed"
}

assert_row() { # CELLS, with one blank between them
  tr -s ' ' <<<"$output" | sed 's/ $//' | grep -qxF -- "$1" || fail "no row: $1" "in: $output"
}

# Upstream lists a node's pods in Go's map order.
sort_pod_rows() {
  awk '/^job-/ { print | "sort"; next } { close("sort"); print; fflush() }'
}

@test "the summary is upstream's, byte for byte" {
  kubectl-inspect-gpushare --from "$CLASSIC" | cmp - "$CASES/classic/summary.txt"
}

@test "the details are upstream's, but for the order of the pods" {
  diff <(kubectl-inspect-gpushare -d --from "$CLASSIC" | sort_pod_rows) <(sort_pod_rows <"$CASES/classic/details.txt")
}

@test "the summary has a pending column, empty for a node with no such pod" {
  assert_prints --from "$CASES/gpushare-three-paths.yaml" <<'END'
NAME  IPADDRESS  GPU0(Allocated/Total)  GPU1(Allocated/Total)  PENDING(Allocated)  GPU Memory(GiB)$
n1    10.0.0.1   7/15                   6/15                   2                   15/30$
n2    10.0.0.2   0/15                   0/0                                        0/15$
--------------------------------------------------$
Allocated/Total GPU Memory In Cluster:$
15/45 (33%)  $
END
}

@test "the details have one row for each pod, and keep upstream's trailing blanks" {
  assert_prints -d n1 --from "$CASES/gpushare-three-paths.yaml" <<'END'
$
NAME:       n1$
IPADDRESS:  10.0.0.1$
$
NAME         NAMESPACE  GPU0(Allocated)  GPU1(Allocated)  Pending(Allocated)  $
a            default    3                0                0                   $
c            default    0                0                2                   $
b            ml         4                6                0                   $
Allocated :  15 (50%)   $
Total :      30         $
--------------------------------------------------------$
$
$
Allocated/Total GPU Memory In Cluster:  15/30 (50%)  $
END
}

@test "a cluster with no GPUs gets upstream's empty table, and a sentence" {
  { gpushare_node plain 0 0 && gpushare_pod web plain 0 0; } >cluster.json
  assert_prints --from cluster.json <<'END'
NAME  IPADDRESS  GPU Memory()$
$
Allocated/Total GPU Memory In Cluster:$
0/0 (0%)  $
END
  gpushare --from cluster.json -o json
  assert_status 0
  assert_json '[.nodes, .complete]' '[[],true]'
  assert_stderr_has "no GPUs found"
}

@test "the order of the input changes nothing" {
  jq '.items |= reverse' "$CLASSIC" >reversed.json
  for flag in --output=table --output=json --details; do
    kubectl-inspect-gpushare $flag --from "$CLASSIC" >forward
    kubectl-inspect-gpushare $flag --from reversed.json >backward
    grep -q gpu-0 forward
    diff forward backward
  done
}

@test "a card of 140 GiB is not taken for MiB" {
  { gpushare_node n1 280 2 && gpushare_pod a n1 120 1; } >cluster.json
  gpushare --from cluster.json
  assert_has "${lines[0]}" "GPU Memory(GiB)"
  assert_row "n1 192.0.2.1 0/140 120/140 120/280"
  assert_stderr_empty
}

@test "nodes in GiB and in MiB are added up in one unit" {
  gpushare --from "$CASES/gpushare-mixed-units.json"
  assert_has "${lines[0]}" "GPU Memory(MiB)"
  assert_row "n1 192.0.2.1 0/143360 122880/143360 122880/286720"
  assert_row "126880/318720 (39%)"
  assert_stderr_has "different units"
}

@test "--unit converts, and never rounds up" {
  { gpushare_node n1 11178 1 && gpushare_pod a n1 2047 0; } >cluster.json
  gpushare --from cluster.json --unit GiB --no-headers
  assert_equal "$output" "n1  192.0.2.1  1.9/10.9  1.9/10.9"
}

@test "a failed card does not shrink the others" {
  gpushare --from "$CASES/gpushare-failed-card.json"
  assert_row "n1 192.0.2.1 14/15 0/15 0/15 0/15 14/60"
  assert_stderr_has "1 of its 4 GPUs is unhealthy"
}

@test "a node does not vanish when nothing is allocatable" {
  gpushare --from "$CASES/gpushare-unhealthy.yaml" all-withdrawn
  assert_row "all-withdrawn unknown 0/15 0/15 0/30"
  assert_stderr_has "GPUs are not up (all-withdrawn)"
}

@test "an index that the node lacks is pending in both views, and makes no phantom card" {
  { gpushare_node big 60 4 && gpushare_node small 15 1 && gpushare_pod a small 3 2 && gpushare_pod b small 4 9; } >cluster.json
  gpushare --from cluster.json
  assert_row "small 192.0.2.1 0/15 0/0 0/0 0/0 7 7/15"
  assert_row "7/75 (9%)"
  assert_stderr_has "pod ml/a: it names GPU 2, which the node lacks"
  gpushare --from cluster.json -d
  assert_row "a ml 0 3"
  assert_row "b ml 0 4"
  assert_row "Allocated/Total GPU Memory In Cluster: 7/75 (9%)"
}

@test "a node without gpu-count shows what is known of its cards" {
  gpushare --from "$CASES/gpushare-no-count.yaml" bare
  assert_has "${lines[0]}" "GPU Memory(GiB)"
  assert_row "bare unknown 2/- -/- 3/- 5/60"
  assert_stderr_has "gpu-count is missing"
}

@test "a card above its size is explained by its terminating pod" {
  gpushare --from "$CASES/gpushare-pod-states.yaml"
  assert_row "n1 unknown 18/15 3/15 21/30"
  assert_stderr_has "10 GiB of it to terminating pods"
  assert_stderr_has "1 pod terminating, and still counted (default/t)"
}

@test "listed cards, compute shares and waiting pods are told on stderr" {
  gpushare --from "$CASES/gpushare-unhealthy.yaml" listed
  assert_stderr_has "warning: node listed: GPU 3 is unhealthy"
  gpushare --from "$CASES/gpushare-ack.yaml" ack
  assert_row "ack unknown 4/22 6/22 10/44"
  assert_stderr_has "note: 1 node with compute shares too (ack)"
  gpushare --from "$CLASSIC"
  assert_stderr_has "note: 3 pods waiting for a node (ml/big-24, ml/big-40, ml/many-cpus)"
}

@test "cordoned and unready nodes keep their rows, with a note" {
  {
    gpushare_node closed 15 1 '.spec.unschedulable = true'
    gpushare_node lost 15 1 '.status.conditions[0].status = "Unknown"'
    gpushare_pod a lost 3 0
  } >cluster.json
  gpushare --from cluster.json
  assert_row "closed 192.0.2.1 0/15 0/15"
  assert_row "lost 192.0.2.1 3/15 3/15"
  assert_stderr_has "1 node cordoned (closed)"
  assert_stderr_has "1 node not ready (lost)"
}

@test "percentages lose no point to floating point" {
  for figures in "29 100 29" "57 100 57" "58 100 58" "29 50 58"; do
    read -r held total percent <<<"$figures"
    { gpushare_node n1 "$total" 1 && gpushare_pod a n1 "$held" 0; } >cluster.json
    gpushare --from cluster.json
    assert_row "$held/$total ($percent%)"
    gpushare --from cluster.json -d
    assert_row "Allocated : $held ($percent%)"
  done
}

@test "named nodes are sorted, shown once, and totalled alone" {
  gpushare --from "$CLASSIC" gpu-2 gpu-0 gpu-2
  assert_equal "$(grep -o '^gpu-.' <<<"$output" | xargs)" "gpu-0 gpu-2"
  assert_row "57/69 (82%)"
  assert_stderr_empty
}

@test "an unknown node is an error that names it" {
  gpushare --from "$CLASSIC" gpu-0 gpu-9
  assert_error 1 'node "gpu-9" not found'
}

@test "a named node without GPUs is said to have none" {
  gpushare --from "$CLASSIC" --from <(gpushare_node plain 0 0) plain
  assert_status 0
  assert_stderr_has "node plain has no GPUs"
}

@test "a malformed capacity is not taken for GPUs that are down" {
  gpushare --from <(gpushare_node n1 plenty 1)
  assert_row "n1 192.0.2.1 -/- -/-"
  assert_lacks "$stderr" "not up"
}

@test "an allocation of absurd length is unreadable, and the index stands in" {
  gpushare -o json --from <(gpushare_node n1 30 2 && gpushare_pod a n1 3 1 '
    .metadata.annotations["scheduler.framework.gpushare.allocation"] =
      ([{key: (range(20000) | tostring), value: {"0": 1}}] | from_entries | tojson)')
  assert_json '[.nodes[0].gpus[].allocatedMiB]' '[0,3072]'
  assert_stderr_has "allocation is unreadable"
}

@test "a flood of warnings is cut on stderr, and whole in JSON" {
  { gpushare_node n1 60 1 && gpushare_pod a n1 1 x | jq '.metadata.name += (range(30) | tostring)'; } >cluster.json
  gpushare --from cluster.json -o json
  assert_json '.warnings | length' 30
  assert_equal "$(grep -c unreadable <<<"$stderr")" 10
  assert_stderr_has "and 20 more"
}

@test "control characters in names are escaped, and the columns stay aligned" {
  node=$'n\e[2J\u202e'
  { gpushare_node "$node" 15 1 && gpushare_pod $'a\nb\t%s' "$node" 3 7 && gpushare_pod 学习 "$node" 2 0; } >cluster.json
  gpushare --from cluster.json -d
  assert_row 'NAME: n\x1b[2J\u202e'
  assert_has "$output" $'\na\\x0ab\\x09%s  ml         0 '
  assert_has "$output" $'\n学习          ml         2 '
  assert_stderr_has 'node n\x1b[2J\u202e: pod ml/a\x0ab\x09%s: '

  gpushare --from cluster.json -o json
  assert_lacks "$output$stderr" $'\e'
  assert_equal "$(jq -r '.nodes[0].name' <<<"$output")" "$node"

  LC_ALL=C gpushare --from cluster.json -d
  assert_row '\u5b66\u4e60 ml 2 0'
}

@test "a full disk is an error" {
  [[ -w /dev/full ]] || skip "needs /dev/full"
  run --separate-stderr sh -c 'kubectl-inspect-gpushare --demo >/dev/full'
  assert_error 1 "writing the output"
}

@test "a pipe gets colour only on request" {
  gpushare --from "$CLASSIC" --color always
  assert_has "$output" $'\e[33m38/39\e[0m'
  assert_equal "$(sed -E $'s/\e\\[[0-9;]*m//g' <<<"$output")" "$(<"$CASES/classic/summary.txt")"
}

@test "a wide terminal gets the same table, coloured by load" {
  pane_run 140 "kubectl-inspect-gpushare --from '$CLASSIC' 2>/dev/null"
  assert_equal "$(pane_text | head -n 8)" "$(sed 's/ *$//' "$CASES/classic/summary.txt")"
  assert_has "$(pane_text -e)" $'\e[32m7/15'
  assert_has "$(pane_text -e)" $'\e[33m38/39'
}

@test "a narrow terminal gets short headers, so that no row wraps" {
  pane_run 60 "kubectl-inspect-gpushare --from '$CLASSIC' 2>/dev/null"
  diff <(pane_text | head -n 7) - <<'END'
NAME   IPADDRESS   GPU0   GPU1   GPU2  GPU3  GiB
gpu-0  192.0.2.10  7/15   12/15  0/0   0/0   19/30
gpu-1  192.0.2.11  22/23  18/23  0/23  0/23  40/92
gpu-2  192.0.2.12  38/39  0/0    0/0   0/0   38/39
gpu-3  192.0.2.13  10/15  13/15  0/0   0/0   23/30
------------------------------------------------------------
Allocated/Total GPU Memory In Cluster:
END
}

@test "a narrower one gets no addresses" {
  pane_run 40 "kubectl-inspect-gpushare --from '$CLASSIC' 2>/dev/null"
  diff <(pane_text | head -n 2) - <<'END'
NAME   GPU0   GPU1   GPU2  GPU3  GiB
gpu-0  7/15   12/15  0/0   0/0   19/30
END
}

@test "NO_COLOR, a dumb terminal and --color never each turn colour off" {
  command="kubectl-inspect-gpushare --from '$CLASSIC'"
  pane_run 140 "NO_COLOR=1 $command; TERM=dumb $command; $command --color never"
  assert_equal "$(pane_text | grep -c '^120/191')" 3
  assert_lacks "$(pane_text -e)" $'\e'
}

@test "a note says when the columns are not the cards' indices" {
  gpushare --from "$CASES/hami-no-nodes.yaml"
  assert_stderr_has "3 nodes whose cards stand in no known order (n1, n2, n4)"
}
