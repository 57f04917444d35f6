#!/usr/bin/env bats
# The examples that need a cluster, typed to the real kubectl. The API server has the sample cluster's
# nodes, and the pods and waiting Jobs of one team, and a real Prometheus has the sample's metrics.
load ../tools/common

PROMETHEUS=$BATS_FILE_TMPDIR/prometheus

# The sample leaves out what only an API server insists on. The nodes lose their addresses, which
# nothing may dial.
load_sample() {
  kubectl-inspect-gpushare snapshot --demo | jq '{apiVersion: "v1", kind: "List", items: [.items[] |
    (select(.kind == "Node") | del(.status.addresses)),
    (select(.kind == "Pod" and .metadata.namespace == "vision")
      | del(.metadata.ownerReferences) | .spec.containers[].image = "registry.example/app:1"),
    (select(.kind == "Job" and .spec.suspend)
      | .spec.template.spec |= (.restartPolicy = "Never" | .containers[].image = "registry.example/app:1"))]}' >"$LAB/sample.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/sample.json"
}

# The metrics are written straight into its database, which spares the wait for a scrape.
start_prometheus() {
  mkdir "$PROMETHEUS"
  cd "$PROMETHEUS" || return
  { sed -n "s/^  \(hami_[a-z_]*{\)\(.*\)/\1cluster=\"prod\",\2 $(($(date +%s) - 1))/p" "$ROOT/lib/source/demo_metrics.yaml" &&
    echo "kube_pod_status_phase{phase=\"Running\"} 1 $(($(date +%s) - 600))" && echo '# EOF'; } >metrics
  promtool tsdb create-blocks-from openmetrics metrics data
  echo "127.0.0.1:$(free_port)" >address
  prometheus --config.file /dev/null --storage.tsdb.path data --web.listen-address "$(<address)" &>log 3>&- &
  echo $! >pid
  eventually curl -fsS "http://$(<address)/-/ready"
}

setup_file() {
  start_control_plane
  has_control_plane && command -v prometheus >/dev/null || return 0
  local context
  load_sample
  start_prometheus
  for context in prod staging hub; do
    kubectl config set-context "$context" --cluster lab --user lab
  done
  # An example grants this too, but the next one would not wait for it to take effect.
  kubectl -n vision create role pods --verb list --resource pods
  kubectl -n vision create rolebinding pods --role pods --group vision
  eventually kubectl -n vision auth can-i list pods --as dev --as-group vision
}

teardown_file() {
  stop_control_plane
  [[ ! -f $PROMETHEUS/pid ]] || kill "$(<"$PROMETHEUS/pid")"
}

@test "the examples answer" {
  need_control_plane
  command -v prometheus >/dev/null || skip "needs prometheus: run 'make setup'"
  cd "$BATS_TEST_TMPDIR"
  ln -s "$ROOT/docs" "$BATS_TEST_DIRNAME/job.yaml" .
  echo secret >token
  "$BATS_TEST_DIRNAME/examples.py" --cluster "http://$(<"$PROMETHEUS/address")"
}

@test "the API server takes the CronJob" {
  need_control_plane
  sed -n '/^apiVersion: batch/,/^```/p' "$ROOT/docs/scripts.md" | sed '$d' | kubectl create --dry-run=server -f -
}
