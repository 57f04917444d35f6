#!/usr/bin/env bats
# Completion from a real cluster, as the real kubectl asks for it.
load ../tools/common
load ../tools/objects
load ../tools/pane

setup_file() {
  start_control_plane
  has_control_plane || return 0
  {
    gpushare_node gpu-a 15 1 && gpushare_node gpu-b 15 1 && plain_nodes
    gpushare_pod runs gpu-a 2 0
    gpushare_pod waits "" 2 0 'del(.spec.nodeName) | .status.phase = "Pending"'
  } | as_list >"$LAB/objects.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/objects.json"
  kubectl create namespace marketing
  kubectl -n ml create role pods --verb list --resource pods
  kubectl -n ml create rolebinding pods --role pods --user viewer
}

teardown_file() {
  stop_control_plane
}

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
  ln -s "$BUILD_DIR/kubectl-inspect-gpushare" kubectl_complete-inspect-gpushare
  PATH=$PWD:$PATH
}

teardown() {
  pane_stop
  touch "$BATS_TEST_TMPDIR/released"
}

candidates() { # WORD...
  kubectl __complete inspect gpushare "$@" 2>/dev/null 3>&- | cut -f1 | paste -sd' '
}

# Writes ./kubeconfig, whose plugin runs the script and then gives the admin's token.
log_in_after() { # SCRIPT
  kubectl config view --raw -o json | jq --arg script "$1" '
    "client.authentication.k8s.io/v1" as $apiVersion
    | .users[0].user |= {exec: {$apiVersion, interactiveMode: "IfAvailable", command: "sh",
        args: ["-c", $script + "; echo \"$0\"", ({$apiVersion, kind: "ExecCredential", status: {token}} | tojson)]}}' >kubeconfig
}

@test "kubectl passes on commands, flags and contexts" {
  assert_equal "$(candidates no)" "nodes :4"
  assert_equal "$(candidates nodes --de)" "--demo :4"
  assert_equal "$(candidates --context=)" "lab :4"
}

@test "GPU nodes, namespaces and waiting pods come from the cluster" {
  assert_equal "$(candidates nodes '')" "gpu-a gpu-b :4"
  assert_equal "$(candidates gpu-)" "gpu-a gpu-b :4"
  assert_equal "$(candidates pods -n m)" "marketing ml :4"
  assert_equal "$(candidates why '')" "ml/waits :4"
}

@test "a user of few rights is offered what they may see" {
  assert_equal "$(candidates --kubeconfig "$LAB/viewer.kubeconfig" -n ml why '')" "waits :4"
  assert_equal "$(candidates --kubeconfig "$LAB/viewer.kubeconfig" -n ml pods '')" "gpu-a :4"
  assert_equal "$(candidates --kubeconfig "$LAB/viewer.kubeconfig" why '')" ":4"
}

@test "flags that cannot go together ask no cluster, since a credential is meant for one" {
  local token
  token=$(kubectl config view --raw -o jsonpath='{.users[0].user.token}')
  assert_equal "$(candidates --token "$token" nodes '')" "gpu-a gpu-b :4"
  assert_equal "$(candidates --all-contexts nodes '')" "gpu-a gpu-b :4"
  assert_equal "$(candidates --all-contexts --token "$token" nodes '')" ":4"
}

@test "a credential plugin cannot reach the terminal" {
  # shellcheck disable=SC2016 # for the plugin's shell
  log_in_after 'echo "$KUBERNETES_EXEC_INFO" >told; echo Password >&2; (echo Password >/dev/tty); read -r _'
  pane_run 80 "kubectl_complete-inspect-gpushare --kubeconfig kubeconfig nodes ''"
  assert_equal "$(pane_text | xargs)" "gpu-a gpushare gpu-b gpushare :4 exit 0"
  assert_equal "$(jq .spec.interactive told)" false
}

@test "a login that hangs is given up on, and left to finish" {
  log_in_after 'while [ -e kubeconfig ] && [ ! -e released ]; do sleep 0.1; done; touch finished'
  assert_equal "$(candidates --kubeconfig kubeconfig nodes '')" ":4"
  touch released
  eventually test -e finished
}
