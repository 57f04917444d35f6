#!/usr/bin/env bats
# The guards of why's advice, beside the real Eviction API. Each node has one card, which the pod of
# its name holds, and a pod waits for just that node.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

NAMES=(free spare spent stale twice unwilling)

budget() { # NAME APP ALLOWED OBSERVED_GENERATION
  kubectl -n ml create poddisruptionbudget "$1" --selector "app=$2" --min-available 0
  kubectl -n ml patch poddisruptionbudget "$1" --subresource status --type merge \
    --patch "{\"status\": {\"disruptionsAllowed\": $3, \"observedGeneration\": $4}}"
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  cd "$BATS_FILE_TMPDIR" || return
  for name in "${NAMES[@]}"; do
    gpushare_node "$name" 16 1 '.metadata.labels.name = .metadata.name | .status.allocatable.pods = "110"'
    gpushare_pod "$name" "$name" 16 0 '.metadata.labels.app = .metadata.name
      | .metadata.ownerReferences = [{apiVersion: "apps/v1", kind: "StatefulSet", name: "app", uid: "1", controller: true}]
      | .metadata.annotations["karpenter.sh/do-not-disrupt"] = (.metadata.name == "unwilling" | tostring)
      | .status.conditions = [{type: "Ready", status: "True"}]'
  done | as_list >running.json
  for name in "${NAMES[@]}"; do
    gpushare_pod "for-$name" "" 16 0 \
      "del(.metadata.annotations) | .spec.nodeSelector.name = \"$name\" | .status.phase = \"Pending\""
  done | as_list >waiting.json
  "$TOOLS/load-cluster" "$LAB" running.json
  budget spare spare 1 1
  budget spent spent 0 1
  budget stale stale 1 0
  budget once twice 1 1
  budget again twice 1 1

  budget_lists >lists-before
  kubectl-inspect-gpushare why
  budget_lists >lists-after
  "$TOOLS/load-cluster" "$LAB" waiting.json

  kubectl apply -f "$ROOT/docs/rbac.yaml"
  kubectl create clusterrolebinding viewer --clusterrole inspect-gpushare --user viewer
  kubectl config set-credentials viewer --token "$(sed -n 's/,viewer,.*//p' "$LAB/tokens.csv")"
  kubectl config set-context viewer --cluster lab --user viewer
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_FILE_TMPDIR" || return
}

budget_lists() {
  kubectl get --raw /metrics |
    awk '/^apiserver_request_total.*"poddisruptionbudgets".*verb="LIST"/ { sum += $2 } END { print sum + 0 }'
}

is_evictable() { # POD
  jq -n --arg name "$1" '{apiVersion: "policy/v1", kind: "Eviction", metadata: {$name}}' |
    curl --disable --silent --fail --output /dev/null --noproxy '*' --cacert "$LAB/server.crt" \
      --oauth2-bearer "$(sed -n 's/,admin,.*//p' "$LAB/tokens.csv")" --json @- \
      "https://127.0.0.1:$(<"$LAB/port")/api/v1/namespaces/ml/pods/$1/eviction?dryRun=All"
}

@test "a budget keeps just the pods whose eviction the server refuses" {
  local refused
  refused=$(for name in "${NAMES[@]}"; do is_evictable "$name" || echo "$name"; done | jq -Rnc '[inputs]')
  assert_equal "$refused" '["spent","stale","twice"]'
  gpushare why -o json
  assert_json '[.pods[].passedOver[] | select(.reason == "budget") | .name]' "$refused"
  assert_json '[.pods[].makeRoom[].name]' '["free","spare"]'
}

@test "a snapshot keeps the budgets and the opt-outs" {
  kubectl-inspect-gpushare snapshot >saved.json
  gpushare why -o json --from saved.json
  assert_json '[.pods[] | .makeRoom[].name, .passedOver[].reason]' '["free","spare","budget","budget","budget","opted-out"]'
}

@test "budgets are listed only while a pod waits" {
  assert_equal "$(<lists-after)" "$(<lists-before)"
  gpushare why
  (($(budget_lists) > $(<lists-after)))
}

@test "of several clusters, the suggested plan is for that of its pod" {
  gpushare why ml/for-free --contexts lab
  assert_equal "$(grep -o 'plan room .*' <<<"$output")" "plan room ml/for-free --context lab"
  gpushare --contexts lab,viewer -o overview
  assert_has "$output" "kubectl inspect gpushare jobs --contexts lab,viewer"
}

@test "what may not be read is named, and the role of docs/rbac.yaml is enough" {
  local gaps='[.pods[0].notChecked[] | select(test("budgets|controllers"))]'
  gpushare why ml/for-free --context viewer -o json
  assert_json "$gaps" '["disruption budgets","the controllers of the pods that would leave"]'
  kubectl create clusterrolebinding evictions --clusterrole inspect-gpushare-evictions --user viewer
  eventually kubectl --context viewer auth can-i list poddisruptionbudgets --all-namespaces
  gpushare why ml/for-free --context viewer -o json
  assert_json "[.pods[0].makeRoom[].name, $gaps]" '["free",[]]'
  gpushare plan drain spent --context viewer -o json
  assert_json '[.blocked[] | .name, .reason]' '["spent","budget"]'
}
