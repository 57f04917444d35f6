#!/usr/bin/env bats
# `fit -f` foretells what the real controllers and scheduler make of a manifest. Each test has a namespace and nodes of
# its own. There is no kubelet, so the test reports pods as ready, and removes those that are told to stop.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/scheduler" up "$LAB" 3>&-
  "$TOOLS/controllers" up "$LAB" deployment,replicaset,statefulset,job,resourcequota --kube-api-qps 500 3>&-
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
  POOL=t$BATS_TEST_NUMBER
}

add_nodes() { # GPUS...
  kubectl create namespace "$POOL"
  jq -n --arg pool "$POOL" '$ARGS.positional | to_entries[] | "\($pool)-\(.key)" as $name
    | {apiVersion: "v1", kind: "Node", metadata: {name: $name, labels: {$pool, "kubernetes.io/hostname": $name}},
       status: {capacity: {cpu: "8", memory: "8Gi", pods: "110", "nvidia.com/gpu": .value},
                conditions: [{type: "Ready", status: "True"}]}}' --args "$@" | kubectl create -f -
}

add_quota() { # GPUS
  kubectl -n "$POOL" create quota gpus --hard "requests.nvidia.com/gpu=$1"
  quota_uses 0
}

quota_uses() { # GPUS
  eventually kubectl -n "$POOL" wait --timeout 0 --for "jsonpath={.status.used.requests\.nvidia\.com/gpu}=$1" quota/gpus
}

# Prints a workload whose pods have one GPU, with a jq filter applied to its spec.
workload() { # KIND NAME REPLICAS VERSION [FILTER]
  jq -n --arg kind "$1" --arg name "$2" --argjson replicas "$3" --arg version "$4" --arg pool "$POOL" '
    {metadata: {labels: {app: $name}}, spec: {nodeSelector: {$pool}, containers: [{name: "c", image: "app:\($version)",
       ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80}}, resources: {limits: {cpu: 0.5, "nvidia.com/gpu": 1}}}]}}
    as $template | {$kind, metadata: {$name, namespace: $pool}}
    + if $kind == "Job" then {apiVersion: "batch/v1", spec: {parallelism: $replicas, template: ($template | .spec.restartPolicy = "Never")}}
      else {apiVersion: "apps/v1", spec: {$replicas, selector: {matchLabels: {app: $name}}, $template}} end
    | .spec |= ('"${5:-.}"')'
}

pace() { # SURGE UNAVAILABLE
  echo ".strategy.rollingUpdate = {maxSurge: $1, maxUnavailable: $2}"
}

# Does a kubelet's part once. Sets $pods to how many there are of each version and state, such as {"1 ready":2,"2 waits":1}.
play_kubelet() {
  local verb name all
  all=$(kubectl -n "$POOL" get pods -o json)
  while read -r verb name; do
    case $verb in
    stop) kubectl -n "$POOL" delete pod "$name" --force --wait=false ;;
    start) kubectl -n "$POOL" patch pod "$name" --subresource status \
      -p '{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}' ;;
    esac
  done < <(jq -r '.items[] | if .metadata.deletionTimestamp then "stop \(.metadata.name)"
    elif .spec.nodeName and .status.phase != "Running" then "start \(.metadata.name)" else empty end' <<<"$all")
  pods=$(jq -c '[.items[] | .spec.containers[0].image[4:] + if .metadata.deletionTimestamp then " stops"
    elif .status.phase == "Running" then " ready" elif .spec.nodeName or (.status.conditions | not) then " starts" else " waits" end]
    | group_by(.) | map({(.[0]): length}) | add' <<<"$all")
}

pods_are() { # EXPECTED
  play_kubelet
  assert_equal "$pods" "$1"
}

was_refused() {
  kubectl -n "$POOL" get events --field-selector reason=FailedCreate -o json | jq -e 'any(.items[]; .message | test("exceeded quota"))'
}

# Asks about the manifest on stdin, applies it, and waits for the pods to come to that.
foretell() { # [FITS, [PLACED...]] PODS
  cat >manifest.json
  gpushare fit -f manifest.json -o json
  assert_json '[.fits, [.workloads[].placed]]' "$1"
  assert_status "$([[ $1 == '[true,'* ]] && echo 0 || echo 3)"
  assert_stderr_empty
  kubectl apply -f manifest.json
  eventually pods_are "$2"
}

@test "a Job and a Deployment share a quota" {
  add_nodes 8
  add_quota 5
  foretell '[true,[2,1]]' '{"1 ready":3}' < <(workload Job train 2 1 && workload Deployment api 1 1)
  quota_uses 3
  foretell '[false,[2]]' '{"1 ready":3,"2 ready":2}' < <(workload Job more 3 2)
  eventually was_refused
}

@test "a quota stalls a rollout that has to surge, and not one that may go without a pod" {
  add_nodes 8
  add_quota 2
  foretell '[true,[2]]' '{"1 ready":2}' < <(workload Deployment api 2 1)
  quota_uses 2
  foretell '[false,[0]]' '{"1 ready":2}' < <(workload Deployment api 2 2)
  eventually was_refused
  foretell '[true,[2]]' '{"3 ready":2}' < <(workload Deployment api 2 3 "$(pace 0 1)")
  quota_uses 2
  # The chart itself raises the quota.
  foretell '[true,[2]]' '{"4 ready":2}' < <(
    kubectl -n "$POOL" create quota gpus --hard requests.nvidia.com/gpu=3 --dry-run=client -o json
    workload Deployment api 2 4 "$(pace 1 0)"
  )
}

@test "on full nodes a rollout needs an old pod to leave first, unless nothing changes" {
  add_nodes 2 2
  foretell '[true,[4]]' '{"1 ready":4}' < <(workload Deployment api 4 1)
  foretell '[true,[4]]' '{"2 ready":4}' < <(workload Deployment api 4 2)
  kubectl -n "$POOL" rollout status deployment/api
  foretell '[true,[4]]' '{"2 ready":4}' < <(workload Deployment api 4 2 "$(pace 1 0)")
  foretell '[false,[0]]' '{"2 ready":4,"3 waits":1}' < <(workload Deployment api 4 3 "$(pace 1 0)")
  foretell '[true,[4]]' '{"4 ready":4}' < <(workload Deployment api 4 4 '.strategy = {type: "Recreate", rollingUpdate: null}')
}

@test "a rollout that also scales up gives the free GPU to one revision, and stalls" {
  add_nodes 3
  foretell '[true,[2]]' '{"1 ready":2}' < <(workload Deployment api 2 1)
  kubectl -n "$POOL" rollout status deployment/api
  workload Deployment api 3 2 >manifest.json
  gpushare fit -f manifest.json -o json
  assert_json .fits false
  kubectl apply -f manifest.json
  has_stalled() {
    play_kubelet
    [[ $pods == '{"1 ready":3,"2 waits":1}' || $pods == '{"1 ready":2,"2 ready":1,"2 waits":1}' ]]
  }
  eventually has_stalled
}

@test "an anti-affinity to its own old pods stalls a surge" {
  local apart='.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution
    = [{topologyKey: "kubernetes.io/hostname", labelSelector: .selector}]'
  add_nodes 2 2
  foretell '[true,[2]]' '{"1 ready":2}' < <(workload Deployment api 2 1 "$apart")
  foretell '[false,[0]]' '{"1 ready":2,"2 waits":1}' < <(workload Deployment api 2 2 "$apart")
}

@test "a StatefulSet replaces its pods from the last, and stalls at one that has grown too large" {
  local large='.template.spec.containers[0].resources.limits["nvidia.com/gpu"] = 2'
  add_nodes 4
  foretell '[true,[3]]' '{"1 ready":3}' < <(workload StatefulSet db 3 1)
  foretell '[true,[3]]' '{"1 ready":2,"2 ready":1}' < <(workload StatefulSet db 3 2 "$large | .updateStrategy.rollingUpdate.partition = 2")
  foretell '[false,[2]]' '{"1 ready":1,"3 ready":1,"3 waits":1}' < <(workload StatefulSet db 3 3 "$large | .updateStrategy.rollingUpdate.partition = 0")
}

@test "rights in one namespace give no answer, and never a no" {
  add_nodes 2
  foretell '[true,[2]]' '{"1 ready":2}' < <(workload Deployment api 2 1)
  kubectl -n "$POOL" create role pods --verb list --resource pods
  kubectl -n "$POOL" create rolebinding pods --role pods --user viewer
  eventually kubectl --kubeconfig "$LAB/viewer.kubeconfig" -n "$POOL" get pods
  { workload Deployment api 2 2 && workload Job train 9 1 '.template.spec.containers[0].resources.limits.cpu = 1'; } >manifest.json
  gpushare fit -f manifest.json -o json --kubeconfig "$LAB/viewer.kubeconfig"
  assert_json '[.fits, .requested, .count, [.workloads[].fits]]' '[null,11,null,[null,null]]'
  assert_status 3
}
