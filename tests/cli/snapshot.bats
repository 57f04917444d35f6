#!/usr/bin/env bats
# Snapshots: what they leave out, and how they are read.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  kubectl-inspect-gpushare snapshot --demo >demo.json 2>/dev/null
}

@test "a snapshot has no environment, command line or foreign annotation" {
  {
    gpushare_node n1 30 2 '.metadata.annotations.note = "SECRET"'
    gpushare_pod a n1 3 0 '.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"] = "SECRET"
      | .spec.containers[0] += {env: [{name: "KEY", value: "SECRET"}], command: ["run", "--memory-unit=SECRET"]}
      | .spec.initContainers = [{name: "init", args: ["SECRET"]}]'
    gpushare_pod plugin n1 0 0 '.metadata.labels.component = "gpushare-device-plugin"
      | .spec.containers[0].command = ["plugin", "--token", "SECRET", "-memory-unit", "GiB", "--client-key=SECRET"]'
    jq -n '{kind: "ConfigMap", metadata: {name: "unhealthy-gpu-n1", namespace: "kube-system"}, data: {gpus: "1", key: "SECRET"}}'
    jq -n '{kind: "ConfigMap", metadata: {name: "other", namespace: "kube-system"}, data: {gpus: "SECRET"}}'
    jq -n '{kind: "Secret", metadata: {name: "s", namespace: "ml"}, data: {key: "SECRET"}}'
  } | as_list >cluster.json
  gpushare snapshot --from cluster.json
  assert_lacks "$output" SECRET
  assert_json '[.items[].spec.containers[]?.args // empty]' '[["--memory-unit=GiB"]]'
  assert_json '[.items[].data // empty]' '[{"gpus":"1"}]'
}

@test "a snapshot has the pods of nodes without GPUs too, since they may attract or repel others" {
  local plain='.spec.containers[0].resources.limits = {cpu: "1"}'
  {
    gpushare_node n1 30 2 && plain_nodes
    gpushare_pod beside n1 0 0 "$plain" && gpushare_pod elsewhere plain-1 0 0 "$plain"
    gpushare_pod misplaced plain-1 1 0
  } | as_list >cluster.json
  gpushare snapshot --from cluster.json
  assert_json '[.items[] | select(.kind == "Pod").metadata.name]' '["beside","elsewhere","misplaced"]'
}

@test "why and fit give each case's answers from its snapshot too" {
  "$TOOLS/run-cases" --snapshot --only why,fit "$(command -v kubectl-inspect-gpushare)" "$CASES"/*.json "$CASES"/*.yaml
}

@test "what a snapshot of format 1 lacks of a rule is unknown" {
  local term='{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "kubernetes.io/hostname"}]}' spec
  for spec in "{affinity: {podAntiAffinity: $term}}" '{volumes: [{persistentVolumeClaim: {}}]}' \
    '{topologySpreadConstraints: [{topologyKey: "kubernetes.io/hostname", whenUnsatisfiable: "DoNotSchedule"}]}'; do
    {
      gpushare_node n1 30 2 '.metadata.labels["kubernetes.io/hostname"] = "n1"'
      gpushare_pod runs n1 1 0 && gpushare_pod waits "" 1 0 "del(.metadata.annotations) | .spec += $spec"
    } | as_list | kubectl-inspect-gpushare snapshot --from - | jq '.formatVersion = 1' >old.json
    gpushare why -o json --from old.json
    assert_json '[.pods[] | .verdict, .cause]' '["unknown","unchecked"]'
  done
}

@test "a snapshot keeps its capture time, through YAML and sorted keys too" {
  kubectl-inspect-gpushare snapshot --demo -o yaml >demo.yaml
  jq -S . demo.json >sorted.json
  for file in demo.json demo.yaml sorted.json; do
    gpushare pods --from "$file"
    assert_equal "$output" "$(kubectl-inspect-gpushare pods --demo)"
    gpushare snapshot --from "$file"
    diff <(jq -S . <<<"$output") sorted.json
  done
}

@test "a snapshot of each released format still opens" {
  for file in "$ROOT"/tests/snapshots/format-*.json; do
    gpushare -o json --from "$file"
    assert_status 0
    assert_json '[.nodes[] | [.name, .scheme, .allocatedMiB, .allocatedSlots]]' \
      '[["hami","hami",12288,3],["share","gpushare",9216,null],["sliced","time-slicing",null,2]]'
    assert_json '[.waiting[].name]' '["late"]'
  done
  [[ -f $ROOT/tests/snapshots/format-$(jq .formatVersion demo.json).json ]]
}

@test "a newer, damaged or repeated snapshot is refused" {
  gpushare --from <(jq '.formatVersion = 99' demo.json)
  assert_error 1 "format version 99" "newer release"
  gpushare --from <(jq 'del(.formatVersion)' demo.json)
  assert_error 1 formatVersion
  gpushare --from <(jq '.lists[0].state = "fine"' demo.json)
  assert_error 1 'list "nodes"'
  gpushare --from <(kubectl-inspect-gpushare snapshot --demo -o yaml | head -n 300)
  assert_error 1 "cut short"
  gpushare --from demo.json --from demo.json
  assert_error 1 'second snapshot of context "demo"'
}

@test "snapshots of two contexts are two clusters" {
  gpushare by scheme --scheme whole -o json --from demo.json --from <(jq '.context = "copy"' demo.json)
  assert_json '[.rows[] | [.context, .podCount]]' '[["copy",2],["demo",2]]'
}

@test "a plain file adds its objects to a snapshot" {
  gpushare -o json --from demo.json --from <(gpushare_pod extra t4-2 5 1) t4-2
  assert_json '.nodes[0] | [.context, .gpus[1].allocatedMiB]' '["demo",5120]'
}

@test "a snapshot is JSON or YAML" {
  gpushare snapshot --demo -o csv
  assert_error 2 "json or yaml"
}

@test "with DRA's slices forbidden, no node is flatly said to have no GPUs" {
  plain_nodes | as_list | kubectl-inspect-gpushare snapshot --from - |
    jq '(.lists[] | select(.name == "dra-slices").state) = "forbidden"' >plain.json
  gpushare --from plain.json
  assert_stderr_has "no GPU nodes, unless in resourceslices, which could not be listed"
  gpushare --from plain.json plain-1
  assert_stderr_has "node plain-1 has no GPUs, unless in resourceslices"
}
