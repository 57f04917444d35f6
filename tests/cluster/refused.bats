#!/usr/bin/env bats
# Jobs whose pods the API server refuses, with the real controller manager. No pod is ever placed.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

workloads() { # NAMESPACE
  kubectl create -n "$1" -f - <<'YAML'
apiVersion: v1
kind: List
items:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: train}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 4}}}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: serve}
  spec:
    replicas: 3
    selector: {matchLabels: {app: serve}}
    template:
      metadata: {labels: {app: serve}}
      spec:
        containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 2}}}]
YAML
}

is_denied() {
  kubectl -n closed run probe --image app --dry-run=server 2>&1 | grep -q "closed for the night"
}

has_status() {
  kubectl -n tight get resourcequota gpus -o jsonpath='{.status.used}' | grep -q gpu
}

has_refusals() { # NAMESPACE
  kubectl -n "$1" get events --field-selector reason=FailedCreate,involvedObject.kind=Job -o name | grep -q . &&
    kubectl -n "$1" get deployment serve -o jsonpath='{.status.conditions[*].type}' | grep -q ReplicaFailure
}

setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/controllers" up "$LAB" job,deployment,replicaset,resourcequota 3>&-
  kubectl create -f - <<'YAML'
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: g1}
  status:
    capacity: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}
    conditions: [{type: Ready, status: "True"}]
- {apiVersion: v1, kind: Namespace, metadata: {name: tight}}
- {apiVersion: v1, kind: Namespace, metadata: {name: closed}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus, namespace: tight}, spec: {hard: {requests.nvidia.com/gpu: 3}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: closed}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
    validations: [{expression: "request.namespace != 'closed'", message: closed for the night}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: closed}
  spec: {policyName: closed, validationActions: [Deny]}
YAML
  eventually has_status
  eventually is_denied
  workloads tight
  workloads closed
  eventually has_refusals tight
  eventually has_refusals closed
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
}

FIGURES='[.jobs[] | [.kind, .name, .state, .wantedPods, .placedPods, .verdict, .cause]]'

@test "jobs lists what a quota refuses, with pods or without" {
  gpushare jobs -n tight -o json
  assert_stderr_empty
  assert_json "$FIGURES" \
    '[["Deployment","serve","waiting",3,0,"not-gpu","refused"],["Job","train","waiting",1,0,"not-gpu","refused"]]'
}

@test "why gives the quota's figures" {
  gpushare why tight/job/train
  assert_status 0
  assert_has "$output" "exceeded quota: gpus"
  assert_has "$output" "requests.nvidia.com/gpu=4"

  gpushare why tight/deploy/serve -o json
  assert_json '[.jobs[] | .cause, .placeablePods]' '["refused",3]'
  assert_has "$(jq -r '.jobs[].summary' <<<"$output")" "requests.nvidia.com/gpu=3"
}

@test "why gives the words of a policy that refuses" {
  for job in job/train deploy/serve; do
    gpushare why "closed/$job" -o json
    assert_json '[.jobs[] | .verdict, .cause, .placedPods]' '["not-gpu","refused",0]'
    assert_has "$(jq -r '.jobs[].summary' <<<"$output")" "closed for the night"
  done
}

@test "a snapshot keeps the refusals" {
  kubectl-inspect-gpushare snapshot >"$BATS_TEST_TMPDIR/saved.json"
  gpushare jobs --from "$BATS_TEST_TMPDIR/saved.json" -o json
  assert_json '[.jobs[].cause]' '["refused","refused","refused","refused"]'
}

@test "once the quota is raised, an old event is not taken for a refusal" {
  kubectl -n tight patch resourcequota gpus --type merge --patch '{"spec": {"hard": {"requests.nvidia.com/gpu": 20}}}'
  kubectl -n tight annotate job train retry=now # the controller would back off
  eventually kubectl -n tight wait --for create pod -l job-name=train --timeout 1s
  gpushare why tight/job/train -o json
  assert_json '[.jobs[] | .wantedPods, .verdict]' '[1,"fits"]'
}
