#!/usr/bin/env bats
# What the real `kubectl cluster-info dump` makes of a real kube-apiserver, read with --from.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load kubelet

# Beside the 1 + 2 + 4 GiB of the default namespace on card 0.
HELD='[[7168,["moved","same","stale"]],[8192,["train"]]]'

setup_file() {
  start_control_plane --kubelet-preferred-address-types InternalIP
  has_control_plane || return 0
  cd "$BATS_FILE_TMPDIR" || return

  # Each container's log is a list with a pod that is not there, and has no line feed at its end.
  mkdir kubelet
  kubelet_pods | head -c -1 >kubelet/pods.json
  echo 200 >kubelet/status
  "$TOOLS/mock-kubelet" kubelet "$LAB/server.crt" "$LAB/server.key" 127.0.0.1 &>kubelet/log 3>&- &
  echo $! >kubelet/pid
  eventually test -s kubelet/port

  server_objects 127.0.0.1 "$(<kubelet/port)" |
    jq --argjson pod "$(gpu_pod train 1 8 Running)" '.items += [$pod | .metadata.namespace = "ml"]' >objects.json
  "$TOOLS/load-cluster" "$LAB" objects.json
  gpu_pod serve 0 2 Pending | jq '{apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "serve", namespace: "ml"},
    spec: {replicas: 3, selector: {matchLabels: {app: "serve"}},
           template: {metadata: {labels: {app: "serve"}}, spec: {containers: .spec.containers}}}}' | kubectl create -f -
  for format in json yaml; do
    kubectl cluster-info dump -A -o $format >"all-$format.txt"
    kubectl cluster-info dump -A -o $format --output-directory "all-$format"
    kubectl cluster-info dump -o $format >"default-$format.txt"
    kubectl cluster-info dump -o $format --output-directory "default-$format"
  done
  kubectl cluster-info dump --namespaces ml,kube-system,kube-public,kube-node-lease >named.txt
}

teardown_file() {
  stop_control_plane
  [[ ! -e $BATS_FILE_TMPDIR/kubelet/pid ]] || kill "$(<"$BATS_FILE_TMPDIR/kubelet/pid")"
}

setup() {
  need_control_plane
  cd "$BATS_FILE_TMPDIR" || return
}

@test "a dump of all namespaces is the cluster, in each form and format" {
  grep -q '^}==== END logs' all-json.txt
  grep -q ghost all-yaml/ml/train/logs.txt
  for dump in all-{json,yaml}{,.txt}; do
    gpushare --from "$dump" -o json
    assert_status 0
    assert_stderr_empty
    assert_json "$CARDS" "$HELD"
    assert_json '.nodes[0].freeMiB' 17408
  done
}

@test "its Deployments are read too, though in YAML their kind comes last" {
  for dump in all-{json,yaml}{,.txt}; do
    gpushare jobs -n ml --from "$dump" -o json
    assert_json '[.jobs[] | [.kind, .name, .wantedPods]] | sort' '[["Deployment","serve",3],["Pod","train",1]]'
  done
}

@test "packed, saved by PowerShell, or named with wildcards" {
  for format in json yaml; do
    gpushare -o json --from <(gzip <"all-$format.txt")
    assert_json "$CARDS" "$HELD"
    gpushare -o json --from <(sed 's/$/\r/' "all-$format.txt" | iconv -t UTF-16)
    assert_json "$CARDS" "$HELD"
    gpushare -o json --from "all-$format"/*
    assert_status 0
    assert_json "$CARDS" "$HELD"
  done
}

@test "a dump of some namespaces shows no card as free" {
  for dump in default-{json,yaml}{,.txt} named.txt; do
    gpushare --from "$dump" -o json
    assert_status 4
    assert_stderr_has "only some namespaces; make it with -A"
    assert_json '[.complete, .nodes[0].freeMiB, .nodes[0].gpus[].freeMiB]' '[false,null,null,null]'
  done
}

@test "a dump that ends inside a log is an error" {
  gpushare --from <(sed '/ghost/q' all-json.txt)
  assert_error 1 "cut short"
}
