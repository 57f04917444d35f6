#!/usr/bin/env bats
# What why and fit list for the rules that a pod invokes, and what they say if they may not.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

# With these, too many nodes have no GPUs for their pods to be read unasked.
add_spare_nodes() {
  jq -n 'range(50) | {apiVersion: "v1", kind: "Node", metadata: {name: "spare-\(.)", labels: {spare: ""}}}' |
    kubectl create -f - >/dev/null
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  cd "$BATS_FILE_TMPDIR" || return
  yaml_to_json >objects.json <<'END'
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: gpu, labels: {zone: east}}
  status: {capacity: {nvidia.com/gpu: "2", pods: "9"}, conditions: &ready [{type: Ready, status: "True"}]}
- {apiVersion: v1, kind: Node, metadata: {name: cpu, labels: {zone: east}}, status: {capacity: {pods: "9"}, conditions: *ready}}
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: ml, labels: {app: db}}
  spec:
    nodeName: cpu
    containers: [{name: c, image: app}]
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: noisy}}}]
  status: {phase: Running}
END
  "$TOOLS/load-cluster" "$LAB" objects.json
  add_spare_nodes
  kubectl apply -f "$ROOT/docs/rbac.yaml"
  kubectl create clusterrolebinding basic --clusterrole inspect-gpushare --user basic --user placer
  kubectl create clusterrolebinding placer --clusterrole inspect-gpushare-placement --user placer
  eventually kubectl auth can-i list persistentvolumes --as placer
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  ! has_control_plane || kubectl -n ml delete pod next --ignore-not-found --force
}

write_pod() { # FILTER
  jq -n '{apiVersion: "v1", kind: "Pod", metadata: {name: "next", namespace: "ml"},
    spec: {containers: [{name: "c", image: "app", resources: {limits: {"nvidia.com/gpu": 1}}}]}} | '"$1" >next.json
}

create_pod() { # FILTER
  write_pod "$1"
  kubectl create -f next.json
  eventually kubectl-inspect-gpushare why ml/next
}

@test "a pod that invokes nothing costs no further list" {
  create_pod '.metadata.labels.app = "quiet"'
  gpushare why -o json -v 6
  assert_json '[.pods[] | .verdict, .notChecked]' '["fits",["the anti-affinity of pods on nodes without GPUs"]]'
  assert_has "$stderr" spec.nodeName%3Dgpu
  for list in persistentvolume storage.k8s.io "v1/namespaces?" "all pods at once"; do
    assert_lacks "$stderr" "$list"
  done
}

@test "a missing claim is found with the role for it, and is unknown without" {
  create_pod '.spec.volumes = [{name: "v", persistentVolumeClaim: {claimName: "gone"}}]'
  gpushare why -o json --as placer
  assert_json '[.pods[] | .verdict, .cause]' '["not-gpu","volume"]'
  gpushare why -o json --as basic
  assert_json '[.pods[] | .verdict, .cause]' '["unknown","unchecked"]'
  assert_has "$output" "you lack the right to list persistentvolumeclaims"
}

@test "an affinity calls for the pods of nodes without GPUs, and its selector for namespaces" {
  kubectl label --overwrite namespace ml team=vision
  create_pod '.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution =
    [{topologyKey: "zone", labelSelector: {matchLabels: {app: "db"}}, namespaceSelector: {matchLabels: {team: "vision"}}}]'
  gpushare why -o json --as placer
  assert_json '[.pods[].verdict]' '["fits"]'
  gpushare why -o json --as basic
  assert_json '[.pods[].verdict]' '["unknown"]'
  kubectl-inspect-gpushare snapshot >saved.json
  gpushare why -o json --from saved.json
  assert_json '[.pods[].verdict]' '["fits"]'
}

@test "a pod on a node without GPUs repels a manifest's pod, and one that the scheduler says it does" {
  create_pod '.metadata.labels.app = "noisy"'
  gpushare fit -f next.json -o json
  assert_json .count 0
  kubectl -n ml patch pod next --subresource status -p '{"status": {"conditions": [{"type": "PodScheduled",
    "status": "False", "message": "1 node(s) didn'\''t satisfy existing pods anti-affinity rules"}]}}'
  gpushare why -o json
  assert_json '[.pods[] | .verdict, .cause]' '["not-gpu","affinity"]'
}

@test "a running pod's namespace selector calls for namespaces, for a manifest too" {
  kubectl label --overwrite namespace ml team=vision
  write_pod '.spec += {nodeName: "gpu", affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
    [{topologyKey: "zone", labelSelector: {}, namespaceSelector: {matchLabels: {team: "vision"}}}]}}}'
  kubectl create -f next.json
  write_pod '.metadata.name = "other"'
  gpushare fit -f next.json -o json --consistent
  assert_json '[.count, .nodesWithUnknownCount]' '[0,0]'
}

@test "if few nodes have no GPUs, their pods are read for any pod that waits" {
  create_pod '.metadata.labels.app = "noisy"'
  kubectl delete nodes -l spare --wait=false
  gpushare why -o json
  add_spare_nodes
  assert_json '[.pods[] | .verdict, .cause]' '["not-gpu","affinity"]'
}
