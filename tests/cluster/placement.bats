#!/usr/bin/env bats
# why and fit on a real API server, which sends the details of nodes and pods as protobuf.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup_file() {
  start_control_plane
  has_control_plane || return 0
  cd "$BATS_FILE_TMPDIR" || return
  yaml_to_json <"$CASES/placement-nodes.yaml" >case.json
  jq -r '.files["nightly.yaml"]' case.json >nightly.yaml
  jq '.items |= map(select(.kind != "ResourceQuota"))' case.json >objects.json
  "$TOOLS/load-cluster" "$LAB" objects.json
  jq '.items[] | select(.kind == "ResourceQuota")' case.json >quota.json
  kubectl create -f quota.json
  kubectl -n small patch quota gpus --subresource status --patch-file quota.json
  kubectl -n small run five --image app --overrides '{"spec": {"schedulerName": "none"}}'
  kubectl create clusterrole nodes --verb list --resource nodes
  kubectl create clusterrolebinding nodes --clusterrole nodes --user viewer
  kubectl -n ml create role pods --verb list --resource pods
  kubectl -n ml create rolebinding pods --role pods --user viewer
  kubectl config set-credentials viewer --token "$(sed -n 's/,viewer,.*//p' "$LAB/tokens.csv")"
  kubectl config set-context narrow --cluster lab --user viewer --namespace ml
  kubectl config set-context small --cluster lab --user lab --namespace small
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_FILE_TMPDIR" || return
}

@test "the cluster, its snapshot and the file that filled it give the same answers" {
  # The file does not say how old its pods are, nor that there are no claims and no budgets.
  local answers='[.pods[] | [.name, .verdict, .cause, .nodes, [.makeRoom[].name], .remarks, .notChecked]]' expected
  local certain="$answers"' | map(select(.[0] != "unchecked") | .[:-1])'
  expected=$(kubectl-inspect-gpushare why -o json --from case.json | jq -c "$certain")
  gpushare why -o json
  assert_status 0
  assert_json '.pods | length' 16
  assert_json "$certain" "$expected"
  expected=$(jq -c "$answers" <<<"$output")
  kubectl-inspect-gpushare snapshot >saved.json
  gpushare why -o json --from saved.json
  assert_json "$answers" "$expected"
}

@test "a quota caps what fits" {
  gpushare fit -f nightly.yaml
  assert_status 3
  assert_has "$output" "There is room for 6, but quota small/gpus (requests.nvidia.com/gpu: 2 of 3 used) lets in 1."
}

@test "a name is looked for in the context's namespace" {
  gpushare why five --context small -n other -o json
  assert_json '[.pods[].namespace]' '["small"]'
  gpushare why five --context small -n ml -o json
  assert_json '[.pods[].namespace]' '["ml"]'
}

@test "with pods out of sight, only what is certain is said" {
  gpushare why --context narrow -o json
  assert_status 4
  assert_json '[.pods[] | select(.name | IN("five", "pair", "tolerant")) | .verdict]' '["never","not-now","unknown"]'
  assert_json '[.pods[].makeRoom[]]' '[]'
  gpushare fit --gpus 1 --context narrow -o json
  assert_status 3
  assert_json '[.count, .nodesWithUnknownCount]' '[null,3]'
}

@test "several contexts are judged each by itself" {
  gpushare fit --gpus 2 --contexts lab,small -o json
  assert_json '[.count, [.nodes[] | select(.count > 0) | .context]]' '[2,["lab","small"]]'
  gpushare why ml/pair --contexts lab,small
  assert_has "$output" "ml/pair (lab)"
  assert_has "$output" "ml/pair (small)"
}
