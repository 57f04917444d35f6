#!/usr/bin/env bats
# The choice between a list of pods for each GPU node and one of all pods, and changing it midway.
load faults

BY_NODE='map(select(.query.fieldSelector // "" | startswith("spec.nodeName=n"))) | length'
ONE_LIST='map(select(.query.fieldSelector // "" | startswith("status.phase")))'

# Every tenth node has GPUs, and none has a pod. The server claims that the cluster has so many.
write_cluster() { # GPU_NODES PODS
  jq -n --argjson count "$1" '{kind: "NodeList", items: [range(10 * $count) | {metadata: {name: "n\(.)"},
    status: {capacity: (if . % 10 == 0 then {"aliyun.com/gpu-mem": "16", "aliyun.com/gpu-count": "1"} else {} end)}}]}' \
    >"$DIR/nodes"
  echo '{"kind": "PodList", "items": []}' >"$DIR/none"
  jq --argjson count "$2" '.metadata = {continue: "more", remainingItemCount: $count}' "$DIR/none" >"$DIR/first"
}

# The nodes come last, so that the size of the cluster is known by then. The first of the other
# lists is that of the pods with no node.
serve_cluster() { # STEPS_FOR_A_NODE [STEPS_FOR_ALL_PODS]
  serve nodes=late:0.5:nodes "first pods=file:first" "other pods=file:none,$1" "pods=${2:-file:none}"
}

assert_has_all_nodes() { # COUNT
  assert_status 0
  assert_json '[.complete, (.nodes | length)]' "[true,$1]"
}

@test "with many pods in the cluster, it goes node by node to the end" {
  write_cluster 60 1000000
  serve_cluster file:none...
  gpushare -o json
  assert_has_all_nodes 60
  assert_seen all "$BY_NODE" 60
  assert_seen all "$ONE_LIST" '[]'
}

@test "lists that turn slow are given up for one list" {
  write_cluster 200 5000
  serve_cluster file:none,file:none,file:none,file:none,hang...
  gpushare -o json -v 1
  assert_has_all_nodes 200
  assert_stderr_has "listing all pods at once: that takes about"
  assert_seen all "$BY_NODE <= 40" true
}

@test "a low --qps makes it one list" {
  write_cluster 60 5000
  serve_cluster file:none...
  gpushare -o json --qps 10
  assert_has_all_nodes 60
  assert_seen all "$BY_NODE <= 3" true
}

@test "lists that are turned away are given up for one list, after the pause that was asked for" {
  write_cluster 60 1000000
  for status in 429 503; do
    serve_cluster "status:$status:1..."
    gpushare -o json -v 1
    assert_has_all_nodes 60
    assert_stderr_has "listing all pods at once: the server turns requests away"
    assert_seen all "($ONE_LIST | .[0].at) - (map(select(.step | startswith(\"status\"))) | .[0].at) >= 0.99" true
  done
}

@test "a few lists that are turned away are only tried again" {
  write_cluster 6 1000000
  serve_cluster status:429:1,file:none...
  gpushare -o json
  assert_has_all_nodes 6
  assert_seen all "$BY_NODE" 7
}

@test "once our own requests have used up a limit, a bare 429 is waited out, past five retries" {
  write_cluster 60 1000000
  serve_cluster "$(printf 'file:none,%.0s' {1..20})status:429..." "$(printf 'status:429,%.0s' {1..6})file:none"
  gpushare -o json
  assert_has_all_nodes 60
  assert_seen all "$ONE_LIST | length" 7
}

@test "--request-timeout ends that wait" {
  write_cluster 60 1000000
  serve_cluster "$(printf 'file:none,%.0s' {1..20})status:429..." status:429...
  gpushare --request-timeout 3
  assert_failure pods "tries: HTTP 429 Too Many Requests" "--qps"
}
