#!/usr/bin/env bats
# --query-kubelet through a real API server. That refuses to proxy to loopback, so everything runs in
# a network namespace of the test's own, which has one more address and no way out.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load kubelet

NODE_ADDRESS=192.0.2.10

can_isolate() {
  command -v ip >/dev/null && unshare --user --map-root-user --net ip link set lo up 2>/dev/null
}

inside() {
  nsenter --target "$HOLDER" --user --net --preserve-credentials "$@"
}

setup_file() {
  has_control_plane && can_isolate || return 0
  export LAB=$BATS_FILE_TMPDIR/lab KUBELET=$BATS_FILE_TMPDIR/kubelet
  export KUBECONFIG=$LAB/kubeconfig KUBECACHEDIR=$LAB/cache
  mkdir "$KUBELET"
  unshare --user --map-root-user --net \
    sh -c "ip link set lo up && ip address add $NODE_ADDRESS/32 dev lo && touch '$KUBELET/isolated' && exec sleep 600" 3>&- &
  export HOLDER=$!
  eventually test -e "$KUBELET/isolated"
  inside "$TOOLS/control-plane" up "$LAB" --kubelet-preferred-address-types InternalIP 3>&-

  kubelet_pods >"$KUBELET/pods.json"
  nsenter --target "$HOLDER" --user --net --preserve-credentials \
    "$TOOLS/mock-kubelet" "$KUBELET" "$LAB/server.crt" "$LAB/server.key" $NODE_ADDRESS &>"$KUBELET/log" 3>&- &
  echo $! >"$KUBELET/pid"
  eventually test -s "$KUBELET/port"
  server_objects $NODE_ADDRESS "$(<"$KUBELET/port")" >"$LAB/objects.json"
  inside "$TOOLS/load-cluster" "$LAB" "$LAB/objects.json"
}

teardown_file() {
  [[ -n ${HOLDER:-} ]] || return 0
  stop_control_plane
  kill "$HOLDER" "$(<"$KUBELET/pid")"
}

setup() {
  need_control_plane
  [[ -n ${HOLDER:-} ]] || skip "needs ip, and the right to make a network namespace"
}

ask() { # FLAG...
  run --separate-stderr inside kubectl-inspect-gpushare n1 --query-kubelet -o json "$@"
}

@test "the pods come through nodes/proxy, on the node's own port or a named one" {
  ask
  assert_status 0
  assert_json "[$CARDS, (.warnings | length)]" "[$AT_KUBELET,4]"
  ask --kubelet-port "$(<"$KUBELET/port")" -v 6
  assert_json "$CARDS" "$AT_KUBELET"
  assert_stderr_has "/api/v1/nodes/n1:$(<"$KUBELET/port")/proxy/pods"
}

@test "it takes the right to get nodes/proxy, and can do without that to list pods" {
  inside kubectl create clusterrole nodes --verb list --resource nodes
  inside kubectl create clusterrolebinding nodes --clusterrole nodes --user viewer
  eventually inside kubectl --as viewer get nodes
  ask --kubeconfig "$LAB/viewer.kubeconfig"
  assert_status 4
  assert_stderr_has "nodes/proxy"
  assert_stderr_has "with --kubelet-address, the far safer right to get nodes/pods"

  inside kubectl create clusterrole proxy --verb get --resource nodes/proxy
  inside kubectl create clusterrolebinding proxy --clusterrole proxy --user viewer
  eventually inside kubectl --as viewer get --raw /api/v1/nodes/n1/proxy/pods
  ask --kubeconfig "$LAB/viewer.kubeconfig"
  assert_status 0
  assert_json "$CARDS" "$AT_KUBELET"
  assert_stderr_has "were not compared"
}
