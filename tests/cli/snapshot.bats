#!/usr/bin/env bats
# Snapshots: what they leave out, and how they are read.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../snapshots/planted

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  kubectl-inspect-gpushare snapshot --demo >demo.json 2>/dev/null
}

@test "no marker in a real field comes through, and saving again changes nothing" {
  gpushare snapshot --from "$PLANTED"
  assert_only_what_is_read "$output"
  assert_equal "$(kubectl-inspect-gpushare snapshot --from - <<<"$output")" "$output"
}

@test "no marker beside any field of any case comes through" {
  "$TOOLS/plant-markers" kubectl-inspect-gpushare "$CASES"/*.json "$CASES"/*.yaml
}

@test "of a plugin's command line, only its known flags and their plain values stay" {
  local words expected
  while IFS=$'\t' read -r words expected; do
    gpushare snapshot --from <(gpushare_pod plugin n1 0 0 ".metadata.labels.component = \"gpushare-device-plugin\"
      | .spec.containers[0].command = $words")
    assert_json '.items[0].spec.containers[0].args | join(" ")' "\"$expected\""
  done <<'TABLE'
["plugin", "--token", "SECRET", "-memory-unit", "MiB", "--key=a|b", "--mps"]	--memory-unit=MiB --mps=true
["sh", "-c", "plugin --memory-unit=MiB&&curl --mps=SECRET"]	--memory-unit=MiB
["sh", "-c", "plugin --health-check;SECRET"]	--health-check=true
["sh", "-c", "plugin --memory-unit\nSECRET"]	--memory-unit=
["sh", "-c", "# --memory-unit SECRET\nplugin --id=$(a | b) --x='; ' \\\n --memory-unit \"MiB\">SECRET"]	--memory-unit=MiB
["sh", "-c", "(plugin --memory-unit=$(cat /SECRET) --mps)"]	--memory-unit=$? --mps=true
["plugin", "--memory-unit", "MiB SECRET"]	--memory-unit=$?
["plugin", "--memory-unit=$(UNIT)"]	--memory-unit=$(UNIT)
TABLE
}

@test "provider IDs lose their accounts, and still lead to the same machines" {
  local id set=azure:///subscriptions/SECRET/resourceGroups/SECRET/providers/Microsoft.Compute/virtualMachineScaleSets
  local capi='apiVersion: "cluster.x-k8s.io/v1beta1", kind: "MachinePool"'
  for id in "a $set/a/virtualMachines/0" "b $set/b/virtualMachines/0" "c gce://SECRET-1/zone/vm" "d gce://SECRET-2/zone/vm"; do
    gpushare_node "${id% *}" 30 2 ".spec.providerID = \"${id#* }\""
    jq -n "{$capi, metadata: {name: \"${id% *}\", namespace: \"x\"}, spec: {clusterName: \"x\", providerIDList: [\"${id#* }\"]}}"
  done | kubectl-inspect-gpushare snapshot --from - --output-file saved.json
  assert_lacks "$(<saved.json)" SECRET
  gpushare groups -o json --from saved.json
  assert_json '[.groups[] | .name[-1:] + .nodeNames[]]' '["aa","bb","cc","dd"]'
}

@test "the names of files stay out, and so does all that an old snapshot quotes" {
  mkdir SECRET && echo '[{}]' >SECRET/SECRET.json
  jq '.failure = "at https://SECRET: HTTP 401 SECRET" | .sourceWarnings = ["SECRET", "C:/SECRET: passed over 1 item"]
    | .lists[0] += {state: "failed", reason: "SECRET: timed out"} | .lists[1] += {state: "forbidden", reason: "SECRET"}
    | .usage = {gaps: [{reason: "no usage from https://SECRET: HTTP 502 SECRET"}]}
    | .items += [{kind: "DaemonSet", metadata: {name: "SECRET"}, spec: {template: {}}}]' \
    "$ROOT/tests/snapshots/format-1.json" >old.json
  gpushare snapshot --from old.json --from SECRET/SECRET.json
  assert_lacks "$output" SECRET
  assert_json '[.failure, .lists[0].reason, .usage.gaps[0].reason, .sourceWarnings[1]]' \
    '["HTTP 401","timed out","no usage from Prometheus: HTTP 502","a file: passed over 1 item"]'
}

@test "a workload without GPUs stays if it belongs with one, or says whether its pod may be evicted" {
  workload() { # KIND NAME LIMITS OWNER
    jq -n --arg kind "$1" --arg name "$2" "{apiVersion: (if \$kind == \"Job\" then \"batch/v1\" else \"apps/v1\" end), \$kind,
      metadata: {\$name, namespace: \"ml\", ownerReferences: [${4:-}]},
      spec: {template: {spec: {containers: [{name: \"c\", resources: {limits: {$3}}}]}}}}"
  }
  local set='{apiVersion: "jobset.x-k8s.io/v1alpha2", kind: "JobSet", name: "set", controller: true}'
  {
    workload Job worker '"nvidia.com/gpu": 1' "$set" && workload Job driver 'cpu: 1' "$set"
    workload Job backup 'cpu: 1' && workload Job finished 'cpu: 1'
    workload Deployment odd '"example.com/card": 1' && workload Deployment web 'cpu: 1'
    gpushare_pod backup-1 n1 0 0 '.spec.containers[0].resources = {} | .metadata = {name: "backup-1", namespace: "ml",
      ownerReferences: [{apiVersion: "batch/v1", kind: "Job", name: "backup", controller: true}]}'
  } >cluster.json
  gpushare snapshot --from cluster.json
  assert_json '[.items[].metadata.name]' '["backup-1","odd","backup","driver","worker"]'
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

# With the plain build, which starts much sooner than a sanitized one.
@test "every command gives each case's answers from its snapshot too" {
  "$TOOLS/run-cases" --snapshot "$PLAIN_BUILD_DIR/kubectl-inspect-gpushare" "$CASES"/*.json "$CASES"/*.yaml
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

@test "snapshots that 2185d91 saved give its answers, also once they are saved again" {
  local file source folder=$ROOT/tests/snapshots/2185d91
  for file in "$folder"/*.json "$folder"/*.yaml; do
    gpushare snapshot --from "$file" --output-file again.json
    for source in "$file" again.json; do
      diff "${file%.*}.answers" <({
        kubectl-inspect-gpushare -o json --from "$source" || true
        kubectl-inspect-gpushare groups -o json --from "$source" || true
      } | jq -c -f "$folder/answers.jq")
    done
  done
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
