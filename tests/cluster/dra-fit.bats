#!/usr/bin/env bats
# What fit promises for claims on a live cluster, beside what the real kube-scheduler then does. Each test builds on the last.
load ../tools/common

GATES=(--feature-gates DRADeviceTaints=true)

setup_file() {
  start_control_plane "${GATES[@]}" --runtime-config resource.k8s.io/v1alpha3=true
  has_control_plane || return 0
  kubectl create -f "$BATS_TEST_DIRNAME/dra/nodes.yaml" >/dev/null
  "$TOOLS/scheduler" up "$LAB" "${GATES[@]}" 3>&-
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

pod() { # NAME GROUP LIMITS CLAIM
  cat <<YAML
---
apiVersion: v1
kind: Pod
metadata: {name: $1, namespace: ml, labels: {group: $2}}
spec:
  resourceClaims: [{name: devices, $4}]
  containers: [{name: main, image: none, resources: {limits: {$3}, claims: [{name: devices}]}}]
YAML
}

object() { # KIND NAME SPEC
  printf -- '---\n{apiVersion: resource.k8s.io/v1, kind: %s, metadata: {name: %s, namespace: ml}, spec: %s}\n' "$@"
}

outcomes_are() { # GROUP PLACED
  [[ $(kubectl -n ml get pods -l "group=$1" -o json |
    jq -c '[.items[].status.conditions[]? | select(.type == "PodScheduled").status] |
      [(map(select(. == "True")) | length), (map(select(. == "False")) | length)]') == "[$2,1]" ]]
}

# No controller runs here, so the claims are made as it would make them from the template.
assert_fit() { # GROUP COUNT LIMITS DEVICES
  local manifest=$BATS_TEST_TMPDIR/manifest number
  object ResourceClaimTemplate "$1" "{spec: {devices: $4}}" >"$manifest"
  pod "$1" "$1" "$3" "resourceClaimTemplateName: $1" >>"$manifest"
  gpushare fit -f "$manifest" -o json --consistent
  assert_json '[.count, .nodesWithUnknownCount]' "[$2,0]"
  gpushare snapshot --consistent
  gpushare fit -f "$manifest" -o json --from <(echo "$output")
  assert_json '[.count, .nodesWithUnknownCount]' "[$2,0]"

  for ((number = 0; number <= $2; number++)); do
    object ResourceClaim "$1-$number" "{devices: $4}"
    pod "$1-$number" "$1" "$3" "resourceClaimName: $1-$number"
  done | kubectl create -f - >/dev/null
  eventually outcomes_are "$1" "$2"
}

request() { # CLASS [COUNT]
  echo "{name: $1, exactly: {deviceClassName: $1, count: ${2:-1}}}"
}

@test "NICs limit a pod whose GPU comes from a device plugin, and a rule taints one" {
  assert_fit routed 2 'nvidia.com/gpu: 1' "{requests: [$(request nic)]}"
}

@test "a GPU and a NIC have to share a NUMA node" {
  assert_fit aligned 2 '' "{requests: [$(request gpu), $(request nic)], constraints: [{matchAttribute: example.com/numa}]}"
}

@test "devices that all nodes can use run out for all" {
  assert_fit licensed 1 '' "{requests: [$(request gpu), $(request licence 3)]}"
  assert_fit also-licensed 1 'nvidia.com/gpu: 1' "{requests: [$(request licence 2)]}"
}

@test "why blames the claims of the pods that are left, and not the GPUs" {
  gpushare why -o json --consistent
  assert_json '[.pods[] | [.verdict, .cause]] | [length, unique]' '[4,[["not-gpu","claim"]]]'
}
