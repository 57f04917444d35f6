#!/usr/bin/env bats
# The crontab of docs/scripts.md feeds a real node exporter, which a real Prometheus scrapes.
load ../tools/common

PAGE=$ROOT/docs/scripts.md

# The sample cluster stands in for a real one, and only the report takes usage.
stand_in() { # FOLDER
  mkdir "$1"
  printf '#!/bin/sh\ncat\n' >"$1/logger"
  cat >"$1/kubectl-inspect-gpushare" <<END
#!/bin/sh
[ "\$1" != nodes ] || set -- "\$@" --usage
exec $(command -v kubectl-inspect-gpushare) "\$@" --demo
END
  chmod +x "$1"/*
}

query() { # PROMQL
  curl -fsS "$PROMETHEUS/api/v1/query" --data-urlencode "query=$1"
}

has_series() { # PROMQL
  query "$1" | grep -q '"metric"'
}

setup_file() {
  command -v prometheus-node-exporter >/dev/null || skip "needs Prometheus and its node exporter: run 'make setup'"
  local exporter
  cd "$BATS_FILE_TMPDIR" || return
  mkdir metrics pages
  stand_in bin
  sed -n 's|^\*/. \* \* \* \* ||p' "$PAGE" | PATH=$PWD/bin:$PATH METRICS=metrics PAGES=pages sh >cron.log

  exporter=127.0.0.1:$(free_port)
  prometheus-node-exporter --web.listen-address "$exporter" --collector.disable-defaults --collector.textfile \
    --collector.textfile.directory "$PWD/metrics" &>exporter.log 3>&- &
  echo $! >pids
  jq -n --arg exporter "$exporter" --arg rules "$ROOT/packaging/alerts.yaml" '
    {global: {scrape_interval: "1s", evaluation_interval: "1s"}, rule_files: [$rules],
     scrape_configs: [{job_name: "node", static_configs: [{targets: [$exporter]}]}]}' >prometheus.yaml
  PROMETHEUS=http://127.0.0.1:$(free_port)
  export PROMETHEUS
  prometheus --config.file prometheus.yaml --storage.tsdb.path data --web.listen-address "${PROMETHEUS#*//}" \
    &>prometheus.log 3>&- &
  echo $! >>pids
  eventually has_series gpushare_report_complete
}

teardown_file() {
  [[ ! -f $BATS_FILE_TMPDIR/pids ]] || xargs kill <"$BATS_FILE_TMPDIR/pids"
}

setup() {
  cd "$BATS_FILE_TMPDIR" || return
}

@test "the files stand side by side, and every sample of theirs arrives" {
  assert_lacks "$(cat cron.log)" "error:"
  assert_lacks "$(cat exporter.log)" "level=error"
  output=$(query 'count({__name__=~"gpushare_.*"})')
  assert_json '.data.result[0].value[1] | tonumber' "$(cat metrics/*.prom | grep -c '^gpushare_')"
  assert_has "$(<pages/gpus.md)" "As of 2026-01-05 12:00:00 UTC."
}

@test "the dashboard and the rules name only series and labels that there are" {
  python3 "$BATS_TEST_DIRNAME/queries.py" "$PROMETHEUS"
}

@test "each alert fires when it should, and is quiet otherwise" {
  promtool test rules "$BATS_TEST_DIRNAME/alerts.test.yaml"
  diff <(grep -o 'Gpushare\w*' "$ROOT/packaging/alerts.yaml" | sort) <(grep -o 'Gpushare\w*' "$PAGE" | sort)
  diff <(grep -o 'Gpushare\w*' "$PAGE" | sort) <(grep -o 'Gpushare\w*' "$BATS_TEST_DIRNAME/alerts.test.yaml" | sort -u)
}

@test "the sample's faults raise their alerts, and so does a file that is no longer written" {
  eventually has_series 'ALERTS{alertname="GpushareCardFailed", node="l40s-1"}'
  eventually has_series 'ALERTS{alertname="GpushareNodeError", node="l4-2"}'
  eventually has_series 'ALERTS{alertname="GpushareJobStuck", code="job-never-starts"}'
  run ! has_series 'ALERTS{alertname=~"GpushareReport(Stale|Partial)"}'
  touch -d '20 minutes ago' metrics/gpushare-jobs.prom
  eventually has_series 'ALERTS{alertname="GpushareReportStale", alertstate="firing", file=~".*-jobs.prom"}'
}

@test "the CronJob writes the same series, and fails only if there is no answer" {
  mkdir job
  sed -n '/^apiVersion: batch/,/^```/p' "$PAGE" | sed '$d' | yaml_to_json | jq -r '.. | .args?[0]? // empty' |
    sed 's|/metrics/|job/|' >script
  PATH=$PWD/bin:$PATH sh script
  diff <(sort metrics/*.prom) <(sort job/*.prom)
  rm -r job
  PATH=$PWD/bin:$PATH run -1 sh script
}
