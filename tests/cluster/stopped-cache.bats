#!/usr/bin/env bats
# A server whose cache has stopped answers resourceVersion=0 with old objects, and says nothing.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../watch/watch

FREE='[.complete, .nodes[].freeMiB / 1024]'

setup_file() {
  start_control_plane
  has_control_plane || return 0
  kubectl create namespace ml
  # More pods than the check reads, which sort after those of the tests.
  { plain_nodes && gpushare_pod z plain-0 1 0 'del(.spec.containers[].resources) | .metadata.name += "-\(range(30))"'; } |
    create
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
  python3 "$BATS_TEST_DIRNAME/stopped_cache.py" "$LAB" . 3>&- &
  PROXY=$!
  eventually test -s port
  SERVER=--server=http://127.0.0.1:$(<port)
  { gpushare_node n1 16 1 && gpushare_pod a n1 4 0; } | create
}

teardown() {
  has_control_plane || return 0
  kubectl delete node n1 n2 --ignore-not-found
  kubectl -n ml delete pod a b c --force --ignore-not-found 2>/dev/null
  kubectl -n kube-public delete pods --all --force 2>/dev/null
  kill "$PROXY"
  watch_stop
}

create() {
  kubectl create -f - >/dev/null
}

stop_cache() {
  kubectl get --raw '/api/v1/nodes?limit=1' | jq -j .metadata.resourceVersion >version
  mv version stopped
}

assert_current() { # EXPECTED ARGUMENT...
  gpushare "$SERVER" -o json -v 1 "${@:2}"
  assert_status 0
  assert_json "$FREE" "$1"
  assert_stderr_has "the server's cache may be behind"
}

@test "a cache that misses nothing is believed, though etcd has moved on" {
  stop_cache
  kubectl create configmap other
  gpushare "$SERVER" -o json -v 1
  assert_json "$FREE" '[true,12]'
  assert_lacks "$stderr" "cache may be behind"
}

@test "a new pod gives it away, to the report, for one node, and in a snapshot" {
  stop_cache
  gpushare_pod b n1 8 0 | create
  assert_current '[true,4]'
  assert_current '[true,4]' n1
  gpushare -o json --from <(kubectl-inspect-gpushare "$SERVER" snapshot)
  assert_json "$FREE" '[true,4]'
}

@test "for one node, a pod of another namespace does, if that of the node's pods is small" {
  gpushare_pod d n1 2 0 '.metadata.namespace = "kube-public"' | create
  kubectl -n ml delete pod a --force 2>/dev/null
  eventually bash -c '! kubectl-inspect-gpushare pods n1 | grep -w a'
  stop_cache
  gpushare_pod b n1 8 0 | create
  assert_current '[true,6]' n1
}

@test "so does a pod that has finished" {
  stop_cache
  kubectl -n ml patch pod a --subresource status --type merge -p '{"status": {"phase": "Succeeded"}}'
  assert_current '[true,16]'
}

@test "so does a pod that has gone" {
  stop_cache
  kubectl -n ml delete pod a --force 2>/dev/null
  assert_current '[true,16]'
  assert_current '[true,16]' n1
}

@test "so does a node, and then the other lists are read again too" {
  stop_cache
  gpushare_node n2 8 1 | create
  kubectl -n kube-system create configmap unhealthy-gpu-n2 --from-literal gpus=0
  assert_current '[true,12,8]'
  assert_json '[.nodes[].gpus[].healthy]' '[true,false]'
  kubectl -n kube-system delete configmap unhealthy-gpu-n2
}

@test "a watch starts with what is current, and keeps listing while the cache stands" {
  stop_cache
  gpushare_pod b n1 8 0 | create
  watch_start "$SERVER" -o json
  assert_equal "$(head -n 1 "$OUT" | jq -c "$FREE")" '[true,4]'
  gpushare_pod c n1 1 0 | create
  comes_to "$FREE" '[true,3]'
}

@test "a watch finds out that the cache has stopped under it" {
  watch_start "$SERVER" -o json -v 1
  comes_to "$FREE" '[true,12]'
  stop_cache
  gpushare_pod b n1 8 0 | create
  comes_to "$FREE" '[true,4]'
  tells "the server's cache is behind"
}
