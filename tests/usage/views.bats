#!/usr/bin/env bats
# How usage is shown, and how its flags are checked.
# shellcheck disable=SC2154 # bats' run sets stderr
load usage

setup() {
  SAVED=(--from "$CLUSTER" --metrics "$HERE/monitor.txt")
}

@test "idle shows a table, the total, and what it rests on" {
  gpushare idle "${SAVED[@]}"
  assert_status 0
  assert_equal "$(tr -s ' ' <<<"$output")" "NAMESPACE NAME GPUS MEAN-UTIL IDLE-FOR RECLAIM RECLAIM-MEM
ml notebook 0.53 - 2h 0.5 7.5Gi"
  assert_stderr_has "Reclaimable: 0.5 GPUs (7.5 GiB) from 1 oversized share"
  assert_stderr_has "single sample"
  assert_stderr_has "not measured: 1 pod"
  assert_lacks "$stderr" "over the share"
}

@test "on a page the total stands under the table, and in no note" {
  gpushare idle -o markdown "${SAVED[@]}"
  assert_equal "$(grep -c "Reclaimable: 0.5 GPUs" <<<"$output")" 1
  assert_has "${output%%Notes*}" "Reclaimable: "
}

@test "idle's CSV begins with the released columns" {
  gpushare idle -o csv "${SAVED[@]}"
  assert_has "${lines[0]}" "CONTEXT,NAMESPACE,NAME,NODE,ALLOCATED_MIB,USED_MIB,UNUSED_MIB,UTIL,IDLE_SECONDS,SOURCE,"
}

@test "--for needs a source that can tell" {
  gpushare idle --for 2h -o json "${SAVED[@]}"
  assert_json '[.pods[].name]' '["notebook"]'
  gpushare idle --for 3h -o json "${SAVED[@]}"
  assert_json '[.pods, .complete]' '[[],true]'
  gpushare idle --for 1h --from "$CLUSTER" --metrics "$HERE/dcgm.txt"
  assert_error 1 "cannot tell for how long" Prometheus
}

@test "a view has usage only when a source is given, and still fits 80 columns" {
  local view format
  for view in nodes gpus pods; do
    for format in table wide csv prometheus; do
      gpushare $view --demo -o $format
      assert_lacks "${output,,}" util
      gpushare $view --demo --usage -o $format
      assert_has "${output,,}" util
    done
    gpushare $view --demo --usage
    (($(wc -L <<<"$output") <= 80))
  done
  gpushare idle --demo
  assert_status 0
  (($(wc -L <<<"$output") <= 80))
}

@test "a card's meter shows used within allocated, and beyond it" {
  gpushare gpus n1 "${SAVED[@]}"
  assert_has "$output" "■□□□□·····"
  gpushare gpus t4-1 --demo --usage
  assert_has "$output" "■■■++++···"
}

@test "pods on one claim do not each give back what the other uses" {
  gpushare idle dra-1 --from <(kubectl-inspect-gpushare snapshot --demo) -o json --metrics - <<'TEXT'
DCGM_FI_DEV_FB_USED{gpu="0",Hostname="dra-1"} 20000
DCGM_FI_DEV_FB_USED{gpu="0",Hostname="dra-1",namespace="serving",pod="rank-0"} 2000
DCGM_FI_DEV_FB_USED{gpu="0",Hostname="dra-1",namespace="serving",pod="rank-1"} 18000
TEXT
  assert_json '[.unusedMiB, (.pods[] | [.usedMiB, .unusedMiB])]' '[null,[2000,null],[18000,null]]'
}

@test "usage is served as metrics" {
  gpushare pods -o prometheus "${SAVED[@]}"
  assert_has "$output" 'gpushare_pod_memory_used_bytes{namespace="ml",pod="notebook",node="n1",gpu="0"} 536870912'
  ! command -v promtool >/dev/null || promtool check metrics <<<"$output"
}

@test "wrong flags are told before anything is read" {
  gpushare idle
  assert_error 2 "needs a source" "--usage" "--prometheus" "--metrics"
  gpushare idle --from "$CLUSTER"
  assert_error 2 "needs a source"
  gpushare nodes --from "$CLUSTER" --usage
  assert_error 2 "--usage needs a cluster"
  gpushare nodes --demo --usage --metrics "$HERE/dcgm.txt"
  assert_error 2 "one of"
  gpushare idle --demo --since 1h
  assert_error 2 "--since needs --prometheus"
  gpushare idle --demo --prometheus "$BATS_TEST_TMPDIR"
  assert_error 2 "http://"
}

@test "a file that is missing, or has no samples, is an error" {
  gpushare nodes --demo --metrics "$BATS_TEST_TMPDIR/none"
  assert_error 1 "$BATS_TEST_TMPDIR/none"
  gpushare nodes --demo --metrics - <<<'up 1'
  assert_error 1 "stdin: it has no GPU metrics"
  gpushare nodes --demo --metrics - <<<'<html>'
  assert_error 1 "is not a sample"
}

@test "metrics files may be packed, joined with a BOM each, or named by a wildcard" {
  cd "$BATS_TEST_TMPDIR"
  sed '1s/^/\xef\xbb\xbf/; 3s/^/\xef\xbb\xbf/' "$HERE/monitor.txt" | gzip >b.txt.gz
  cp "$HERE/dcgm.txt" a.txt
  gpushare idle --from "$CLUSTER" --metrics ./*.txt* -o wide
  assert_status 0
  assert_has "$output" vgpu-monitor
  assert_has "$output" dcgm-exporter
}

@test "a metrics file may have a BOM and CRLF, in UTF-8 or UTF-16" {
  local encoding
  for encoding in UTF-8 UTF-16LE UTF-16BE; do
    gpushare idle --from "$CLUSTER" --metrics - < <(
      { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$HERE/monitor.txt"; } | iconv -f UTF-8 -t $encoding
    )
    assert_status 0
    assert_stderr_has "(7.5 GiB) from"
  done
}

# Puts one of a case's files of metrics in $METRICS.
take_metrics() { # CASE FILE
  METRICS=$BATS_TEST_TMPDIR/$2
  yaml_to_json <"$CASES/$1" | jq -r --arg name "$2" '.files[$name]' >"$METRICS"
}

@test "a card that only an exporter could tell is said to need --usage" {
  gpushare pods --uuid GPU-w0 --from "$CASES/usage-holders.yaml"
  assert_stderr_has "UUIDs are unknown on mixed, mps, single"
  assert_stderr_has "--usage would"
  for card in whole:0 single:0; do
    gpushare pods "$card" --from "$CASES/usage-holders.yaml"
    assert_stderr_has "may be this one; --usage would"
  done
  gpushare pods kai:0 --from "$CASES/usage-numbering.yaml"
  assert_stderr_has "may not be those of nvidia-smi; --usage would"

  take_metrics usage-holders.yaml whole.txt
  gpushare pods whole:0 --from "$CASES/usage-holders.yaml" --metrics "$METRICS"
  assert_stderr_empty
  gpushare pods whole:3 --from "$CASES/usage-holders.yaml" --metrics "$METRICS"
  assert_stderr_has "may be this one; the command 'pods' lists them"
}

@test "the classic table and placement are the same with metrics as without" {
  local pair command saved=$BATS_TEST_TMPDIR/saved.json
  for pair in "usage-numbering.yaml kai.txt" "check-xids.yaml whole.txt" "check-xids.yaml shared.txt"; do
    take_metrics "${pair% *}" "${pair#* }"
    kubectl-inspect-gpushare snapshot --from "$CASES/${pair% *}" --metrics "$METRICS" >"$saved"
    for command in -d "fit --memory 4Gi -o csv" "fit --gpus 1 -o csv"; do
      # shellcheck disable=SC2086 # the command has several words
      gpushare $command --from "$CASES/${pair% *}"
      [[ $output ]]
      # shellcheck disable=SC2086
      assert_equal "$(kubectl-inspect-gpushare $command --from "$saved" 2>/dev/null)" "$output"
    done
  done
}

@test "series keep their labels when the exporter names cards" {
  take_metrics usage-holders.yaml whole.txt
  gpushare nodes whole -o prometheus --from "$CASES/usage-holders.yaml" --metrics "$METRICS"
  assert_has "$output" 'gpushare_pod_memory_used_bytes{namespace="ml",pod="two",node="whole"} 4194304000'
  assert_lacks "$output" uuid=
}
