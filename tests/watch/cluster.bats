#!/usr/bin/env bats
# -w against a real API server, whose audit log tells what was asked of it.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane
load watch

CARDS='[.nodes[] | {(.name): [.gpus[].allocatedMiB / 1024]}] | add'

setup_file() {
  start_audited_control_plane
  has_control_plane || return 0
  kubectl create namespace ml
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  user=user-$BATS_TEST_NUMBER
  { gpushare_node n1 32 2 && gpushare_node n2 32 2 && gpushare_pod a n1 4 0; } | create
  eventually has_settled
  audited=$(wc -l <"$AUDIT")
}

teardown() {
  has_control_plane || return 0
  pane_stop
  kubectl delete nodes,resourceslices --all
  kubectl delete pods,resourceclaims --all -A --force 2>/dev/null
  kubectl -n kube-system delete configmap unhealthy-gpu-n1 --ignore-not-found
  watch_stop
}

create() {
  kubectl create -f -
}

remove() { # POD
  kubectl -n ml delete pod "$1" --force 2>/dev/null
}

has_settled() {
  [[ $(kubectl-inspect-gpushare -o json | jq -c "$CARDS") == '{"n1":[4,0],"n2":[0,0]}' ]]
}

requests() { # since setup, sorted, and without the pages that check the cache
  tail -n +$((audited + 1)) "$AUDIT" |
    jq -r 'select(.stage == "RequestReceived" and (.userAgent | startswith("kubectl-inspect")))
           | select(.requestURI | endswith("limit=25") | not)
           | "\(.verb) \(.objectRef.resource)"' | sort | paste -sd,
}

grant() { # VERBS RESOURCE [NAMESPACE]
  kubectl create clusterrole "$user-$2" --verb "$1" --resource "$2"
  if (($# == 3)); then
    kubectl -n "$3" create rolebinding "$user-$2" --clusterrole "$user-$2" --user "$user"
  else
    kubectl create clusterrolebinding "$user-$2" --clusterrole "$user-$2" --user "$user"
  fi
  eventually kubectl auth can-i list "$2" -n "${3:-default}" --as "$user"
}

@test "pods come, wait, are bound, terminate, finish and go, on one list and one watch of each kind" {
  watch_start -o json
  last_is "$CARDS" '{"n1":[4,0],"n2":[0,0]}'
  gpushare_pod b "" 8 1 | create
  comes_to '[.waiting[].name]' '["b"]'
  jq -n '{apiVersion: "v1", kind: "Binding", metadata: {name: "b", namespace: "ml"}, target: {name: "n2"}}' | create
  comes_to "[.waiting, ($CARDS)]" '[[],{"n1":[4,0],"n2":[0,8]}]'
  kubectl -n ml delete pod b --wait=false
  comes_to '.nodes[1].gpus[1].pods[].state' '"Terminating"'
  remove b
  kubectl -n ml patch pod a --subresource status --type merge -p '{"status": {"phase": "Succeeded"}}'
  comes_to "$CARDS" '{"n1":[0,0],"n2":[0,0]}'

  assert_equal "$(requests | tr , '\n' | grep ^list | paste -sd,)" \
    "list configmaps,list nodes,list pods,list resourceslices"
  # A watch is renewed every 30 s.
  ((SECONDS > 25)) || assert_equal "$(requests | grep -o watch | wc -l)" 4
  assert_equal "$(<"$ERR")" ""
}

@test "a pod is replaced under its name, by one that has no GPU too" {
  watch_start -o json
  remove a && gpushare_pod a n2 6 1 | create
  comes_to "$CARDS" '{"n1":[0,0],"n2":[0,6]}'
  remove a && gpushare_pod a n2 6 1 'del(.spec.containers[].resources, .metadata.annotations)' | create
  comes_to "$CARDS" '{"n1":[0,0],"n2":[0,0]}'
}

@test "a node gains GPUs after its pods were seen, and another goes" {
  { gpushare_node n3 0 0 'del(.status.capacity, .status.allocatable)' && gpushare_pod c n3 5 0; } | create
  watch_start -o json
  kubectl patch node n3 --subresource status --type merge -p "$(gpushare_node n3 16 1 '{status}')"
  kubectl delete node n2
  comes_to "$CARDS" '{"n1":[4,0],"n3":[5]}'
}

@test "the live view lists a node's other pods when it gains GPUs, and no other node's" {
  { gpushare_node n3 0 0 'del(.status.capacity, .status.allocatable)' && gpushare_pod c n3 5 0; } | create
  pane_start 100 "kubectl-inspect-gpushare -w"
  eventually pane_shows n2
  kubectl patch node n3 --subresource status --type merge -p "$(gpushare_node n3 16 1 '{status}')"
  eventually pane_shows n3
  eventually grep -q 'spec.nodeName%3Dn3.*NotOlderThan' "$AUDIT"
  assert_equal "$(requests | grep -o 'list pods' | wc -l)" 2
}

@test "a scheme's ConfigMaps are followed" {
  watch_start -o json
  kubectl -n kube-system create configmap unhealthy-gpu-n1 --from-literal gpus=1
  comes_to '.nodes[0].gpus[1].healthy' false
  kubectl -n kube-system delete configmap unhealthy-gpu-n1
  comes_to '.nodes[0].gpus[1].healthy' true
}

@test "a scheme that turns up later gets its lists, before any report shows its node" {
  kubectl create -f - <<'YAML'
{apiVersion: v1, kind: Node, metadata: {name: a10}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu, namespace: ml}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}
YAML
  kubectl -n ml patch resourceclaim gpu --subresource status --type merge -p \
    '{"status": {"allocation": {"devices": {"results": [{"request": "gpu", "driver": "gpu.nvidia.com", "pool": "a10", "device": "gpu-0"}]}}}}'
  watch_start -o json
  assert_lacks "$(requests)" resourceclaims
  kubectl create -f - <<'YAML'
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a10}
spec:
  driver: gpu.nvidia.com
  nodeName: a10
  pool: {name: a10, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0, capacity: {memory: {value: 22Gi}}}]
YAML
  comes_to '.nodes[0] | [.name, .allocatedMiB]' '["a10",22528]'
  assert_equal "$(jq -sc '[.[].nodes[] | select(.name == "a10").freeMiB] | unique' "$OUT")" '[0]'
}

@test "one named node is watched alone, and may go and come back" {
  watch_start -o json n1
  gpushare_pod b n2 8 1 | create
  gpushare_pod c n1 3 1 | create
  comes_to "$CARDS" '{"n1":[4,3]}'
  assert_has "$(tail -n +"$audited" "$AUDIT" | grep 'pods.*watch=1')" spec.nodeName%3Dn1
  kubectl delete node n1
  tells 'warning: node "n1" not found'
  gpushare_node n1 48 3 | create
  comes_to "$CARDS" '{"n1":[4,3,0]}'
}

@test "several named nodes share the watches" {
  gpushare_node n3 16 1 | create
  eventually kubectl-inspect-gpushare n3
  audited=$(wc -l <"$AUDIT")
  watch_start -o json n1 n3
  gpushare_pod b n3 8 0 | create
  comes_to "$CARDS" '{"n1":[4,0],"n3":[8]}'
  assert_equal "$(requests | grep -o 'list pods' | wc -l)" 1
}

@test "with rights to one namespace, its pods are followed" {
  grant list,watch pods ml
  watch_start -o json --as "$user" -n ml
  gpushare_pod b n2 8 1 | create
  comes_to '[.complete, [.nodes[] | .name, .freeMiB]]' '[false,["n1",null,"n2",null]]'
  eventually equals_fresh_report --as "$user" -n ml
}

@test "no rights at all, and the right to list but not to watch, are errors that say so" {
  gpushare -w --as "$user"
  assert_error 1 "you may list neither nodes nor pods"
  grant list,watch nodes
  grant list pods
  gpushare -w --as "$user"
  assert_error 1 "you may list pods, but not watch them" "ask for the right to watch pods, or leave out -w"
}

@test "ConfigMaps that may not be watched count as unread" {
  grant list,watch nodes
  grant list,watch pods
  grant list configmaps
  watch_start -o json --as "$user"
  tells "you may list configmaps, but not watch them"
  gpushare_pod b n2 8 1 | create
  comes_to "$CARDS" '{"n1":[4,0],"n2":[0,8]}'
}

@test "several contexts are followed, one that was down joins in, and one that is lost makes the report partial" {
  local config=$BATS_TEST_TMPDIR/config port
  port=$(free_port)
  kubectl config view --raw -o json | jq --arg server "https://127.0.0.1:$port" '
    .clusters += [.clusters[0] | .name = "far" | .cluster.server = $server]
    | .contexts += [{name: "far", context: {cluster: "far", user: "lab"}}]' >"$config"
  watch_start -o json --kubeconfig "$config" --all-contexts
  last_is '[.complete, [.nodes[].context]]' '[false,["lab","lab"]]'

  coproc RELAY { exec python3 "$BATS_TEST_DIRNAME/relay.py" "$(<"$LAB/port")" "$port" 3>&-; }
  gpushare_pod b n2 8 1 | create
  comes_to '[.complete, [.nodes[] | .context, .allocatedMiB]]' '[true,["far",4096,"far",8192,"lab",4096,"lab",8192]]'

  kill "$RELAY_PID"
  comes_to '[.complete, [.nodes[].freeMiB]]' '[false,[null,null,28672,24576]]'
  last_is '.warnings | map(startswith("context far: partial report: this cluster is no longer heard from"))' '[true]'
}

@test "a restart of the server is told, and got over" {
  watch_start -o json
  "$TOOLS/control-plane" halt "$LAB"
  tells "warning: stale: watching"
  comes_to .complete false
  last_is "$CARDS" '{"n1":[4,0],"n2":[0,0]}'
  "$TOOLS/control-plane" resume "$LAB" 3>&-
  remove a
  gpushare_pod b n2 8 1 | create
  comes_to "$CARDS" '{"n1":[0,0],"n2":[0,8]}'
  tells "note: up to date again"
  comes_to .complete true
}

@test "after a storm of changes and cut connections, the report is a fresh one's" {
  local port
  coproc RELAY { exec python3 "$BATS_TEST_DIRNAME/relay.py" "$(<"$LAB/port")" 0 3>&-; }
  read -r port <&"${RELAY[0]}"
  watch_start -o json --server "https://127.0.0.1:$port"
  python3 "$BATS_TEST_DIRNAME/storm.py" "$LAB" "${STORM_SEED:-1}" "$BATS_TEST_TMPDIR/truth" >&"${RELAY[1]}"
  # Some pods are left on nodes that show no GPU, which only one list of all pods finds.
  comes_to ".nodes |= map(select(.scheme)) | $CARDS" "$(jq -c . "$BATS_TEST_TMPDIR/truth")"
  eventually equals_fresh_report --consistent
  (($(requests | grep -o 'watch pods' | wc -l) > 2))
}
