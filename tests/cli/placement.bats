#!/usr/bin/env bats
# The why and fit commands as a user meets them. Their figures are tested by the case files.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  NODES=$CASES/placement-nodes.yaml
  CARDS=$CASES/placement-gpushare.yaml
  cd "$BATS_TEST_TMPDIR" || return
}

waiting_pod() { # NAME MEMORY [FILTER]
  gpushare_pod "$1" "" "$2" 0 "del(.metadata.annotations) | ${3:-.}"
}

@test "why leads with the verdict, its cause and the remedy" {
  {
    gpushare_node n1 32 2 '.status.allocatable.pods = "110"'
    gpushare_pod a n1 6 0
    gpushare_pod b n1 8 1
    waiting_pod w 12 '.status.conditions = [{type: "PodScheduled", status: "False", message: "0/1 nodes"}]'
  } | as_list >cluster.json
  gpushare why w --from cluster.json
  assert_status 0
  assert_equal "${lines[0]}" "not-now (fragmentation): ml/w"
  assert_equal "${lines[1]}" "It needs 12 GiB on one GPU, and although 18 GiB is free in all, no GPU has more than 10 GiB free."
  assert_has "${lines[2]}" "To do: "
  assert_equal "${lines[3]}" "  n1  GPU 0: 10 GiB free; GPU 1: 8 GiB free"
  assert_has "$output" "The scheduler last said:
  0/1 nodes
That agrees with this answer: no node takes the pod now."
}

@test "alike pods share a paragraph, and alike nodes a line unless -d is given" {
  {
    for n in {10..29}; do gpushare_node "n$n" 16 1; done
    waiting_pod w1 20
    waiting_pod w2 20
  } | as_list >cluster.json
  gpushare why --from cluster.json
  assert_equal "${lines[0]}" "never (too-large): ml/w1, ml/w2"
  gpushare why w1 --from cluster.json
  assert_has "$output" "20 nodes  GPU 0: 16 GiB free even when empty (n10, n11, n12 and 17 more)"
  gpushare why w1 --from cluster.json -d
  assert_equal "$(grep -c 'even when empty' <<<"$output")" 20
}

@test "of nodes that are full in many ways the nearest are shown, and many pods are counted" {
  {
    for n in {10..22}; do
      gpushare_node "n$n" 32 1
      gpushare_pod "d$n" "n$n" $((32 - n)) 0 '.metadata.ownerReferences = [{kind: "DaemonSet", name: "d"}]'
      waiting_pod "w$n" 30
    done
    gpushare_node small 16 1
  } | as_list >cluster.json
  gpushare why w10 --from cluster.json
  assert_has "$output" "
  n22       GPU 0: 22 GiB free
  n21       GPU 0: 21 GiB free
  11 nodes  their GPUs are too full (n20, n19, n18 and 8 more)
  small     GPU 0: 16 GiB free even when empty
"
  gpushare why --from cluster.json
  assert_has "${lines[0]}" "ml/w12 and 10 more"
  gpushare why --from cluster.json -o wide
  assert_has "${lines[0]}" "ml/w21, ml/w22"
  assert_has "$output" "  n10    GPU 0: 10 GiB free"
}

@test "nodes of other schemes share a line, and many specs wait for -o wide" {
  { gpushare_node n1 16 1 && waiting_pod w 4; } | as_list >cluster.json
  gpushare why w --from cluster.json --from "$CASES/fit-slots.yaml"
  assert_has "$output" "  4 nodes  not the kind of GPU asked for (mig, mps, sliced"
  gpushare why w --from cluster.json --from "$CASES/fit-slots.yaml" -o wide
  assert_has "$output" "  mps     its GPUs are offered in another way (mps)"
  gpushare fit --memory 4Gi --from "$CASES/fit-slots.yaml"
  assert_has "$output" "These nodes take 3 different specs"
  assert_lacks "$output" limits:
  gpushare fit --memory 4Gi --from "$CASES/fit-slots.yaml" -o wide
  assert_equal "$(grep -c limits: <<<"$output")" 3
  gpushare fit --memory 4Gi --cores 25 --from "$CASES/fit-slots.yaml"
  assert_equal "${lines[0]}" "6 pods with 4 GiB and 25% of compute on one GPU would fit."
  assert_equal "$(grep -c limits: <<<"$output")" 2
  gpushare fit --memory 4Gi --cores 25 --from "$CASES/fit-slots.yaml" --no-headers
  assert_equal "$(xargs <<<"$output")" "mps 4 GPUs whole 2 GPUs"
}

@test "a scheduler is called late only if all that it had against the pod was checked" {
  local expected message
  while IFS='|' read -r expected message; do
    {
      gpushare_node n1 16 1 '.status.allocatable.pods = "110"'
      waiting_pod w 4 ".status.conditions = [{type: \"PodScheduled\", status: \"False\", message: \"$message\"}]"
    } | as_list >cluster.json
    gpushare why w --from cluster.json -o json
    assert_json '.pods[0] | "\(.verdict) \(.cause) \(.schedulerAgrees) \(.notChecked | length)"' "\"$expected\""
  done <<'END'
fits late-scheduler false 0|0/1 nodes are available: 1 Insufficient aliyun.com/gpu-mem.
fits late-scheduler false 0|0/2 nodes are available: 1 Too many pods, 1 node(s) had untolerated taint {a.b/c: d}. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.
unknown unchecked null 1|0/2 nodes are available: 1 Insufficient cpu, 1 node(s) are outside the licence.
unknown unchecked null 1|0/1 nodes are available: 1 Insufficient NUMA cpu.
unknown unchecked null 1|running PreBind plugin: context deadline exceeded
END
}

@test "JSON lists only the nearest nodes for many pods in a large cluster, unless -d is given" {
  gpushare_node n 16 1 >node.json
  waiting_pod w 20 >pod.json
  copies() { # FILE COUNT
    jq --argjson count "$2" 'range($count) as $i | .metadata.name += "\($i)"' "$1"
  }
  local sizes='[.pods[] | [(.nodes | length), .nodesLeftOut]] | unique'
  { copies node.json 100 && copies pod.json 100; } | as_list >cluster.json
  gpushare why --from cluster.json -o json
  assert_json "$sizes" '[[100,0]]'
  { copies node.json 101 && copies pod.json 100; } | as_list >cluster.json
  gpushare why --from cluster.json -o json
  assert_json "$sizes" '[[5,96]]'
  gpushare why --from cluster.json -o json -d
  assert_json "$sizes" '[[101,0]]'
  gpushare why w7 --from cluster.json -o json
  assert_json "$sizes" '[[101,0]]'
}

@test "a name is looked for in -n, then in the default namespace, then anywhere" {
  {
    gpushare_node n1 16 1
    for namespace in default ml web; do waiting_pod x 1 ".metadata.namespace = \"$namespace\""; done
    for namespace in ml web; do waiting_pod y 1 ".metadata.namespace = \"$namespace\""; done
    waiting_pod z 1
  } | as_list >cluster.json
  for each in "web:x -n web" "default:x -n other" "default:x" "ml:ml/x -n web" "ml:z -n web"; do
    # shellcheck disable=SC2086 # several words
    gpushare why ${each#*:} --from cluster.json -o json
    assert_json '[.pods[].namespace]' "[\"${each%%:*}\"]"
  done
  gpushare why y --from cluster.json
  assert_error 2 "ml/y, web/y"
  gpushare why web/z --from cluster.json
  assert_error 1 'pod "web/z" not found'
}

@test "room that is being made for a pod is kept from those that are not more urgent" {
  {
    gpushare_node n1 16 1
    waiting_pod nominee 12 '.status.nominatedNodeName = "n1" | .spec.priority = 5'
    waiting_pod peer 12 '.spec.priority = 5'
    waiting_pod urgent 12 '.spec.priority = 6'
  } | as_list >cluster.json
  gpushare why --from cluster.json -o json
  assert_json '[.pods[].verdict]' '["fits","not-now","fits"]'
}

@test "a bound pod that missed the extender is told so" {
  { gpushare_node n1 32 2 && gpushare_pod lost n1 4 0 'del(.metadata.annotations)'; } | as_list >cluster.json
  gpushare why lost --from cluster.json -o json
  assert_json '.pods[0].verdict' '"wrong-scheduler"'
}

@test "what could not be read is unknown, and not a guess" {
  gpushare_node n1 16 1 | as_list >nodes.json
  waiting_pod w 4 | as_list >pods.json
  gpushare why --from pods.json -o json
  assert_json '.pods[0].verdict' '"unknown"'
  gpushare fit --memory 4G --from nodes.json -o json
  assert_status 3
  assert_json '[.count, .nodes[].count]' '[null,null]'
  { gpushare_node n2 16 1 && gpushare_pod odd n2 lots 0; } | as_list >odd.json
  gpushare why w --from odd.json --from pods.json -o json
  assert_json '.pods[0] | [.verdict, .nodes[0].fits]' '["unknown",null]'
  gpushare fit --memory 4G --from odd.json --from nodes.json
  assert_equal "${lines[0]}" "At least 4 pods with 4 GiB on one GPU would fit."
  gpushare fit --memory 4G --replicas 5 --from odd.json --from nodes.json
  assert_has "${lines[0]}" "would fit: perhaps too few for the 5 wanted."
  gpushare fit --memory 4G --from nodes.json
  assert_equal "${lines[0]}" "How many pods with 4 GiB on one GPU would fit cannot be told."
}

@test "what fit says to write is placed as often as it says" {
  gpushare_node n1 32 2 '.spec.taints = [{key: "nvidia.com/gpu", effect: "NoSchedule"}]' | as_list >cluster.json
  gpushare_pod a n1 6 0 | as_list >pods.json
  gpushare fit --memory 4.5G --from cluster.json --from pods.json -o json
  assert_json '[.count, .strandedMiB]' '[5,1024]'
  { echo 'kind: Pod' && jq -r '.specs[0].text' <<<"$output"; } >pod.yaml
  gpushare fit -f - --from cluster.json --from pods.json -o json <pod.yaml
  assert_json .count 5
}

@test "wrong usage is refused with a way out" {
  while IFS='|' read -r words message; do
    # shellcheck disable=SC2086 # several words
    gpushare $words --from "$CARDS"
    assert_error 2 "$message"
  done <<'END'
fit|as in --memory 8Gi
fit --memory 8|write 8Gi or 8Mi
fit --memory 0Gi|is not a size
fit --memory 99999999999Ti|too large: the most is 4096Ti
fit --memory 4097Ti|too large
fit --memory 99999999999999999999Gi|too large
fit --gpus 99999999999999999999|from 1 to 1024
fit --gpus 1 --replicas 2147483648|from 1 to 2147483647
fit --memory lots|is not a size
fit --memory 8Gi --gpus 0|--gpus takes a whole number
fit --memory 8Gi --cores 101|from 1 to 100
fit --memory 8Gi --replicas many|--replicas takes
fit --memory 8Gi -f pod.yaml|goes without
fit --memory 8Gi -o prometheus|json, yaml, csv or markdown
why -o prometheus|json, yaml, csv or markdown
why --uuid GPU-1|--uuid does not apply to why
why --node-selector a=b|--node-selector does not apply to why
why a/b/c/d|[NAMESPACE/]KIND/NAME
why a//c|[NAMESPACE/]KIND/NAME
why job/|[NAMESPACE/]KIND/NAME
why a -l b=c|not both
END
}

@test "a manifest that cannot be used is named with its fault" {
  while IFS='|' read -r text message; do
    printf '%b\n' "$text" >manifest.yaml
    gpushare fit -f manifest.yaml --from "$CARDS"
    assert_error 1 manifest.yaml "$message"
  done <<'END'
# Source: empty.yaml\n---|holds no object
kind: Job|has no containers
{"kind": "Pod", "spec": {"containers": 3}}|"containers"
kind: Pod\nspec: {containers: [{resources: {limits: {cpu: 2 cores}}}]}|"2 cores"
kind: Deployment\nspec: {replicas: -1, template: {spec: {containers: [{}]}}}|replicas
kind: Pod\nspec: {containers: [{}]}\n---\nkind: Job\nmetadata: {name: b}|Job b has no containers
END
}

@test "csv has a row for each pod or node" {
  gpushare why pair --from "$NODES" -o csv
  assert_has "${lines[1]}" "ml,pair,not-now,fragmentation,"
  assert_has "${lines[1]}" ",ml/three"
  gpushare fit --gpus 2 --from "$NODES" -o csv --sort-by -pods
  assert_equal "${#lines[@]}" 7
  assert_has "${lines[1]}" "idle,2,GPUs"
}

@test "what is stranded is unknown beside a pod on no known card" {
  { gpushare_node n1 32 2 && gpushare_pod a n1 6 1; } | as_list >cluster.json
  # Of 16 and 10 GiB, one pod leaves 2 and 10.
  gpushare fit --memory 14Gi --from cluster.json -o json
  assert_json '[.count, .strandedMiB]' '[1,12288]'
  gpushare fit --memory 14Gi --from cluster.json --from <(gpushare_pod b n1 12 0 'del(.metadata.annotations)') -o json
  assert_json '[.count, .strandedMiB]' '[1,null]'
}

@test "a malformed field that scheduling depends on leaves the verdict unknown, in a snapshot too" {
  { gpushare_node n1 16 1 && waiting_pod w 4 '.spec.tolerations = 3'; } | as_list >cluster.json
  gpushare snapshot --from cluster.json
  echo "$output" >saved.json
  local file
  for file in cluster.json saved.json; do
    gpushare why w --from "$file" -o json
    assert_json '.pods[0] | [.verdict, (.summary | contains("is malformed"))]' '["unknown",true]'
  done
}

@test "text from the cluster cannot steer the terminal" {
  {
    gpushare_node n1 16 1 '.spec.taints = [{key: "\u001b[2J", effect: "NoSchedule"}]'
    waiting_pod w 4 '.status.conditions = [{type: "PodScheduled", status: "False", message: "\u001b[2J"}]'
  } | as_list >cluster.json
  gpushare why w --from cluster.json
  assert_has "$output" '\x1b[2J'
  assert_lacks "$output" $'\e'
}
