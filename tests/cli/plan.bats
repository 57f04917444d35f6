#!/usr/bin/env bats
# `plan` on small clusters whose answers are worked out by hand.
# shellcheck disable=SC2154,SC2016 # bats' run sets stderr, and jq's variables are not the shell's
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

SHAPES='
def node($name; $gpus): {apiVersion: "v1", kind: "Node",
  metadata: {$name, labels: {"kubernetes.io/hostname": $name}},
  status: {capacity: {cpu: "16", pods: "110"}, conditions: [{type: "Ready", status: "True"}]}}
  | if $gpus == 0 then . else .status.capacity["nvidia.com/gpu"] = "\($gpus)"
    | .metadata.labels += {"nvidia.com/gpu.product": "H100", "nvidia.com/gpu.count": "\($gpus)", "nvidia.com/gpu.memory": "81920"} end;
def t4: .metadata.labels += {"nvidia.com/gpu.product": "T4", "nvidia.com/gpu.memory": "15360"};
def pod($name; $node; $gpus): {apiVersion: "v1", kind: "Pod",
  metadata: {$name, namespace: "ml", labels: {app: $name}, creationTimestamp: "2026-01-05T08:00:00Z",
             ownerReferences: [{apiVersion: "apps/v1", kind: "ReplicaSet", $name, controller: true}]},
  spec: {nodeName: $node, containers: [{name: "c", resources: {limits: (if $gpus > 0 then {"nvidia.com/gpu": "\($gpus)"} else {} end)}}]},
  status: {phase: (if $node == "" then "Pending" else "Running" end)}};
def cpus($count): .spec.containers[0].resources.requests.cpu = "\($count)";
def app($name): .metadata.labels.app = $name;
def bare: del(.metadata.ownerReferences);
def daemon: .metadata.ownerReferences[0].kind = "DaemonSet";
def of($version; $kind; $name): .metadata.ownerReferences[0] += {apiVersion: $version, $kind, $name};
def terminating: .metadata.deletionTimestamp = "2026-01-05T09:00:00Z";
def young: .status.startTime = "2026-03-05T08:00:00Z";
def budget($app; $allowed): {apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: {name: $app, namespace: "ml"},
  spec: {selector: {matchLabels: {$app}}}, status: {disruptionsAllowed: $allowed}};
def quota($hard; $used): {apiVersion: "v1", kind: "ResourceQuota", metadata: {name: "gpus", namespace: "ml"},
  spec: {hard: {"requests.nvidia.com/gpu": "\($hard)"}},
  status: {hard: {"requests.nvidia.com/gpu": "\($hard)"}, used: {"requests.nvidia.com/gpu": "\($used)"}}};
def deployment($name; $replicas; $gpus): {apiVersion: "apps/v1", kind: "Deployment", metadata: {$name, namespace: "ml"},
  spec: {$replicas, selector: {matchLabels: {app: $name}},
         template: (pod($name; ""; $gpus) | {metadata: {labels: .metadata.labels}, spec: {containers: .spec.containers}})}};
'

cluster() { # OBJECTS
  jq -n "$SHAPES"' {apiVersion: "v1", kind: "List", items: ['"$1"']}' >cluster.json
}

plan() { # WORD...
  gpushare plan "$@" --from cluster.json -o json
}

assert_moves() { # "POD>NODE ..."
  assert_status 0
  assert_json '[.moves[] | "\(.name)>\(.to)"] | join(" ")' "\"$1\""
}

assert_blocked() { # "POD:REASON ..."
  assert_status 3
  assert_json '[.steps, ([.blocked[] | "\(.name):\(.reason)"] | join(" "))]' "[[],\"$1\"]"
}

@test "drain: the greedy choice is taken back where it leaves a pod no room" {
  # With the 3 in the tightest gap, that of 4, only one 2 would fit: 3 goes to 5, beside a 2.
  cluster 'node("a"; 9), node("b"; 4), node("c"; 5), pod("three"; "a"; 3), pod("x"; "a"; 2), pod("y"; "a"; 2), pod("z"; "a"; 2)'
  plan drain a
  assert_moves "three>c x>c y>b z>b"
}

@test "drain: a pod without GPUs needs room too, and a daemon stays" {
  local objects='node("a"; 2), node("b"; 2), pod("gpu"; "a"; 1), (pod("web"; "a"; 0) | cpus(10)), (pod("agent"; "a"; 0) | daemon),
    (pod("db"; "b"; 0) | cpus(10) | bare)'
  cluster "$objects"
  plan drain a
  assert_blocked "web:no-room"
  cluster "$objects"', node("plain"; 0)'
  plan drain a
  assert_moves "gpu>b web>plain"
}

@test "drain: another pod makes way only if there is no way without" {
  local objects='node("a"; 2), node("b"; 2), node("c"; 2), pod("big"; "a"; 2), pod("old"; "b"; 1), (pod("new"; "c"; 1) | young)'
  cluster "$objects"
  plan drain a
  assert_moves "new>b big>c"
  cluster "$objects"', node("d"; 8)'
  plan drain a
  assert_moves "big>d"
  cluster "$objects"' | if .metadata.name == "big" then .spec.priority = -1 else . end'
  plan drain a
  assert_blocked "big:no-room"
}

@test "drain: nodes that can be emptied only in turn get an order" {
  # The pod of a needs all of b, whose own pod has to go first.
  cluster 'node("a"; 4), node("b"; 4), (node("c"; 2) | t4), pod("big"; "a"; 4), pod("small"; "b"; 1)'
  plan drain a b
  assert_blocked "big:no-room"
  assert_json '[.order, .emptiedNodes]' '[["b","a"],[]]'
  gpushare plan drain a b --from cluster.json
  assert_has "$output" "only one after another, in this order: b, a."
  assert_has "$output" "plan drain b --then a"
}

@test "a budget counts over the whole plan, and afresh for each round" {
  cluster 'node("a"; 2), node("b"; 2), node("c"; 8), (pod("x"; "a"; 1), (pod("y"; "b"; 1) | young) | app("api")), budget("api"; 1),
    (pod("anchor"; "c"; 1) | bare)'
  plan drain a b
  assert_blocked "x:budget"
  assert_json .order '["a","b"]'
  plan drain a --then b
  assert_moves "x>c"
  plan compact
  assert_moves "y>c"
}

@test "each guard keeps its pod, and the others are told where they could go" {
  cluster 'node("a"; 16), node("b"; 16), pod("free"; "a"; 1),
    (pod("daemon"; "a"; 1) | daemon),
    (pod("rank-0", "rank-1"; "a"; 1) | .metadata.labels["jobset.sigs.k8s.io/jobset-name"] = "train"),
    (pod("selective"; "a"; 1) | .spec.nodeSelector["kubernetes.io/hostname"] = "a"),
    (pod("tolerant"; "a"; 1) | .spec.tolerations = [{operator: "Exists"}]),
    (pod("unwilling"; "a"; 1) | .metadata.annotations["karpenter.sh/do-not-disrupt"] = "true"),
    (pod("grouped"; "a"; 1) | .spec.workloadRef = {name: "w", podGroup: "g"})'
  plan drain a
  assert_blocked "daemon:pinned grouped:unchecked rank-0:gang rank-1:gang selective:pinned tolerant:pinned unwilling:opted-out"
  assert_json '[[.moves[].name], .cutShort]' '[["free"],false]'
}

@test "a Job's retries count over the whole plan" {
  cluster 'node("a"; 2), node("b"; 2),
    {apiVersion: "batch/v1", kind: "Job", metadata: {name: "j", namespace: "ml"}, spec: {backoffLimit: 1}},
    (pod("x"; "a"; 1), (pod("y"; "a"; 1) | young)
     | of("batch/v1"; "Job"; "j"))'
  plan drain a
  assert_blocked "x:no-controller"
}

@test "a pod stays unless its controller is known to replace it" {
  cluster 'node("a", "b"; 16),
    ({name: "aborts", policies: [{event: "PodEvicted", action: "AbortJob"}]},
     {name: "ends", tasks: [{name: "t", policies: [{events: ["*"], action: "TerminateJob"}]}]},
     {name: "goes-on", policies: [{event: "TaskCompleted", action: "CompleteJob"}]}
     | {apiVersion: "batch.volcano.sh/v1alpha1", kind: "Job", metadata: {name, namespace: "ml"}, spec: del(.name)}),
    (pod("aborts", "ends", "goes-on"; "a"; 1) | of("batch.volcano.sh/v1alpha1"; "Job"; .metadata.name)
     | .metadata.labels["volcano.sh/task-spec"] = "t"),
    (pod("driver"; "a"; 1) | of("sparkoperator.k8s.io/v1beta2"; "SparkApplication"; "s")),
    (pod("head", "worker"; "a"; 1) | of("ray.io/v1"; "RayCluster"; "r") | .metadata.labels["ray.io/node-type"] = .metadata.name),
    (pod("odd"; "a"; 1) | of("example.com/v1"; "Experiment"; "e")),
    (pod("unseen"; "a"; 1) | of("batch/v1"; "Job"; "j"))'
  plan drain a
  assert_blocked "aborts:no-controller driver:no-controller ends:no-controller head:gang odd:unchecked"
  assert_json '[[.moves[].name], any(.notChecked[]; test("retries of Jobs"))]' '[["goes-on","unseen","worker"],true]'
}

@test "a StatefulSet's pod comes back under its name, from the newest template, once it is gone" {
  local objects='node("a", "b"; 8),
    {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "s", namespace: "ml"}, spec: {replicas: 3}, status: {updateRevision: "new"}},
    (pod("s-0"; "a"; 1), (pod("s-1"; "a"; 1) | .metadata.labels["controller-revision-hash"] = "old"), (pod("s-2", "s-3"; "a"; 1) | terminating)
     | of("apps/v1"; "StatefulSet"; "s") | .metadata.labels["controller-revision-hash"] //= "new")'
  cluster "$objects"
  plan drain a
  assert_blocked "s-1:unchecked s-2:unchecked"
  gpushare plan drain a --from cluster.json
  assert_has "$output" "No way was found to empty a."
  cluster "$objects"' | if .metadata.name == "a" then .status.conditions[0].status = "Unknown" else . end'
  plan drain a
  assert_blocked "s-0:no-controller s-1:unchecked s-2:unchecked"
}

@test "a budget holds no pod that the Eviction API lets go" {
  local objects='node("a", "b"; 4), (pod("ready"; "a"; 1), (pod("starting"; "a"; 1) | .status.phase = "Pending"),
    (pod("unready"; "a"; 1) | .status.conditions = [{type: "Ready", status: "False"}]
     | .status.containerStatuses = [{name: "c", state: {waiting: {reason: "CrashLoopBackOff"}}}]) | app("api"))'
  cluster "$objects"', (budget("api"; 0) | .status += {currentHealthy: 1, desiredHealthy: 2})'
  plan drain a
  assert_blocked "ready:budget unready:budget"
  for change in '.status += {currentHealthy: 1, desiredHealthy: 1}' '.spec.unhealthyPodEvictionPolicy = "AlwaysAllow"'; do
    cluster "$objects"', (budget("api"; 0) | '"$change)"
    plan drain a
    assert_blocked "ready:budget"
  done
}

@test "a pod that Kueue admits by itself has to get back into its queue" {
  local objects='node("a", "b"; 2),
    ({kind: "ResourceFlavor", metadata: {name: "f"}},
     {kind: "LocalQueue", metadata: {name: "main", namespace: "ml"}, spec: {clusterQueue: "team"}},
     {kind: "ClusterQueue", metadata: {name: "team"}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: ["nvidia.com/gpu"],
        flavors: [{name: "f", resources: [{name: "nvidia.com/gpu", nominalQuota: 2}]}]}]},
      status: {flavorsReservation: [{name: "f", resources: [{name: "nvidia.com/gpu", total: "2"}]}]}}
     | .apiVersion = "kueue.x-k8s.io/v1beta1"),
    (pod("x"; "a"; 1) | .metadata.labels += {"kueue.x-k8s.io/queue-name": "main", "kueue.x-k8s.io/managed": "true"}),
    (pod("whole"; "a"; 1) | .metadata.labels["kueue.x-k8s.io/queue-name"] = "main")'
  cluster "$objects"
  plan drain a
  assert_moves "whole>b x>b"
  assert_json .notChecked '["disruption budgets"]'
  cluster "$objects"' | select(.apiVersion == "v1")'
  plan drain a
  assert_json .notChecked '["disruption budgets","queues that were not read"]'
  for change in '(select(.kind == "LocalQueue") | .spec.stopPolicy) = "Hold"' '(select(.kind == "ClusterQueue") | .spec.stopPolicy) = "Hold"' \
    '(.. | .nominalQuota? | numbers) = 1'; do
    cluster "$objects | $change"
    plan drain a
    assert_blocked "x:quota"
  done
  cluster "$objects"', (deployment("next"; 1; 1) | .apiVersion = "batch/v1" | .kind = "Job" | .spec.suspend = true
    | .metadata.labels["kueue.x-k8s.io/queue-name"] = "main")'
  plan drain a
  assert_blocked "x:quota"
  assert_json '.blocked[0].detail' '"would not get back into queue main (a job waits)"'
}

@test "a pod stays if its scheduler's queue is over its limit" {
  for limit in 2 1; do
    cluster 'node("a", "b"; 2),
      {apiVersion: "scheduling.run.ai/v2", kind: "Queue", metadata: {name: "team"}, status: {allocated: {"nvidia.com/gpu": "2"}},
       spec: {resources: {gpu: {quota: 1, limit: '$limit'}, cpu: {quota: -1, limit: -1}, memory: {quota: -1, limit: -1}}}},
      (pod("x"; "a"; 2) | .spec.schedulerName = "kai-scheduler" | .metadata.labels["kai.scheduler/queue"] = "team")'
    plan drain a
    if ((limit == 2)); then assert_moves "x>b"; else assert_blocked "x:quota"; fi
  done
}

@test "no pod is sent to another kind of processor, or to a node that is being deleted" {
  cluster '(node("a"; 1) | .metadata.labels["kubernetes.io/arch"] = "amd64"), (node("b"; 1) | .metadata.labels["kubernetes.io/arch"] = "arm64"),
    (node("c"; 1) | terminating), pod("x"; "a"; 1)'
  plan drain a
  assert_blocked "x:unchecked"
  assert_json '.blocked[0].detail' '"fits on b, but its images may not run on arm64"'
}

@test "a spread over zones that honours taints cannot be judged under cordons" {
  cluster '(node("a", "b"; 2) | .metadata.labels.zone = "z"),
    (pod("x", "y"; "a"; 1) | .spec.topologySpreadConstraints = [{maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", nodeTaintsPolicy: "Honor",
       topologyKey: (if .metadata.name == "x" then "zone" else "kubernetes.io/hostname" end), labelSelector: {matchLabels: .metadata.labels}}])'
  plan drain a
  assert_blocked "x:unchecked"
}

@test "a pod without GPUs is steered too where another's affinity depends on it" {
  cluster 'node("a", "b"; 2), node("c", "d"; 0), (pod("cache"; "a"; 0) | cpus(2)),
    (pod("web"; "a"; 0) | .spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution =
      [{topologyKey: "kubernetes.io/hostname", labelSelector: {matchLabels: {app: "cache"}}}])'
  plan drain a
  assert_moves "cache>c web>c"
  assert_json '.steps[1]' '"kubectl cordon b d"'
}

@test "a pod that waits would take the place" {
  cluster 'node("a"; 1), node("b"; 1), pod("x"; "a"; 1), pod("waiting"; ""; 1)'
  plan drain a
  assert_blocked "x:quota"
  assert_json '.blocked[0].detail' '"would lose its place on b to ml/waiting, which waits"'
}

@test "a full quota lets a replacement in, unless a job lacks pods" {
  cluster 'node("a"; 1), node("b"; 1), pod("x"; "a"; 1), quota(1; 1)'
  plan drain a
  assert_moves "x>b"
  cluster 'node("a"; 1), node("b"; 1), pod("x"; "a"; 1), quota(1; 1), deployment("next"; 1; 1)'
  plan drain a
  assert_blocked "x:quota"
}

@test "a pod that waits for HAMi's quota would get that of an evicted one, for plan and why" {
  cluster '(node("a", "b"; 10) | .metadata.labels = {"kubernetes.io/hostname": .metadata.name}
      | .metadata.annotations["hami.io/node-nvidia-register"] =
        ([{id: "GPU-\(.metadata.name)", count: 10, devmem: 16384, devcore: 100, type: "NVIDIA-T4", health: true}] | tojson)),
    (pod("x"; "a"; 1), pod("next"; ""; 1),
     (pod("other"; ""; 1) | .metadata.namespace = "web" | .spec.nodeSelector["kubernetes.io/hostname"] = "a")
     | .spec.schedulerName = "hami-scheduler" | .spec.containers[0].resources.limits["nvidia.com/gpumem"] = "10000"
     | if .spec.nodeName == "" then . else .metadata.annotations["hami.io/vgpu-devices-allocated"] = "GPU-a,NVIDIA,10000,0:;" end),
    (quota(0; 0) | .spec.hard = {"limits.nvidia.com/gpumem": "12000"} | del(.status))'
  plan drain a
  assert_blocked "x:quota"
  gpushare why web/other --from cluster.json -o json
  assert_json '.pods[0] | [.makeRoom, .passedOver[].reason]' '[[],"quota"]'
}

@test "a smaller card is the last resort, and no way to compact" {
  local objects='node("a"; 8), pod("llm"; "a"; 1), (node("b"; 2) | t4), (pod("anchor"; "b"; 1) | bare)'
  cluster "$objects"', node("c"; 8)'
  plan drain a
  assert_moves "llm>c"
  cluster "$objects"
  plan drain a
  assert_moves "llm>b"
  assert_json .remarks '["Would get less GPU memory, and may not run in it: ml/llm."]'
  plan compact
  assert_moves ""
}

@test "room: the fewest pods move, and of those the youngest, as why says too" {
  cluster 'node("a", "b", "c"; 4), pod("a-1", "a-2"; "a"; 1), pod("old"; "b"; 1), (pod("new"; "c"; 1) | young), pod("big"; ""; 4)'
  plan room ml/big
  assert_moves "new>a"
  plan room --gpus 4
  assert_moves "new>a"
  assert_json '[.roomNodes, .remarks]' '[["c"],["ml/big waits for the same, and would get the room before a new pod."]]'
  gpushare why ml/big --from cluster.json
  assert_has "$output" "evict ml/new"
  assert_has "$output" $'For the commands:\n  kubectl inspect gpushare plan room ml/big --from cluster.json'
}

@test "room: each replica of a manifest gets its own" {
  cluster 'node("a", "b", "c"; 4), pod("x"; "a"; 1), pod("y"; "b"; 1), pod("z"; "c"; 2)'
  jq -n "$SHAPES"'deployment("train"; 2; 4)' >train.json
  plan room -f train.json
  assert_json '[.feasible, .roomNodes, (.moves | map(.to))]' '[true,["a","b"],["c","c"]]'
  plan room -f train.json --replicas 3
  assert_status 3
  assert_json .reason '"room was found for only 2 of 3 pods"'
}

@test "room: old pods that leave first make part of it" {
  cluster 'node("a"; 4), node("b"; 2), (pod("api"; "a"; 2) | of("apps/v1"; "ReplicaSet"; "api-1") | .metadata.labels["pod-template-hash"] = "1"),
    pod("x"; "a"; 2)'
  jq -n "$SHAPES"'deployment("api"; 1; 4) | .spec.strategy.type = "Recreate"' >api.json
  plan room -f api.json
  assert_moves "x>b"
  jq -n "$SHAPES"'deployment("api"; 1; 4)' >api.json
  plan room -f api.json
  assert_blocked "api:same-job"
}

@test "room: a member of a gang stands for as many as the gang needs" {
  local objects='node("a", "b", "c"; 2), node("spare"; 1), pod("x"; "a"; 1), (pod("y"; "b"; 1) | young), (pod("z"; "c"; 1) | bare),
    (pod("rank-0", "rank-1", "rank-2"; ""; 2) | bare | .metadata.labels["scheduling.x-k8s.io/pod-group"] = "train"),
    {apiVersion: "scheduling.x-k8s.io/v1alpha1", kind: "PodGroup", metadata: {name: "train", namespace: "ml"}, spec: {minMember: 2}}'
  cluster "$objects"
  plan room ml/rank-0
  assert_json '[.feasible, .roomNodes, ([.moves[].name] | sort)]' '[true,["a","b"],["x","y"]]'
  cluster "$objects"' | if .kind == "PodGroup" then .spec.minMember = 3 else . end'
  plan room ml/rank-0
  assert_blocked "z:no-controller"
}

@test "room: none is made for a pod that something else holds" {
  cluster 'node("a", "b"; 2), pod("x"; "a"; 1), pod("y"; "b"; 1), (pod("gated"; ""; 2) | .spec.schedulingGates = [{name: "example.com/gate"}])'
  plan room ml/gated
  assert_blocked ""
  assert_json '[.moves, (.reason | test("example.com/gate"))]' '[[],true]'
}

@test "room: no pod moves for one that a quota would refuse, or that matters less" {
  local objects='node("a", "b"; 2), pod("x"; "a"; 1), pod("y"; "b"; 1)'
  cluster "$objects"', quota(3; 2)'
  plan room --gpus 2 -n ml
  assert_blocked ""
  assert_json '[.moves, (.remarks[0] | test("quota ml/gpus"))]' '[[],true]'
  cluster "$objects"' | if .kind == "Pod" then .spec.priority = 5 else . end'
  plan room --gpus 2
  assert_blocked "x:priority y:priority"
}

@test "room: what fits needs no move, and a terminating pod only a wait" {
  cluster 'node("a"; 2), (pod("x"; "a"; 1) | terminating)'
  plan room --gpus 1
  assert_json '[.feasible, .moves, .steps]' '[true,[],[]]'
  plan room --gpus 2
  assert_json '[.feasible, .moves, any(.steps[]; test("wait.*metadata.name=x.*--for=delete"))]' '[true,[],true]'
}

@test "compact: a limit is spent on the best mix, not on the cheapest node" {
  # 8 cards for 3 moves is the best price, but twice 5 for 2 is more.
  cluster 'node("a"; 8), node("b", "c"; 5), node("d"; 16), (pod("anchor"; "d"; 1) | bare),
    pod("a-1", "a-2", "a-3"; "a"; 1), pod("b-1", "b-2"; "b"; 1), pod("c-1", "c-2"; "c"; 1)'
  plan compact --max-moves 4
  assert_json '[.emptiedNodes, .freedGpus, .models[0].before.freeGpusOnEmptyNodes, .models[0].after.emptyNodeCount]' '[["b","c"],10,0,2]'
  gpushare plan compact --max-moves 1 --from cluster.json
  assert_has "$output" "No further node can be emptied within 1 move."
}

@test "compact: an empty node is given up only for a larger one" {
  cluster 'node("a"; 8), node("b"; 8), pod("x"; "a"; 1)'
  plan compact
  assert_moves ""
  cluster 'node("a"; 8), node("b"; 2), pod("x"; "a"; 1)'
  plan compact
  assert_moves "x>b"
  assert_json .freedGpus 6
}

@test "compact: a filter keeps the plan within its nodes, and meters show what changes" {
  cluster 'node("a", "b"; 4), (node("c"; 2), node("d"; 4) | t4), pod("w"; "a"; 1), pod("x"; "b"; 1), pod("y"; "c"; 1), pod("z"; "d"; 1)'
  gpushare plan compact --model t4 --from cluster.json
  assert_has "$output" "1 node can be emptied with 1 move, which frees 4 GPUs."
  assert_has "$output" "T4     6     4     0 -> 4          3 -> 4"
  assert_has "$output" "c     ■■■■···· 1/2  ■■■■■■■■ 2/2"
  assert_has "$output" "d     ■■······ 1/4  ········ 0/4"
}

@test "the steps leave a cordon of the user's alone, and close only nodes that have room" {
  cluster 'node("a", "b", "c", "full"; 2), (node("closed"; 2) | .spec.unschedulable = true), pod("x"; "a"; 1),
    (pod("y"; "b"; 1), pod("z"; "full"; 2) | bare)'
  plan drain a
  assert_json '[.steps[] | select(test("cordon"))]' '["kubectl cordon a","kubectl cordon c","kubectl uncordon c"]'
}

@test "a pod that changes cards on its node cannot preempt elsewhere while that is cordoned" {
  for priority in 0 5; do
    {
      gpushare_node a 32 2 && gpushare_node b 16 1
      gpushare_pod x a 4 0 && gpushare_pod y a 8 1 && gpushare_pod full b 16 0 ".spec.priority = $priority"
    } | jq -s "$SHAPES"'{apiVersion: "v1", kind: "List", items: map(
      if .kind == "Node" then .status.allocatable.pods = "110" else .spec.priority //= 5 end
      | if .metadata.name == "x" then .metadata.ownerReferences = pod("x"; "a"; 0).metadata.ownerReferences else . end)}' >cluster.json
    gpushare_pod big "" 16 0 'del(.metadata.annotations) | .spec.priority = 5' >big.json
    plan room -f big.json
    assert_moves "x>a"
    assert_json 'any(.steps[]; . == "kubectl cordon b")' "$(jq -n "$priority < 5")"
  done
}

@test "commands that come from a snapshot say how old they are" {
  cluster 'node("a"; 1), node("b"; 1), pod("x"; "a"; 1)'
  plan drain a
  assert_stderr_empty
  kubectl-inspect-gpushare snapshot --from cluster.json | jq '.capturedAt = "2026-02-03T04:05:06Z"' >saved.json
  gpushare plan drain a --from saved.json -o json
  assert_moves "x>b"
  assert_stderr_has "note: the commands are for the cluster as it was at 2026-02-03 04:05 UTC"
}

@test "no name becomes shell syntax or a flag in a step" {
  mkdir bin
  printf '#!/bin/sh\nprintf "%%s\\n" "$@" >>words\n' >bin/kubectl
  chmod +x bin/kubectl
  for name in '$(touch pwned)' 'a;touch pwned' "it's \`touch pwned\`" $'a\ntouch pwned' '--all'; do
    export name
    cluster 'node("a", "\(env.name)-b", "\(env.name)-c"; 2), (pod(env.name; "a"; 1) | .metadata.namespace = "n \(env.name)")'
    plan drain a
    assert_status 0
    jq -r '.steps[]' <<<"$output" | PATH=$PWD/bin:$PATH sh -e
    gpushare plan drain a --from cluster.json
    grep '^  kubectl' <<<"$output" | PATH=$PWD/bin:$PATH sh -e
    [[ ! -e pwned ]]
  done
  grep -qxF '$(touch pwned)' words
  grep -qxF 'pod/--all' words
  grep -qxF 'node/--all-c' words
  run ! grep -q '^--all' words
}

@test "each format has the plan" {
  cluster 'node("a", "b"; 2), pod("x"; "a"; 1), (pod("y"; "a"; 1) | bare)'
  gpushare plan drain a --from cluster.json -o csv
  assert_status 3
  assert_equal "$(cut -d, -f2-7,9- <<<"$output")" "NAMESPACE,NAME,GPUS,FROM,TO,CARDS,BLOCKED,DETAIL
ml,x,1,a,b,,,
ml,y,1,a,,,no-controller,would not be recreated"
  gpushare plan drain a --from cluster.json -o prometheus
  assert_has "$output" 'gpushare_plan_blocked_pods{goal="drain",subject="a"} 1'
  promtool check metrics <<<"$output"
  gpushare plan drain a --from cluster.json -o markdown
  assert_has "$output" "**a cannot be emptied.**"
  gpushare plan compact --demo -o markdown
  assert_has "$output" $'\n    kubectl uncordon l40s-1 --context=demo\n'
}

@test "bad input gets a clear error" {
  cluster 'node("a.example", "b.one", "b.two"; 2), pod("x"; "a.example"; 1)'
  plan drain node/a
  assert_json .emptiedNodes '["a.example"]'
  plan drain nowhere
  assert_error 1 'node "nowhere" not found'
  plan drain b
  assert_error 2 "short for several nodes"
  plan drain
  assert_error 2 "plan drain takes NODE..."
  plan compact --max-moves -1
  assert_error 2 "--max-moves takes a whole number from 0 up"
  plan room
  assert_error 2 "plan room needs to know what the pod asks for"
  plan room ml/x --gpus 1
  assert_error 2 "not both"
  plan room ml/nobody
  assert_error 1 'pod "ml/nobody" not found'
  plan tidy
  assert_error 2 "plan takes one of drain|room|compact"
}
