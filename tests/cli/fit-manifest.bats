#!/usr/bin/env bats
# `fit -f` as a gate: what it prints. Its figures are tested by the case files, whose manifests these are.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

manifest() { # CASE FILE
  yaml_to_json <"$CASES/$1.yaml" | jq -r --arg file "$2.yaml" '.files[$file]'
}

fit() { # CASE FILE FLAG...
  manifest "$1" "$2" >manifest.yaml
  gpushare fit -f manifest.yaml --from "$CASES/$1.yaml" "${@:3}"
}

@test "a chart in a pipe gets its answer first, and a row for each GPU workload" {
  gpushare fit -f - --from "$CASES/fit-chart.yaml" < <(manifest fit-chart helm)
  assert_status 0
  assert_equal "$(head -n 7 <<<"$output")" "The manifest would fit, with its 3 GPU pods.

NAMESPACE  KIND         NAME   PODS  PLACED  FITS
ml         StatefulSet  big       1       1  yes
default    Job          small     2       2  yes

Passed over: Deployment web, Pod smoke."
}

@test "a chart with no GPU passes, and an empty pipe does not" {
  fit fit-chart none
  assert_status 0
  assert_equal "${lines[0]}" "The manifest needs no GPU."
  gpushare fit -f - --from "$CASES/fit-chart.yaml" </dev/null
  assert_error 1 stdin
}

@test "any answer but yes names the workload and the reason" {
  fit fit-chart order
  assert_status 3
  assert_equal "${lines[0]}" "Whether the manifest would fit cannot be told."
  assert_has "${lines[1]}" "Pod big: the order of the pods and the scheduler's choices may leave it no room"
  fit fit-job-kinds two-queued
  assert_equal "${lines[0]}" "The manifest would not fit."
  assert_has "${lines[1]}" "Job second: it waits in queue team"
}

@test "a rollout that stalls says where, and what would free it" {
  fit fit-rollouts rounded
  assert_status 3
  assert_has "${lines[0]}" "Deployment api would not fit: its rollout stalls with none of its new pods: on full, "
  assert_has "${lines[1]}" "maxUnavailable: 1"
  assert_has "${lines[3]}" "surge 1, unavailable 0"
}

@test "csv has a row for each node, or with several shapes for each workload" {
  fit fit-chart same -o csv --sort-by pods
  assert_equal "${lines[0]}" "CONTEXT,NODE,PODS,LIMIT,STRANDED_MIB,REASONS"
  fit fit-chart helm -o csv --sort-by pods
  assert_equal "$output" "CONTEXT,NAMESPACE,KIND,NAME,PODS,PLACED,FITS,ROLLOUT,QUEUE,REASON
,ml,StatefulSet,big,1,1,yes,,,
,default,Job,small,2,2,yes,,,"
}

@test "--replicas needs one template of GPU pods" {
  for file in helm daemon; do
    fit fit-chart "$file" --replicas 2
    assert_error 2 --replicas "one template"
  done
}

# No search could try all the orders of these.
@test "large charts and rollouts get a plain answer" {
  deployment() { # NAME REPLICAS GPUS [FILTER]
    jq -nc --arg name "$1" --argjson replicas "$2" --arg gpus "$3" '{kind: "Deployment", metadata: {$name}, spec: {$replicas,
      template: {metadata: {labels: {app: $name}}, spec: {containers: [{resources: {limits: {"nvidia.com/gpu": $gpus}}}]}}}}
      | .spec.template.spec |= ('"${4:-.}"')'
  }
  answer_is() { # EXPECTED; the manifest is on stdin
    gpushare fit -f - --from cluster.json -o json
    assert_json .fits "$1"
  }
  # 30 nodes of 8 GPUs in 3 zones. Deployment old fills the first 20.
  jq -n '{items: [(range(30) | {kind: "Node", metadata: {name: "n\(.)", labels: {host: "n\(.)", zone: "z\(. % 3)", full: "\(. < 20)"}},
      status: {capacity: {pods: 110, "nvidia.com/gpu": 8}, conditions: [{type: "Ready", status: "True"}]}}),
    (range(160) | {kind: "Pod", metadata: {name: "old-\(.)", labels: {app: "old", "pod-template-hash": "h"},
      ownerReferences: [{apiVersion: "apps/v1", kind: "ReplicaSet", name: "old-h", controller: true}]},
      spec: {nodeName: "n\(. % 20)", containers: [{resources: {limits: {"nvidia.com/gpu": 1}}}]}})]}' >cluster.json
  local spread='.topologySpreadConstraints = [{maxSkew: 1, topologyKey: "zone", labelSelector: {matchLabels: {app: "a"}}}]'
  local apart='.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution = [{topologyKey: "host", labelSelector: {matchLabels: {app: "a"}}}]'

  # To keep a pod of 4 off 10 nodes takes 50 GPUs, and the others have 44.
  answer_is true < <(deployment a 20 1 && deployment b 6 2 && deployment c 4 4)
  answer_is true < <(deployment a 12 1 "$spread" && deployment b 6 2)
  answer_is true < <(deployment a 10 1 "$apart" && deployment b 3 2)
  answer_is true < <(deployment old 160 1 '.nodeSelector.full = "true"')
  # Ten small pods could take a GPU of each free node.
  answer_is null < <(deployment a 10 1 && deployment b 1 8)
  answer_is false < <(deployment a 10 1 && deployment b 11 8)
}

@test "a hundred rollouts fit on a cluster that is less than half full" {
  local pod='{containers: [{resources: {limits: {"nvidia.com/gpu": 1}}}]}'
  jq -n '{items: [(range(100) | {kind: "Node", metadata: {name: "n\(.)"},
      status: {capacity: {cpu: 64, pods: 110, "nvidia.com/gpu": 8}, conditions: [{type: "Ready", status: "True"}]}}),
    (range(300) | {kind: "Pod", metadata: {name: "p\(.)", ownerReferences: [{kind: "ReplicaSet", name: "d\(. / 3 | floor)-h"}]},
      spec: ({nodeName: "n\(. % 100)"} + '"$pod"')})]}' >cluster.json
  jq -n 'range(100) | {kind: "Deployment", metadata: {name: "d\(.)"}, spec: {replicas: 3, template: {spec: '"$pod"'}}}' >chart.json
  gpushare fit -f chart.json --from cluster.json -o json
  assert_json '[.fits, .requested, .workloads[99].rollout]' '[true,300,"surge 1, unavailable 0"]'
}

@test "in a fleet, one cluster has to take a whole chart, and the replicas of one workload add up" {
  snapshot_of() { # CONTEXT NODE
    yaml_to_json <"$CASES/fit-chart.yaml" | jq --arg node "$2" '.items |= map(select(.kind != "Node" or (.metadata.name | test($node))))' |
      kubectl-inspect-gpushare snapshot --from - | jq --arg context "$1" '.context = $context' >"$1.json"
  }
  snapshot_of east '[ac]'
  snapshot_of west '[bc]'
  snapshot_of both .
  manifest fit-chart order >order.yaml
  gpushare fit -f order.yaml --from east.json --from west.json
  assert_status 3
  assert_equal "${lines[0]}" "The manifest would not fit in any of the clusters."

  manifest fit-chart hook >hook.yaml
  gpushare fit -f hook.yaml --from east.json --from both.json
  assert_status 0
  assert_equal "${lines[0]}" "The manifest would fit in both, with its 5 GPU pods."

  gpushare fit -f - --replicas 8 -o json --from east.json --from west.json <<<'{kind: Pod, spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}'
  assert_json '[.fits, .count, [.workloads[] | [.context, .placed]]]' '[true,8,[["east",4],["west",4]]]'
}

@test "workloads that share a reason have it said once" {
  fit fit-chart same -l name=c
  assert_status 3
  assert_has "${lines[1]}" ". Likewise "
}

deployment() { # NAME GIB
  cat <<YAML
apiVersion: apps/v1
kind: Deployment
metadata:
  name: $1
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: sidecar
        resources:
          limits:
            cpu: 1
      - name: main
        resources:
          limits:
            aliyun.com/gpu-mem: $2
YAML
}

fit_on_one_card() { # FLAG...
  gpushare fit --from <(gpushare_node n1 16 1 '.status.allocatable += {pods: "9", cpu: "9"}' && echo '{"kind": "PodList"}') "$@"
}

@test "all workloads count, however their files are joined" {
  deployment a 10 >a.yaml
  deployment b 8 >b.yaml
  cat a.yaml b.yaml | gzip >both.gz
  for flags in '-f both.gz' '-f a.yaml -f b.yaml' '-f a.yaml b.yaml'; do
    # shellcheck disable=SC2086 # several words
    fit_on_one_card $flags -o json
    assert_json '[.fits, .requested, .count, [.workloads[].name]]' '[false,2,1,["a","b"]]'
  done
}

@test "an error names the line of what is wrong, in YAML and in JSON" {
  while IFS='|' read -r edit message; do
    { deployment a 1 && echo --- && deployment b 2 | sed "$edit"; } >wrong.yaml
    deployment b 2 | sed "$edit" | yaml_to_json | jq '{kind: "List", items: [.]}' >wrong.json
    { deployment a 1 | yaml_to_json && printf '\n---\n' && sed 1,18d wrong.yaml; } >mixed.yaml
    for file in wrong.yaml wrong.json mixed.yaml; do
      fit_on_one_card -f $file
      assert_error 1 "reading $file: line $(grep -nE 'wrong|deployment' $file | cut -d: -f1): $message"
    done
  done <<'CASES'
s/mem: 2/mem: wrong/|Deployment b: "wrong" is not a quantity of aliyun.com/gpu-mem
s/replicas: 1/replicas: wrong/|the field "replicas" of Deployment b is malformed
16s/$/ wrong/;17d|the field "limits" of Deployment b is malformed
s/Deployment/deployment/|the kind "deployment" has to be written Deployment
s/Deployment/wrong./|the kind "wrong." is not valid
CASES
}

@test "an object with no kind is an error, not one that needs no GPU" {
  fit_on_one_card -f <(deployment a 1 && echo --- && deployment b 99 | sed /^kind/d)
  assert_error 1 "line 19: the object has no kind"
}

@test "a GPU in the wrong place of a container is an error with its line, not a pod that needs none" {
  local slip
  for slip in 'resources: {Limits:' 'resources: {limit:' 'resource: {limits:' 'resources: {limits: {}}, x: {limits:'; do
    gpushare fit --demo -f - <<<"kind: Pod
metadata: {name: p}
spec: {containers: [{name: c, $slip
  {nvidia.com/gpu: 99}}}]}"
    assert_status 1
    assert_stderr_has 'line 4: Pod p: nvidia.com/gpu is not under resources.limits'
  done
}
