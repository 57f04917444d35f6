#!/usr/bin/env bats
# diff, on files. tests/tools/check-outputs holds it to finding no change in any case file.
# shellcheck disable=SC2154,SC2016 # bats' run sets stderr; the variables are jq's
load ../tools/common
load ../tools/objects

BORN='.metadata.creationTimestamp = "2026-01-01T00:00:00Z"'
REBORN='.metadata.creationTimestamp = "2026-01-06T00:00:00Z"'
NOT_READY='.status.conditions[0].status = "False"'
WAITING='del(.spec.nodeName, .metadata.annotations) | .status.phase = "Pending"'

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  echo '{{' >broken
  export KUBECONFIG=$PWD/broken
}

# Two cards of 15 GiB.
t4() { # NAME [FILTER]
  gpushare_node "$1" 30 2 "$BORN"' | .metadata.labels["aliyun.accelerator/nvidia_name"] = "T4" | '"${2:-.}"
}

# Makes a snapshot of the objects on stdin.
save() { # CONTEXT DAY
  kubectl-inspect-gpushare snapshot --from - 2>/dev/null |
    jq --arg context "$1" --arg day "$2" '.context = $context | .capturedAt = "2026-01-\($day)T12:00:00Z"'
}

# Saves the demo as old.json, and with each item passed through the filter as new.json.
change_demo() { # FILTER
  kubectl-inspect-gpushare snapshot --demo >old.json 2>/dev/null
  jq "def named(\$name): select(.metadata.name == \$name); $1" old.json >new.json
}

# The snapshot as one who may not list that would have saved it.
forbid() { # LIST KIND FILE
  jq --arg list "$1" --arg kind "$2" \
    '(.lists[] | select(.name | startswith($list))).state = "forbidden" | del(.items[] | select(.kind == $kind))' "$3"
}

assert_changes() { # OLD NEW EXPECTED [FLAG...]
  gpushare diff "$1" "$2" -o json "${@:4}"
  assert_equal "$(jq -r '.changes[] | [.change, .node, .gpus, .pod, .detail | values | tostring] | join(" ")' <<<"$output")" "$3"
}

assert_models() { # EXPECTED
  assert_json '[.models[] | [.name, .before, .after, .difference]]' "$1"
}

write_pods() {
  {
    t4 n1 && t4 n2
    for name in goes grows hops jumps loses reborn stays; do gpushare_pod $name n1 2 0 "$BORN"; done
    gpushare_pod lands n1 3 0 "$WAITING"
    gpushare_pod ends n1 1 0
    gpushare_pod gives-up n1 3 0 "$WAITING"
  } | save prod 05 >old.json
  {
    t4 n1 && t4 n2
    gpushare_pod comes n2 5 0
    gpushare_pod grows n1 4 0 "$BORN"
    gpushare_pod hops n1 2 1 "$BORN"
    gpushare_pod jumps n2 2 0 "$REBORN"
    gpushare_pod loses n1 2 0 "$REBORN | $WAITING"
    gpushare_pod reborn n1 2 0 "$REBORN"
    gpushare_pod stays n1 2 0 "$BORN"
    gpushare_pod lands n2 3 0
    gpushare_pod ends n1 1 0 '.status.phase = "Succeeded"'
    gpushare_pod no-gpu n1 1 0 'del(.spec.containers[0].resources, .metadata.annotations)'
  } | save prod 07 >new.json
}

@test "each thing that can happen to a pod" {
  write_pods
  assert_changes old.json new.json "\
pod-came n2 [0] ml/comes 5Gi
pod-went n1 [0] ml/ends 1Gi
pod-went ml/gives-up waiting
pod-went n1 [0] ml/goes 2Gi
pod-resized n1 [0] ml/grows 2Gi to 4Gi
pod-moved n1 [1] ml/hops from n1:0
pod-moved n2 [0] ml/jumps from n1:0, recreated
pod-placed n2 [0] ml/lands 3Gi
pod-waits ml/loses from n1:0, recreated
pod-recreated n1 [0] ml/reborn 2Gi"
  assert_status 0
  assert_stderr_empty
  assert_models '[["T4",3,1,-2]]'
  assert_json '[.from, .to, .complete, .notChecked]' '["2026-01-05T12:00:00Z","2026-01-07T12:00:00Z",true,[]]'
  assert_json '.changes[6] | [.context, .fromNode, .fromGpus, .gpusBefore, .recreated]' '["prod","n1",[0],0.133,true]'
  gpushare diff old.json new.json
  assert_equal "${lines[0]}" "10 changes in the 2d after 2026-01-05 12:00 UTC."
  assert_equal "${lines[-1]}" "T4               3           1          -2"
}

@test "a Deployment's pods name each other only if they are its only two" {
  replica() { # DEPLOYMENT SUFFIX NODE
    gpushare_pod "$1-$2" "$3" 1 0 ".metadata.ownerReferences = [{kind: \"ReplicaSet\", name: \"$1\", controller: true}]"
  }
  { t4 n1 && t4 n2 && replica api a n1 && replica web a n1; } >old.json
  { t4 n1 && t4 n2 && replica api b n2 && replica web b n2 && replica web c n2; } >new.json
  gpushare diff old.json new.json -o json
  assert_json '[.changes[] | [.change, .counterpart]]' \
    '[["pod-went","ml/api-b"],["pod-came","ml/api-a"],["pod-went",null],["pod-came",null],["pod-came",null]]'
}

@test "each thing that can happen to a node, and to cards that are only counted" {
  offers() { echo ".status.allocatable[\"aliyun.com/gpu-mem\"] = \"$1\""; }
  local one_card='.status |= ((.capacity, .allocatable) = {"aliyun.com/gpu-mem": "15", "aliyun.com/gpu-count": "1"})'
  {
    for name in cordon down gone reborn sick taint unready; do t4 $name; done
    t4 drops "$(offers 15)" && t4 heals "$(offers 15)" && t4 opens '.spec.unschedulable = true' && t4 wakes "$NOT_READY"
    gpushare_pod orphan gone 1 0
  } >old.json
  {
    for name in added heals opens wakes; do t4 $name; done
    t4 cordon '.spec = {unschedulable: true, taints: [{key: "node.kubernetes.io/unschedulable", effect: "NoSchedule"}]}'
    t4 down "$(offers 0)" && t4 reborn "$REBORN" && t4 sick "$(offers 15)" && t4 unready "$NOT_READY"
    t4 taint '.spec.taints = [{key: "team", effect: "NoSchedule"}]' && t4 drops "$one_card"
    gpushare_pod orphan gone 1 0
    plain_nodes
  } >new.json
  assert_changes old.json new.json "\
node-appeared added 2 GPUs, T4
node-cordoned cordon Ready to Cordoned
node-failed down Ready to GPUsDown
gpu-gone drops 1 GPU, T4
node-gone gone 2 GPUs, T4
gpu-recovered heals 1 GPU, T4
node-uncordoned opens Cordoned to Ready
node-recreated reborn 2 GPUs, T4
gpu-failed sick 1 GPU, T4
node-tainted taint team
node-failed unready Ready to NotReady
node-recovered wakes NotReady to Ready
pod-went gone [0] ml/orphan 1Gi"
  # Before: 2 on each of six nodes, and 1 on gone, drops and heals. After: 2 on six, and 1 on sick and drops.
  assert_models '[["T4",15,14,-1]]'
}

@test "cards that are cut into other slots, or are of another model" {
  pair() { # NAME PRODUCT REPLICAS
    jq -n --arg name "$1" --arg product "$2" --argjson replicas "$3" '{apiVersion: "v1", kind: "Node",
      metadata: {$name, labels: {"nvidia.com/gpu.product": $product, "nvidia.com/gpu.count": "2", "nvidia.com/gpu.replicas": "\($replicas)"}},
      status: {capacity: {"nvidia.com/gpu": "\(2 * $replicas)"}, conditions: [{type: "Ready", status: "True"}]}}'
  }
  { pair same V100 1 && pair sliced V100 1 && pair swapped V100 1; } >old.json
  { pair same V100 1 && pair sliced V100-SHARED 4 && pair swapped A30 1; } >new.json
  assert_changes old.json new.json "\
node-reconfigured sliced V100 as 2 nvidia.com/gpu to V100 as 8 nvidia.com/gpu
node-reconfigured swapped V100 as 2 nvidia.com/gpu to A30 as 2 nvidia.com/gpu"
}

@test "cards with a UUID are followed by it" {
  change_demo '(.items[] | named("l40s-1").metadata.annotations["hami.io/node-nvidia-register"]) |=
    (sub("true,1,"; "false,1,") | sub("false,3,"; "true,3,") | sub("GPU-776d9d74"; "GPU-00000000"))'
  assert_changes old.json new.json "\
gpu-appeared l40s-1 [2] L40S
gpu-gone l40s-1 [2] L40S
gpu-failed l40s-1 [1] L40S
gpu-recovered l40s-1 [3] L40S"
  assert_models "$(kubectl-inspect-gpushare models --demo -o json |
    jq -c '[.models[] | (if .name == "L40S" then 1 else 0 end) as $more | [.name, .freeGpus, .freeGpus + $more, $more]]')"
}

@test "under every scheme, each pod and each node that is taken away is gone" {
  local file seen=""
  kubectl-inspect-gpushare snapshot --demo >demo.json 2>/dev/null
  kubectl-inspect-gpushare snapshot --from "$CASES/slots-unlisted.yaml" >other.json 2>/dev/null
  for file in demo.json other.json "$ROOT"/tests/snapshots/{format-1,2185d91/{kai,koordinator,mps,volcano-gpu-share}}.json; do
    kubectl-inspect-gpushare -o json --from "$file" >report.json 2>/dev/null
    seen+=$(jq -r '.nodes[].scheme' report.json)$'\n'
    jq '.items = []' "$file" >empty.json
    gpushare diff "$file" empty.json -o json
    assert_json '[.changes[] | [.change, .pod // .node]] | sort' "$(jq -c '[(.nodes[] | ["node-gone", .name]),
      (.waiting[], (.nodes[] | .unplaced[], .gpus[].pods[]) | ["pod-went", "\(.namespace)/\(.name)"])] | unique' report.json)"
  done
  assert_equal "$(grep -v '^null$\|^$' <<<"$seen" | sort -u)" \
    "$(kubectl-inspect-gpushare __complete --scheme "" | grep -v '^:' | sort)"
}

@test "a file does not differ from itself, nor from its copy in another format" {
  local old=$ROOT/tests/snapshots/format-1.json
  kubectl-inspect-gpushare snapshot --from "$old" -o yaml | gzip >old.yaml.gz
  mkdir folder && cp "$old" folder
  for new in "$old" "$ROOT/tests/snapshots/format-2.json" old.yaml.gz folder -; do
    assert_changes "$old" "$new" "" <old.yaml.gz
    assert_status 0
    assert_models '[[null,1,1,0],["L4",0,0,0],["Tesla-T4",0,0,0]]'
  done
  gpushare diff "$old" --from folder
  assert_equal "${lines[0]}" "No change."
}

@test "what format 1 did not save has not appeared" {
  as_format_1() { # CASE FILTER
    kubectl-inspect-gpushare snapshot --from "$CASES/$1" 2>/dev/null | jq ".formatVersion = 1 | del(.items[] | select($2))"
  }
  as_format_1 dra-hami.yaml '.kind == "ResourceSlice"' >old.json
  assert_changes old.json "$CASES/dra-hami.yaml" ""
  assert_json .notChecked '["the cards of n1, n2, n3, which one side cannot tell"]'
  as_format_1 slots-unlisted.yaml '.metadata.name == "on-measured"' >old.json
  assert_changes old.json "$CASES/slots-unlisted.yaml" ""
  assert_json .notChecked '["pods that format 1 did not save in OLD"]'
}

@test "slots that are withdrawn tell of a failure where cards cannot be counted" {
  shared() { # OFFERED
    jq -n --arg offered "$1" '{kind: "Node", metadata: {name: "n1"}, status: {conditions: [{type: "Ready", status: "True"}],
      capacity: {"nvidia.com/gpu.shared": "8"}, allocatable: {"nvidia.com/gpu.shared": $offered}}}'
  }
  shared 8 >old.json && shared 4 >new.json
  assert_changes old.json new.json "gpu-failed n1 number unknown"
  assert_changes new.json old.json "gpu-recovered n1 number unknown"
}

@test "metrics on one side make no change" {
  kubectl-inspect-gpushare snapshot --demo --usage >old.json 2>/dev/null
  gpushare diff old.json --demo -o json
  assert_json '[.changes, ([.models[].difference] | unique)]' '[[],[0]]'
}

@test "pods that one side could not see neither come nor go" {
  write_pods
  forbid pods Pod old.json >blind.json
  assert_changes blind.json new.json ""
  assert_status 4
  assert_models '[["T4",null,1,null]]'
  assert_json '[.complete, .notChecked]' '[false,["pods that OLD could not see"]]'
  assert_stderr_has "in OLD, you lack the right to list pods"
  gpushare diff new.json blind.json
  assert_equal "${lines[0]}" "No change in sight."
  gpushare diff blind.json new.json -o prometheus
  assert_lacks "$output" 'gpushare_diff_changes{'
  assert_lacks "$output" 'model="T4",side="before"'

  { t4 n1 && gpushare_pod mine n1 1 0 && gpushare_pod theirs n1 1 0 '.metadata.namespace = "web"'; } >all.json
  t4 n1 | save prod 07 | jq '.podNamespace = "ml"' >confined.json
  assert_changes all.json confined.json "pod-went n1 [0] ml/mine 1Gi"
  jq '(.lists[] | select(.name == "pods")).state = "filtered" | .podNamespace = null' confined.json >filtered.json
  assert_changes all.json filtered.json ""
}

@test "without nodes on one side, only pods change" {
  { t4 n1 && t4 n2 && gpushare_pod a n1 1 0; } | save prod 05 >old.json
  gpushare_pod a n1 1 1 >new.json
  assert_changes old.json new.json "pod-moved n1 [1] ml/a from n1:0"
  assert_models '[[null,0,null,null],["T4",3,null,null]]'
  assert_json .notChecked '["nodes that NEW could not see"]'
}

@test "without a scheme's objects on one side, the rest is still compared" {
  change_demo '(.items[] | named("dra-1").spec.unschedulable) = true'
  jq '{kind: "List", items: [.items[] | select(.kind == "Node" or .kind == "Pod")]}' new.json >plain.json
  gpushare diff old.json plain.json -o json
  assert_json '[.changes[] | [.change, .node]]' '[["node-cordoned","dra-1"]]'
  assert_json '.models[] | select(.name == "A10") | [.before, .after, .difference]' '[1,null,null]'
  assert_has "$output" "what only resourceslices tell, since NEW lacks them"

  { t4 n1 && t4 n2 && echo '{"kind": "ConfigMap", "metadata": {"name": "unhealthy-gpu-n1", "namespace": "kube-system"}, "data": {"gpus": "1"}}'; } >old.json
  { t4 n1 && t4 n2 '.status.allocatable["aliyun.com/gpu-mem"] = "15"'; } >new.json
  assert_changes old.json new.json "gpu-failed n2 1 GPU, T4"
  echo '{"kind": "ConfigMapList", "items": []}' >>new.json
  assert_changes old.json new.json $'gpu-recovered n1 [1] T4\ngpu-failed n2 1 GPU, T4'
}

@test "a model that one side cannot name has not become free" {
  { t4 n1 'del(.metadata.labels)' && gpushare_pod a n1 1 0; } >old.json
  { t4 n1 && gpushare_pod a n1 1 0; } >new.json
  assert_changes old.json new.json ""
  assert_models '[[null,1,0,null],["T4",null,1,null]]'
}

@test "different clusters are an error, and one cluster under two names is not" {
  t4 n1 | save prod 05 >prod.json
  t4 n2 | save staging 07 >staging.json
  gpushare diff prod.json staging.json
  assert_error 1 "different clusters: OLD is of context prod, NEW of context staging" --same-cluster
  assert_changes prod.json staging.json $'node-gone n1 2 GPUs, T4\nnode-appeared n2 2 GPUs, T4' --same-cluster
  t4 n1 "$REBORN" | save staging 07 >namesake.json
  gpushare diff prod.json namesake.json
  assert_error 1 "different clusters"
  t4 n1 | save renamed 07 >renamed.json
  assert_changes prod.json renamed.json ""
  assert_stderr_has "contexts prod and renamed share a node"
}

@test "with no node in common, the times of the nodes or a pod decide" {
  t4 n1 | save prod 05 >old.json
  t4 n2 | save prod 07 >older.json
  gpushare diff old.json older.json
  assert_error 1 "though both are of context prod"
  t4 n2 "$REBORN" | save prod 07 >replaced.json
  gpushare diff old.json replaced.json
  assert_status 0
  assert_stderr_has "every node has been replaced"

  t4 n1 >a.json
  t4 n2 "$REBORN" >b.json
  gpushare diff a.json b.json
  assert_error 1 "they share no node and no pod"
  gpushare_pod p n1 1 0 "$BORN | $WAITING" | tee -a a.json >>b.json
  gpushare diff a.json b.json
  assert_status 0
}

@test "several clusters are paired by name, and then by their nodes" {
  { t4 a1 | save a 05 && t4 b1 | save b 05 && t4 c1 | save c 05 && t4 d1 | save d 05; } >old.json
  {
    t4 a1 "$NOT_READY" | save a 07 && t4 b1 "$NOT_READY" | save z 07
    t4 c1 | save c 07 | jq '.failure = "HTTP 503" | .items = [] | .lists = []'
  } >new.json
  gpushare diff old.json new.json -o json
  assert_status 4
  assert_json '[.changes[] | [.context, .change, .node]]' '[["a","node-failed","a1"],["z","node-failed","b1"]]'
  assert_json '.notChecked[-1]' '"context d, which only OLD has"'
  assert_stderr_has "context c: partial report: in NEW, this cluster is missing"
  gpushare diff old.json --demo
  assert_error 1 "OLD is of contexts a, b, c"
}

@test "a newer OLD gets a warning" {
  write_pods
  gpushare diff new.json old.json
  assert_status 0
  assert_stderr_has "OLD is 2d newer than NEW"
}

@test "filters keep what matches on either side" {
  gpushare diff --demo -n vision -o json
  assert_json '[.changes[].change]' '["gpu-failed","pod-went","pod-placed"]'
  gpushare diff --demo --model l40s -o json
  assert_json '[.changes[].node, .models[].name]' '["l40s-1","l40s-1","L40S"]'
  gpushare diff --demo --scheme gpushare --no-headers
  assert_equal "$output" "pod-came  t4-1:3  serving/ocr-2  7Gi"
}

@test "CSV and Prometheus have the changes and the models" {
  gpushare diff --demo --model h100 -o csv
  assert_equal "$output" "\
CONTEXT,CHANGE,NODE,GPU,POD,FROM-NODE,FROM-GPU,COUNT,BEFORE,AFTER,MODEL,WORKLOAD,UUID,DETAIL
demo,pod-went,h100-1,,vision/gen-b6n3x,,,,2,0,H100,Job/gen,,2 GPUs
demo,pod-placed,h100-1,,vision/gen-z9f4q,,,,0,2,H100,Job/gen,,2 GPUs
demo,model-free,,,,,,,0,0,H100,,,"
  gpushare diff --demo -o prometheus
  assert_has "$output" 'gpushare_diff_changes{context="demo",change="pod-came"} 2'
  assert_has "$output" 'gpushare_diff_changes{context="demo",change="node-gone"} 0'
  assert_has "$output" 'gpushare_diff_free_gpus{context="demo",model="L40S",side="before"} 1'
}

@test "hostile names are safe in every format, and no page names a file" {
  local format name=$'=a|b,"c"\e[2J\n<i>\u202e'
  { t4 n1 && gpushare_pod p n1 1 0; } | save "$name" 05 >private-old.json
  { t4 n1 && gpushare_pod p n1 1 0 && t4 "$name" '.metadata.labels[] = $name' && gpushare_pod "$name" "$name" 1 0; } | save "$name" 07 >private-new.json
  for format in table wide json yaml csv markdown prometheus; do
    gpushare diff private-old.json private-new.json -o $format
    assert_status 0
    for part in $'\e' $'\u202e' $'\n<i>' private; do assert_lacks "$output" "$part"; done
    echo "$output" >$format
  done
  assert_equal "$(jq -r '.changes[1].pod' json)" "ml/$name"
  assert_equal "$(yaml_to_json <yaml | jq -c .)" "$(jq -c . json)"
  python3 -c 'import csv; rows = list(csv.reader(open("csv")))
assert len(rows) == 5 and all(len(row) == 14 and not any(f.startswith("=") for f in row) for row in rows), rows'
  assert_lacks "$(<markdown)" 'a|b'
}

@test "what is wrong with the command line is said before anything is read" {
  mkdir folder
  t4 n1 | tee a.json b.json >folder/c.json
  while IFS='|' read -r line expected; do
    # shellcheck disable=SC2086 # split on purpose
    gpushare diff $line <b.json
    assert_error 2 "$expected"
  done <<'END'
|diff takes OLD [NEW]
a.json a.json a.json|diff takes OLD [NEW]
--from a.json b.json|name OLD before --from
a.json b.json --demo|NEW cannot go with --demo
a.json a.json --from b.json|NEW cannot go with --from
a.json b.json --all-contexts|NEW cannot go with --all-contexts
- -|only one of OLD and NEW
- --from -|only one of OLD and NEW
a.json b.json --output-file ./a.json|would replace
a.json b.json --output-file b.json|would replace
a.json --from b.json --output-file b.json|would replace
a.json - --output-file b.json|would replace
folder a.json --output-file folder/c.json|would replace
a.json -w|--watch does not apply
END
  gpushare diff missing.json
  assert_error 1 "reading missing.json"
}
