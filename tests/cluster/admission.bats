#!/usr/bin/env bats
# What the real API server makes of a pod, and where the real scheduler puts one with fit's lines.
# ADMISSION_PODS=1000 tries more pods.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup_file() {
  start_control_plane
  has_control_plane || return 0
  "$TOOLS/scheduler" up "$LAB" 3>&-
  cd "$BATS_FILE_TMPDIR" || return
  as_json <"$CASES/fit-lines.yaml" | jq '.[0]' >cluster.json
  "$TOOLS/load-cluster" "$LAB" cluster.json
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_FILE_TMPDIR" || return
}

as_json() { # all documents of stdin, as an array
  python3 -c 'import json, sys, yaml; json.dump(list(yaml.safe_load_all(sys.stdin)), sys.stdout)'
}

# Sets $placed to the nodes of the pods, once the scheduler has answered for each.
are_scheduled() {
  placed=$(kubectl get pods -o json | jq -ce '.items | select(all(.status.conditions)) | map(.spec.nodeName) | sort')
}

# Pastes the first lines that fit prints into COUNT pods. No controller makes claims from a template here, so this does.
paste_lines() { # COUNT FLAG...
  kubectl delete pods --all --force 2>/dev/null
  kubectl-inspect-gpushare fit "${@:2}" -o json | jq -r '.specs[0].text' | as_json | jq --argjson count "$1" '
    . as $documents | range($count) | {metadata: {name: "p\(.)"}} as $named
    | ($documents[:-1][] | $named + {apiVersion, kind: "ResourceClaim", spec: .spec.spec}),
      ($documents[-1] * $named + {apiVersion: "v1", kind: "Pod"} | .spec.containers[0] += {name: "main", image: "app"}
       | .spec.resourceClaims[]? |= {name, resourceClaimName: $named.metadata.name})' | kubectl create -f -
  eventually are_scheduled
}

lists_asked_for() { # FLAG...
  kubectl-inspect-gpushare "$@" -v 6 2>&1 >/dev/null | grep -oE 'limitranges|(priority|runtime)classes' | sort -u | xargs
}

@test "pasted lines fill the nodes that are large enough, and no others" {
  paste_lines 4 --memory 30Gi --scheme whole
  assert_equal "$placed" '[null,"a100","a100","h100"]'
  paste_lines 2 --memory 60Gi --scheme whole
  assert_equal "$placed" '[null,"h100"]'
  paste_lines 6 --gpus 1 --scheme whole
  assert_equal "$placed" '[null,"a100","a100","h100","t4","t4"]'
  paste_lines 3 --memory 8Gi --scheme gpushare
  assert_equal "$placed" '[null,"in-gib","in-gib"]'
  paste_lines 2 --memory 8Gi --scheme dra
  assert_equal "$placed" '[null,"claimed"]'
}

@test "a class is fetched only for a pod that names one, and is needed then" {
  jq -n '{kind: "Pod", spec: {containers: [{name: "c", resources: {limits: {"nvidia.com/gpu": 1}}}]}}' >plain.json
  jq '.spec.runtimeClassName = "box"' plain.json >boxed.json
  assert_equal "$(lists_asked_for why)" limitranges
  assert_equal "$(lists_asked_for fit -f plain.json)" limitranges
  assert_equal "$(lists_asked_for fit -f boxed.json)" "limitranges runtimeclasses"

  kubectl create clusterrole basic --verb list --resource nodes,pods
  kubectl create clusterrolebinding basic --clusterrole basic --user viewer
  eventually kubectl --kubeconfig "$LAB/viewer.kubeconfig" get nodes
  gpushare fit -f plain.json -o json --kubeconfig "$LAB/viewer.kubeconfig"
  assert_json '[.count, (.notChecked | any(. == "limit ranges"))]' '[4,true]'
  gpushare fit -f boxed.json -o json --kubeconfig "$LAB/viewer.kubeconfig"
  assert_json '[.count, (.remarks[0] | test("you lack the right to list runtimeclasses"))]' '[null,true]'
}

@test "fit agrees with the API server on random pods, limit ranges, classes and quotas" {
  "$BATS_TEST_DIRNAME/admission/differential.py" 1 "${ADMISSION_PODS:-50}"
}
