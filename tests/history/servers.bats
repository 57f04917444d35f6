#!/usr/bin/env bats
# history gives the same figures however the series were scraped and kept.
# shellcheck disable=SC2154 # bats sets stderr
load history

teardown() {
  stop_servers
}

setup() {
  need_prometheus
}

# A refusal lengthens the step midway, at a place that goes by the time of day. Series that begin and end on
# the long steps have the same hours wherever that is.
start_on_steps() { # NAME FILL_ARGUMENT...
  start_prometheus "$1" --now $((EPOCHSECONDS / 300 * 300)) "${@:2}"
}

assert_right_figures() { # SERVER ARGUMENT...
  past "$@" --since 1d -o json
  assert_status 0
  assert_json "$HOURS" "$RIGHT_HOURS"
  assert_json .coveredSeconds 36000
}

@test "labels that Prometheus has renamed, every 15 seconds" {
  "$HERE/expand.py" --exported <"$HERE/series.txt" | start_prometheus renamed --every 15s
  assert_right_figures renamed
  assert_near "$(row used .idleGpuHours)" 8
}

# There Prometheus 2 sees a sample at the start of a range, and Prometheus 3 does not.
@test "a sample every 5 minutes, right on the steps" {
  "$HERE/expand.py" <"$HERE/series.txt" | start_on_steps aligned --every 5m
  assert_right_figures aligned
  assert_equal "$(row used '[.idleGpuHours, .unmeasuredGpuHours]')" '[8,4]'
}

@test "a server that refuses a day is asked for less, and then its refusal is passed on" {
  echo 'asks a/p whole nvidia_com_gpu 1 -30h -2h' | "$HERE/expand.py" >"$BATS_TEST_TMPDIR/series"
  start_on_steps small -- --query.max-samples=10000 <"$BATS_TEST_TMPDIR/series"
  past small --since 2d -o json -v 6
  assert_json "$HOURS" '{"a":28}'
  (($(grep -c 'for sum_over_time.*Pending' <<<"$stderr") > 6)) || fail "it was asked for whole days"
  start_on_steps smaller -- --query.max-samples=1800 <"$BATS_TEST_TMPDIR/series"
  past smaller --since 2d -o json
  assert_json "$HOURS" '{"a":28}'
  assert_json .stepSeconds 300
  start_prometheus tiny -- --query.max-samples=100 <"$BATS_TEST_TMPDIR/series"
  past tiny --since 2d
  assert_error 1 "too many samples"
}

@test "hours are still counted if the server refuses to tell use" {
  {
    echo 'asks a/p whole nvidia_com_gpu 1 -9h -1h'
    printf 'DCGM_FI_DEV_GPU_UTIL{UUID="GPU-%s",namespace="a",pod="p"} 0 -9h -1h\n' {1..150}
  } | "$HERE/expand.py" | start_on_steps busy --every 5m -- --query.max-samples=10000
  past busy --since 1d -o json
  assert_status 4
  assert_json "$HOURS" '{"a":8}'
  assert_stderr_has "use is missing for some or all hours"
}

@test "another cluster's series are not ours" {
  {
    echo 'asks a/p whole nvidia_com_gpu 1 -5h -1h' | "$HERE/expand.py" 'cluster="prod.eu"' 'zone="x"'
    printf '%s\n' 'asks a/p far nvidia_com_gpu 8 -9h -1h' 'phase a/p Running -9h -3h' 'phase a/p Failed -3h -1h' |
      "$HERE/expand.py" 'cluster="prod-eu"' 'zone="x"'
    echo 'asks a/p whole nvidia_com_gpu 2 -5h -1h' | "$HERE/expand.py" 'cluster="twin"' 'zone="y"'
  } | start_prometheus shared
  past shared --since 1d --prometheus-selector zone=x -o json
  assert_json '[.rows[] | .gpuHours, .unconvertedPodHours] + [.coveredSeconds]' '[4,0,14400]'
  past shared --since 1d
  assert_error 1 "several clusters" "cluster is prod-eu, prod.eu, twin" "--prometheus-selector cluster=NAME"
  past shared --since 1d --prometheus-selector cluster=twin -o json
  assert_json "$HOURS" '{"a":8}'
}

@test "nor are they if ours have no such label, or if none has one" {
  {
    "$HERE/expand.py" <<'SERIES'
asks a/p whole nvidia_com_gpu 1 -5h -1h
asks a/p far nvidia_com_gpu 8 -5h -1h
DCGM_FI_DEV_GPU_UTIL{UUID="GPU-1",Hostname="whole.example.com",namespace="a",pod="p"} 0 -5h -1h
DCGM_FI_DEV_GPU_UTIL{UUID="GPU-2",Hostname="far",namespace="a",pod="p"} 90 -5h -1h
SERIES
    echo 'asks b/p beyond nvidia_com_gpu 8 -9h -1h' | "$HERE/expand.py" 'cluster="other"'
  } | start_prometheus unlabelled
  past unlabelled --since 1d -o json
  assert_json '[.rows[] | .name, .gpuHours, .idleGpuHours, .meanUtilizationPercent, .unconvertedPodHours]' '["a",4,4,0,0]'
}

@test "a month begins and ends at midnight in UTC, and the running one ends now" {
  local this last
  this=$(date -u -d "$(date -u +%Y-%m-01)" +%s)
  last=$(date -u -d "$(date -u +%Y-%m-01) - 1 month" +%s)
  "$HERE/expand.py" --no-phases <<SERIES | start_prometheus month
asks first/p whole nvidia_com_gpu 1 $((last - 7200)) $((last + 3600))
phase first/p Running $((last - 7200)) $((last + 3600))
asks last/p whole nvidia_com_gpu 1 $((this - 10800)) $((this + 60))
SERIES
  TZ=Asia/Tokyo past month --month "$(date -u -d "@$last" +%Y-%m)" -o json
  assert_json "$HOURS" '{"first":1,"last":3}'
  assert_json '[(.from, .to | fromdate), .coveredSeconds]' "[$last,$this,14400]"
  assert_stderr_has "pods without kube_pod_status_phase"
  past month --month "$(date -u +%Y-%m)" -o json
  assert_json "[($HOURS), (.to | fromdate <= now)]" '[{"last":0.017},true]'
  past month --month 2020-02
  assert_error 1 "no series of kube-state-metrics or HAMi from 2020-02-01 00:00 to 2020-03-01 00:00 UTC"
}

# A month is asked for by days in UTC. The second day has only the last 17 samples of a series, or none.
@test "a series that ends as a day begins is not carried on" {
  local end
  end=$(date -u -d '2025-03-01 23:57' +%s)
  "$HERE/expand.py" <<SERIES | start_prometheus midnight
asks a/p whole nvidia_com_gpu 1 $((end - 7200)) $end
vGPUMemoryAllocated{podnamespace="b",podname="p",nodename="a100-1",deviceuuid="GPU-x"} 1 $((end - 7200)) $((end - 3600))
GPUDeviceMemoryLimit{nodeid="a100-1",deviceuuid="GPU-x"} 1 $((end - 7200)) $end
SERIES
  past midnight --month 2025-03 -o json
  assert_json "[($HOURS).a, .coveredSeconds]" '[2,7200]'
}

@test "what is missing is told: kube-state-metrics, DRA's claims and KAI's fractions" {
  "$HERE/expand.py" <<'SERIES' | start_prometheus few
vGPUMemoryAllocated{podnamespace="a",podname="p",nodename="a100-1",deviceuuid="GPU-x"} 21474836480 -5h -1h
asks kai-resource-reservation/p h100-1 nvidia_com_gpu 1 -2h -1h
SERIES
  gpushare history --demo --prometheus "$(<"$BATS_FILE_TMPDIR/few.url")" --since 6h -o json
  assert_json "$HOURS" '{"a":1,"kai-resource-reservation":1}'
  assert_stderr_has "for 3 h there is nothing from kube-state-metrics"
  assert_stderr_has "DRA's claims are not counted, as on dra-1"
  assert_stderr_has "KAI's fractions are in no series"
}

card() { # NODE INDEX MODEL FROM TO
  echo "DCGM_FI_DEV_GPU_UTIL{Hostname=\"$1\",gpu=\"$2\",UUID=\"GPU-$1-$2-${3// /}\",modelName=\"$3\"} 0 $4 $5"
}

offers() { # NODE SLOTS FROM TO
  echo "kube_node_status_capacity{node=\"$1\",resource=\"nvidia_com_gpu\"} $2 $3 $4"
}

@test "hours are those of the cards that a node had then" {
  local index
  {
    # Another machine had the name, up to the very minute; and both have gone from a third.
    echo 'asks swapped/p h100-1 nvidia_com_gpu 1 -9h -1h'
    offers h100-1 1 -9h -6h && card h100-1 0 "Tesla T4" -9h -6h
    offers h100-1 8 -6h -1h && card h100-1 0 "NVIDIA H100 80GB HBM3" -6h -1h
    echo 'asks gone/p spot nvidia_com_gpu 1 -9h -5h'
    offers spot 1 -9h -5h && card spot 0 "NVIDIA A100-SXM4-40GB" -9h -8h && card spot 0 "NVIDIA L4" -8h -5h
    # It has two cards of four replicas today, and had a third.
    echo 'asks lost/p l4-1 nvidia_com_gpu 1 -9h -1h'
    offers l4-1 12 -9h -1h
    for index in 0 1 2; do card l4-1 $index "NVIDIA L4" -9h -1h; done
    # Two models side by side do not tell whose card a pod had.
    echo 'asks mixed/p both nvidia_com_gpu 1 -9h -1h'
    offers both 2 -9h -1h && card both 0 "Tesla T4" -9h -1h && card both 1 "NVIDIA L4" -9h -1h
  } | "$HERE/expand.py" | start_prometheus changing
  gpushare history --demo --prometheus "$(<"$BATS_FILE_TMPDIR/changing.url")" --since 1d -o json
  assert_json '.rows | map({(.name): (.models | map([.name, .gpuHours]) | sort)}) | add' \
    '{"gone":[["A100-SXM4-40GB",1],["L4",3]],"lost":[["L4",2]],"mixed":[],"swapped":[["H100",5],["Tesla-T4",3]]}'
}

@test "a partial answer does not pass for complete" {
  local folder=$BATS_FILE_TMPDIR/partial
  echo 'asks a/p whole nvidia_com_gpu 1 -5h -1h' | "$HERE/expand.py" >"$BATS_TEST_TMPDIR/series"
  mkdir "$folder"
  # Prometheus warns if it cannot read a remote store, here one that is its own address and no store.
  start_prometheus partial <"$BATS_TEST_TMPDIR/series"
  echo "remote_read: [{url: $(<"$folder.url")/nowhere, read_recent: true}]" >"$folder/config.yaml"
  kill -HUP "$(<"$folder/pid")"
  is_partial() {
    past partial --since 6h -o json
    assert_json "[.complete, ($HOURS)]" '[false,{"a":4}]'
  }
  eventually is_partial
  assert_status 4
}
