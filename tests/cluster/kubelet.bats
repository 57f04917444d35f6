#!/usr/bin/env bats
# --query-kubelet, straight to a mock kubelet on loopback.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load kubelet

setup_file() {
  start_control_plane
  has_control_plane || return 0
  export KUBELET=$BATS_FILE_TMPDIR/kubelet
  mkdir "$KUBELET"
  "$TOOLS/mock-kubelet" "$KUBELET" "$LAB/server.crt" "$LAB/server.key" 127.0.0.1 &>"$KUBELET/log" 3>&- &
  echo $! >"$KUBELET/pid"
  eventually test -s "$KUBELET/port"
  server_objects 127.0.0.1 "$(<"$KUBELET/port")" >"$LAB/objects.json"
  "$TOOLS/load-cluster" "$LAB" "$LAB/objects.json"
}

teardown_file() {
  [[ -z ${KUBELET:-} ]] || kill "$(<"$KUBELET/pid")"
  stop_control_plane
}

setup() {
  need_control_plane
  rm -f "$KUBELET"/{status,hang}
  : >"$KUBELET/requests"
  kubelet_pods >"$KUBELET/pods.json"
}

ask() { # FLAG...
  gpushare n1 --query-kubelet --kubelet-address 127.0.0.1 --kubelet-port "$(<"$KUBELET/port")" -o json "$@"
}

assert_fell_back() { # REASON
  assert_status 0
  assert_json "$CARDS" "$AT_SERVER"
  assert_stderr_has "the kubelet of n1 could not be read, so these are the API server's pods"
  assert_stderr_has "$1"
}

@test "the kubelet's pods are counted, and each disagreement is told" {
  ask
  assert_status 0
  assert_json "$CARDS" "$AT_KUBELET"
  assert_json '.warnings | length' 4
  assert_stderr_has 'pod default/ghost: the kubelet has it, while the API server'
  assert_stderr_has 'pod default/moved: its ALIYUN_COM_GPU_MEM_IDX is "1" at the kubelet, and "0" at the API server'
  assert_stderr_has 'pod default/same: its state is "Running" at the kubelet, and "Pending" at the API server'
  assert_stderr_has 'pod default/stale: the API server has it, while the kubelet'
  assert_equal "$(<"$KUBELET/requests")" "/pods Bearer $(sed -n 's/,admin,.*//p' "$LAB/tokens.csv") -"
}

@test "agreement gives no warning" {
  kubectl get pods -o json >"$KUBELET/pods.json"
  ask
  assert_json "$CARDS" "$AT_SERVER"
  assert_stderr_empty
}

@test "a client certificate is presented" {
  openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=ann -keyout "$BATS_TEST_TMPDIR/key" 2>/dev/null |
    openssl x509 -req -CA "$LAB/server.crt" -CAkey "$LAB/server.key" -set_serial 2 -out "$BATS_TEST_TMPDIR/crt"
  kubectl create clusterrolebinding ann --clusterrole cluster-admin --user ann
  eventually kubectl --as ann get nodes
  ask --client-certificate "$BATS_TEST_TMPDIR/crt" --client-key "$BATS_TEST_TMPDIR/key"
  assert_json "$CARDS" "$AT_KUBELET"
  assert_has "$(<"$KUBELET/requests")" " ann"
}

@test "TLS is verified, even where the kubeconfig waives that for the API server" {
  sed 's/certificate-authority-data:.*/insecure-skip-tls-verify: true/' "$KUBECONFIG" >"$BATS_TEST_TMPDIR/lax"
  ask --kubeconfig "$BATS_TEST_TMPDIR/lax"
  assert_fell_back certificate
  ask --kubelet-address localhost
  assert_fell_back certificate
  assert_equal "$(<"$KUBELET/requests")" ""
  ask --insecure-skip-tls-verify
  assert_json "$CARDS" "$AT_KUBELET"
}

@test "a refusal, a cut reply and another node's kubelet all fall back" {
  echo 403 >"$KUBELET/status"
  ask
  assert_fell_back 403
  assert_stderr_has "the right to get nodes/pods is enough"
  rm "$KUBELET/status"
  kubelet_pods | head -c 900 >"$KUBELET/pods.json"
  ask --request-timeout 3s
  assert_fell_back "reading the reply"
  kubelet_pods | sed 's/"n1"/"n2"/' >"$KUBELET/pods.json"
  ask
  assert_fell_back 'it has pods of node "n2"'
}

@test "the role of docs/rbac.yaml gives what a kubelet asks for /pods, and no way to run commands" {
  kubectl apply -f "$ROOT/docs/rbac.yaml"
  kubectl create clusterrolebinding kubelet --clusterrole inspect-gpushare-kubelet --user viewer
  eventually kubectl --as viewer auth can-i get nodes/n1 --subresource pods
  run kubectl --as viewer auth can-i get nodes/n1 --subresource proxy
  assert_status 1
}

@test "impersonation is not silently dropped" {
  ask --as admin --as-group system:masters
  assert_fell_back impersonation
  assert_equal "$(<"$KUBELET/requests")" ""
}

@test "a kubelet that hangs is given up after 10 seconds" {
  touch "$KUBELET/hang"
  start=$SECONDS
  ask --request-timeout 5m
  assert_fell_back "time"
  ((SECONDS - start >= 9 && SECONDS - start < 30))
}

@test "the API server's refusal to proxy falls back" {
  gpushare pods n1 --query-kubelet -o json
  assert_fell_back "address not allowed"
}

@test "a node that does not exist is not asked for" {
  gpushare n9 --query-kubelet --kubelet-address 127.0.0.1 --kubelet-port "$(<"$KUBELET/port")"
  assert_error 1 '"n9" not found'
  assert_equal "$(<"$KUBELET/requests")" ""
}

@test "wrong usage" {
  gpushare --query-kubelet
  assert_error 2 "exactly one node"
  gpushare --query-kubelet n1 n2
  assert_error 2 "exactly one node"
  gpushare n1 --kubelet-port 1
  assert_error 2 "need --query-kubelet"
  for flag in --demo --watch --all-contexts; do
    gpushare n1 --query-kubelet "$flag"
    assert_error 2 "cannot go with"
  done
  ask --kubelet-port 65536
  assert_error 2 65535
  for address in 127.0.0.1:1 https://127.0.0.1 me@127.0.0.1 127.0.0.1/pods; do
    ask --kubelet-address "$address"
    assert_error 2 "an IP address alone"
  done
}
