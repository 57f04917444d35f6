#!/usr/bin/env bats
# The live view on a real kube-apiserver.
load live

setup_file() {
  start_control_plane
  has_control_plane || return 0
  {
    gpushare_node gpu-a 32 2
    gpushare_pod m gpu-a 4 0
    gpushare_pod p gpu-a 2 1
  } | as_list >"$LAB/cluster.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/cluster.json"
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

teardown() {
  pane_stop
}

create() {
  kubectl create -f - >/dev/null
}

remove_pods() { # NAME...
  kubectl -n ml delete pod "$@" --force --grace-period=0 >/dev/null 2>&1
}

@test "pods come and go while the cursor stays on its own" {
  live_start pods NO_COLOR=1
  shows ' 1/2$'
  press j
  cursor_is_on '^ ml +p '
  gpushare_pod a gpu-a 8 0 | create
  shows '^ ml +a +gpu-a:0 +8Gi'
  shows '43%  0.88 of 2 allocated'
  cursor_is_on '^ ml +p '
  remove_pods a
  shows '18%  0.38 of 2 allocated'
  cursor_is_on '^ ml +p '
  press 7
  shows 'Placed +ml/a +gpu-a:0 +8Gi'
  shows 'Released +ml/a +gpu-a:0 +8Gi'
}

@test "a verdict and a finding follow the cluster" {
  live_start ""
  press 5
  gpushare_pod late "" 15 0 'del(.metadata.annotations, .spec.nodeName)
    | .spec.tolerations = [{operator: "Exists"}]' | create
  shows '^ ml/late .* not-now '
  gpushare_pod greedy gpu-a 16 0 | create
  press 6
  shows '^ error +overcommitted +gpu-a '
  shows ' 1 error  1 job waiting '
  remove_pods greedy late
  hides 'overcommitted|error|waiting'
}

@test "in a large cluster the header follows too, from a second thread" {
  gpushare_pod w "" 99 0 'del(.metadata.annotations, .spec.nodeName) | .metadata.labels.crowd = "yes"' |
    jq 'range(102) as $i | .metadata.name += "\($i)"' | create
  live_start models
  shows ' 102 jobs waiting '
  remove_pods w0
  shows ' 101 jobs waiting '
  kubectl delete --raw '/api/v1/namespaces/ml/pods?labelSelector=crowd' >/dev/null
  hides ' waiting '
}

@test "in a huge cluster, ledgers and pages come from a second thread" {
  gpushare_node wide 16000 1000 |
    jq 'range(10; 23) as $i | .metadata.name += "\($i)" | .metadata.labels.crowd = "yes"' | create
  live_start gpus
  shows ' 1/13002'
  press / wide22 Enter
  shows ' 1/1000'
  gpushare_pod far wide22 6 0 | create
  shows '^ wide22 +0 .* 6/16Gi '
  press 3
  shows ' far +wide22:0 '
  press 7
  remove_pods far
  shows 'Released +ml/far +wide22:0 '
  press 5
  shows 'No pod is waiting'
  kubectl delete --raw '/api/v1/nodes?labelSelector=crowd' >/dev/null
  shows ' 1 node '
  press q
  assert_restored 0
}

@test "a pause holds changes back until it ends" {
  live_start pods
  press p
  shows ' paused$'
  gpushare_pod held gpu-a 1 0 | create
  sleep 1
  press j
  shows ' 2/2$'
  press p
  shows '^ ml +held '
  remove_pods held
}

@test "while the server is down the view is stale and takes keys, and then it recovers" {
  live_start "pods -v 6"
  shows ' live$'
  "$TOOLS/control-plane" halt "$LAB" 3>&-
  shows ' stale [1-9][0-9]*s$'
  shows '^ Reconnecting: .'
  press j Enter
  shows '^ gpu-a:1 +2Gi'
  press Escape
  "$TOOLS/control-plane" resume "$LAB" 3>&-
  gpushare_pod after gpu-a 1 0 | create
  shows '^ ml +after '
  shows ' live$'
  remove_pods after

  # The requests were logged all along, and only show now.
  pane_lacks 'log: '
  press q
  assert_restored 0
  pane_shows '^log: '
}

@test "keys work while the server hangs" {
  live_start pods
  shows ' 1/2$'
  kill -STOP "$(cat "$LAB/apiserver.pid")"
  press j
  run shows ' 2/2$'
  press q
  eventually pane_shows '^\[0\]\$$' || status=1
  kill -CONT "$(cat "$LAB/apiserver.pid")"
  assert_status 0
}

# The first token soon expires, so the plugin asks again when a watch is renewed.
use_asking_plugin() {
  cat >"$BATS_TEST_TMPDIR/ask" <<SCRIPT
#!/bin/sh
printf 'Code: ' >&2
read -r code
seconds=\$([ "\$code" = brief ] && echo 3 || echo 3600)
jq -n --argjson seconds "\$seconds" '{apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential",
  status: {token: "$(kubectl config view --raw -o 'jsonpath={.users[0].user.token}')",
           expirationTimestamp: (now + \$seconds | todate)}}'
SCRIPT
  chmod +x "$BATS_TEST_TMPDIR/ask"
  kubectl config view --raw -o json | jq --arg command "$BATS_TEST_TMPDIR/ask" \
    '.users[0].user = {exec: {apiVersion: "client.authentication.k8s.io/v1", $command, interactiveMode: "Always"}}' \
    >"$BATS_TEST_TMPDIR/kubeconfig"
}

@test "the view steps aside for a login, and comes back" {
  use_asking_plugin
  shell_start
  shell_run 'stty -g >stty.before; kubectl-inspect-gpushare pods -w --kubeconfig kubeconfig --request-timeout 5s'
  shows 'Code:'
  shell_run brief
  shows ' 1/2$'
  shows '^Code:$'
  assert_terminal_as_before
  shell_run lasting
  shows ' 1/2$'
  press j
  shows ' 2/2$'
  press q
  assert_restored 0
  shows '^Code: lasting$'
}
