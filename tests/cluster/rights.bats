#!/usr/bin/env bats
# What a user with few rights gets, under real RBAC and with the roles of docs/rbac.yaml.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/load-cluster" "$LAB" "$CASES/classic/cluster.json"
  kubectl apply -f "$ROOT/docs/rbac.yaml"
  kubectl create clusterrole nodes --verb list --resource nodes
  kubectl create clusterrole pods --verb list --resource pods
  kubectl create clusterrole one-node --verb list --resource nodes --resource-name gpu-1
  kubectl -n kube-system create configmap unhealthy-gpu-gpu-1 --from-literal gpus=3
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  user=user-$BATS_TEST_NUMBER
}

teardown() {
  ! has_control_plane || kubectl delete nodes,resourceslices -l extra
}

# RESOURCE is one that the role allows: the server takes a moment to learn of a binding.
grant() { # ROLE RESOURCE [NAMESPACE]
  if (($# == 3)); then
    kubectl -n "$3" create rolebinding "$user-$1" --clusterrole "$1" --user "$user"
  else
    kubectl create clusterrolebinding "$user-$1" --clusterrole "$1" --user "$user"
  fi
  eventually kubectl auth can-i list "$2" -n "${3:-default}" --as "$user"
}

report() {
  gpushare --as "$user" -o json "$@"
}

assert_partial() { # PERMISSION
  assert_status 4
  assert_stderr_has "partial report: you lack the right to $1"
  assert_json .complete false
  assert_json "[.warnings[] | tojson | select(contains(\"$1\"))] | length" 1
  assert_json '[.nodes[] | .freeMiB, .largestFreeMiB, .gpus[].freeMiB] | unique' '[null]'
}

column_of() { # HEADER, of the CSV on stdin
  python3 -c 'import csv, sys; print(*(row[sys.argv[1]] for row in csv.DictReader(sys.stdin)), sep="\n")' "$1"
}

@test "why NAMESPACE/POD looks in that namespace for a user who may see no other" {
  grant pods pods web
  pod=$(kubectl -n web get pods -o jsonpath='{.items[0].metadata.name}')
  report why "web/$pod"
  assert_status 4
  assert_json '[.pods[].name]' "[\"$pod\"]"
}

@test "so does fit in its manifest's namespace" {
  grant pods pods web
  grant nodes nodes
  report fit -f - <<<'{kind: Pod, metadata: {namespace: web}, spec: {containers: [{name: main}]}}'
  assert_stderr_has 'only those in "web" are counted'
}

@test "the minimal role gives the whole report, with a warning for the ConfigMaps" {
  grant inspect-gpushare nodes
  report
  assert_status 0
  assert_json '[.complete, .totals.allocatedMiB, .nodes[0].freeMiB]' '[true,122880,11264]'
  assert_stderr_has "warning: you lack the right to list configmaps in kube-system"
  assert_lacks "$stderr" partial

  gpushare --as "$user"
  assert_status 0
  assert_equal "$output" "$(<"$CASES/classic/summary.txt")"
}

@test "with the optional roles, the report is an admin's" {
  gpushare -o json
  local admins=$output
  grant inspect-gpushare nodes
  grant inspect-gpushare-devices resourceslices.resource.k8s.io
  grant inspect-gpushare-device-config configmaps/hami-scheduler-device
  grant inspect-gpushare-configmaps configmaps kube-system
  report
  assert_status 0
  assert_lacks "$stderr" "you lack"
  assert_json '[.nodes[1].gpus[].healthy]' '[true,true,true,false]'
  assert_equal "$output" "$admins"
}

@test "the device settings of HAMi and Volcano are granted by name, and no role is missing" {
  kubectl create -f - <<'YAML'
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: hami, labels: {extra: ""}, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"}}
- apiVersion: v1
  kind: Node
  metadata: {name: volcano, labels: {extra: ""}, annotations: {volcano.sh/node-vgpu-register: "GPU-b,10,23028,A10,true:"}}
YAML
  grant inspect-gpushare nodes
  report hami
  assert_status 0
  assert_stderr_has "you lack the right to list configmaps, so HAMi's"
  report volcano
  assert_status 4
  assert_stderr_has "you lack the right to list configmaps, so Volcano's"
  assert_json '[.complete, .nodes[].totalMiB]' '[false,null]'

  grant inspect-gpushare-device-config configmaps/hami-scheduler-device
  report hami volcano
  assert_status 0
  assert_lacks "$stderr" "you lack"
  run ! kubectl get configmaps -A --as "$user"

  grant inspect-gpushare-devices resourceslices.resource.k8s.io
  grant inspect-gpushare-configmaps configmaps kube-system
  report -v 6
  assert_stderr_has "volcano-vgpu-device-config"
  assert_lacks "$stderr" "HTTP 403"
}

@test "DRA's cards need the role for devices" {
  kubectl create -f - <<'YAML'
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: dra, labels: {extra: "", nvidia.com/gpu.present: "true", nvidia.com/gpu.count: "1"}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: dra, labels: {extra: ""}}
  spec:
    driver: gpu.nvidia.com
    nodeName: dra
    pool: {name: dra, generation: 1, resourceSliceCount: 1}
    devices: [{name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 16Gi}}}]
YAML
  grant inspect-gpushare nodes
  report dra
  assert_partial "list resourceslices"

  grant inspect-gpushare-devices resourceslices.resource.k8s.io
  report dra
  assert_status 0
  assert_json '[.complete, (.nodes[] | .scheme, .totalMiB)]' '[true,"dra",16384]'
}

@test "without nodes, they are known from their pods" {
  grant pods pods
  report
  assert_partial "list nodes"
  assert_json '[.nodes[] | [.name, .totalMiB, .allocatedMiB]]' \
    '[["gpu-0",null,19456],["gpu-1",null,40960],["gpu-2",null,38912],["gpu-3",null,23552]]'

  report gpu-1
  assert_partial "list nodes"
  assert_json '[.nodes[] | [.name, .allocatedMiB]]' '[["gpu-1",40960]]'
}

@test "pods of one namespace, named by -n or by the context" {
  grant nodes nodes
  grant pods pods web
  report -n web
  assert_partial "list pods in all namespaces"
  assert_stderr_has 'only those in "web"'
  assert_json '[.nodes[].gpus[].pods[].name] | sort' '["job-02","job-04","job-07","job-09"]'
  assert_json '[.nodes[0] | .totalMiB, .allocatedMiB]' '[30720,12288]'

  local by_flag=$output
  sed 's/{cluster: lab,/{namespace: web, cluster: lab,/' "$KUBECONFIG" >"$BATS_TEST_TMPDIR/config"
  report --kubeconfig "$BATS_TEST_TMPDIR/config"
  assert_equal "$output" "$by_flag"

  report -n web gpu-1
  assert_partial "list pods in all namespaces"
  assert_json '[.nodes[] | [.name, .allocatedMiB]]' '[["gpu-1",13312]]'

  gpushare --as "$user" -n web -d
  assert_status 4
  assert_has "$output" job-09
  assert_lacks "$output" job-08
}

@test "in a pod, its own namespace is the default" {
  "$TOOLS/as-pod" "$BATS_TEST_TMPDIR" true || skip "needs user and mount namespaces"
  grant pods pods web
  cd "$BATS_TEST_TMPDIR"
  echo unused >token
  echo web >namespace
  export KUBERNETES_SERVICE_HOST=127.0.0.1 KUBERNETES_SERVICE_PORT
  KUBERNETES_SERVICE_PORT=$(<"$LAB/port")

  run --separate-stderr "$TOOLS/as-pod" . kubectl-inspect-gpushare --as "$user"
  assert_status 4
  assert_stderr_has 'only those in "web"'
  POD_NAMESPACE=ml run --separate-stderr "$TOOLS/as-pod" . kubectl-inspect-gpushare --as "$user"
  assert_error 1 'not even in namespace "ml"'
}

@test "-n hides nothing from a user who may see all" {
  grant inspect-gpushare nodes
  report -n web
  assert_status 0
  assert_json .totals.allocatedMiB 122880
}

@test "pods of one namespace and no nodes" {
  grant pods pods web
  report -n web
  assert_partial "list nodes"
  assert_partial "list pods in all namespaces"
  assert_json '[.nodes[].name]' '["gpu-0","gpu-1","gpu-2"]'
}

@test "nodes only" {
  grant nodes nodes
  report
  assert_partial "list pods"
  assert_stderr_has "with -n"
  assert_json '[.nodes[].totalMiB]' '[30720,94208,39936,30720]'
  assert_json '[.nodes[].gpus[].pods[]]' '[]'

  gpushare --as "$user" gpu-2
  assert_equal "$(sed -n '2p;$p' <<<"$output" | xargs)" "gpu-2 192.0.2.12 -/39 -/39 -/39 (-%)"
  gpushare --as "$user" gpu-2 -d
  assert_has "$(xargs <<<"$output")" "Allocated : - (-%) Total : 39"
  for view in nodes gpus; do
    gpushare --as "$user" "$view" -o csv
    assert_equal "$(column_of ALLOCATED_MIB <<<"$output" | sort -u)" ""
  done
  gpushare --as "$user" -o prometheus
  assert_lacks "$output" "allocated_bytes{"
}

@test "a right to one node by name serves for that node" {
  grant one-node nodes/gpu-1
  grant pods pods
  report gpu-1
  assert_status 0
  assert_json '[.complete, .nodes[].freeMiB]' '[true,53248]'

  report gpu-0 gpu-1
  assert_status 4
  assert_json '[.complete, (.nodes[] | [.name, .totalMiB])]' '[false,["gpu-0",null],["gpu-1",94208]]'
}

@test "a named node that may not be seen is not said to be missing" {
  grant pods pods web
  report -n web gpu-3
  assert_status 4
  assert_stderr_has "you lack the right to list nodes"
  assert_lacks "$stderr" "not found"
}

@test "neither nodes nor pods is an error" {
  gpushare --kubeconfig "$LAB/viewer.kubeconfig" -n web
  assert_error 1 "neither nodes nor pods" 'namespace "web"' 'User "viewer" cannot list'
  gpushare --kubeconfig "$LAB/viewer.kubeconfig" -o json gpu-0
  assert_error 1 "neither nodes nor pods" 'namespace "default"'
}
