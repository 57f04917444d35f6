#!/usr/bin/env bats
# Each failure is one message with a hint, nothing on stdout, and status 1.
# shellcheck disable=SC2154 # bats' run sets stderr
load faults

# Makes $DIR/NAME.pem, a certificate with its key, and trusts it.
certify() { # NAME DAYS [ALTERNATIVE_NAME]
  CA=$DIR/$1.pem
  openssl ecparam -genkey -name prime256v1 -noout -out "$DIR/key"
  openssl x509 -new -key "$DIR/key" -subj /CN=127.0.0.1 -days "$2" -out "$CA" \
    -extfile <(echo "basicConstraints=CA:true" && echo "${3:+subjectAltName=$3}")
  cat "$DIR/key" >>"$CA"
}

serve_tls() { # ARGUMENT_OF_SERVER...
  certify good 1 IP:127.0.0.1
  serve --tls "$CA" "$@"
}

@test "a refused connection" {
  serve
  stop_server
  gpushare
  assert_failure "" "cannot connect: Connection refused" "the server's address"
}

@test "a name that does not resolve" {
  # No query can carry a label of more than 63 bytes, so none leaves this machine.
  use_server "https://$(printf 'x%.0s' {1..70}).invalid"
  isolated=(unshare --map-root-user --net)
  "${isolated[@]}" true || isolated=()
  run --separate-stderr "${isolated[@]}" kubectl-inspect-gpushare
  assert_failure "" "Could not resolve host" "the server's address"
}

@test "an expired certificate" {
  certify expired 0 IP:127.0.0.1
  serve --tls "$CA"
  sleep 1
  gpushare
  assert_failure "" "certificate has expired" "dates"
  assert_seen all length 0
}

@test "a certificate of another authority" {
  certify stranger 1 IP:127.0.0.1
  certify good 1 IP:127.0.0.1
  serve --tls "$DIR/stranger.pem"
  gpushare
  assert_failure "" "SSL certificate problem" "certificate-authority"
  assert_seen all length 0
}

@test "a certificate for another name, or with only a Common Name" {
  certify elsewhere 1 DNS:elsewhere.test
  serve --tls "$CA"
  gpushare
  assert_failure "" "subject name matches" "tls-server-name"
  assert_seen all length 0

  certify common 1
  serve --tls "$CA"
  gpushare
  assert_failure "" "only a Common Name" "certificate"
  assert_seen all length 0
}

@test "https to a server that speaks http" {
  serve
  use_server "${SERVER/http/https}"
  gpushare
  assert_failure "" "does not speak TLS" "kubeconfig"
}

@test "401" {
  for format in "${FORMATS[@]}"; do
    serve_tls --format "$format" nodes=refuse:401...
    gpushare
    assert_failure nodes "HTTP 401 Unauthorized" "log in again"
    assert_seen nodes length 1
  done
}

@test "403 for nodes and pods" {
  for format in "${FORMATS[@]}"; do
    serve --format "$format" nodes=refuse:403... pods=refuse:403...
    gpushare
    assert_error 1 "neither nodes nor pods at $SERVER" '"default": User "viewer" cannot list resource "nodes"'
    assert_stderr_has "try another namespace with -n"
  done
}

@test "a redirect is not followed" {
  serve_tls nodes=redirect
  gpushare
  assert_failure nodes "HTTP 302: a redirect" "a login page may be in the way"
  assert_seen all 'any(.path == "/elsewhere")' false
}

@test "a gateway's HTML page is named by its title, whatever its status" {
  serve nodes=html:200,html:401,html:502...
  for outcome in "HTTP 200/a login page" "HTTP 401 Unauthorized/a login page" "HTTP 502 Bad Gateway/try again"; do
    gpushare
    assert_failure nodes "${outcome%/*}: an HTML page (Gateway)" "${outcome#*/}"
    assert_lacks "$stderr" "<"
  done
}

@test "a 200 that is not the list" {
  serve nodes=file:body...
  while IFS='|' read -r body cause; do
    echo "$body" >"$DIR/body"
    gpushare
    assert_failure nodes "$cause" "leads to a Kubernetes API server"
  done <<'BODIES'
OK|reading the reply: line 1, column 1: not valid JSON
{"status": "ok"}|the reply is not a NodeList
[]|the reply is not a NodeList
{"kind": "Status", "code": 500}|the reply is not a NodeList
{"kind": "NodeList", "items": {}}|the items are not a list
{"kind": "NodeList"} {"kind": "NodeList"}|a second document
BODIES

  serve nodes=ok:pods,file:body:protobuf
  gpushare
  assert_failure nodes "the reply is not a NodeList" "leads to a Kubernetes API server"
  gpushare
  assert_failure nodes "the reply is not valid protobuf" "leads to a Kubernetes API server"
}

@test "control codes in a server's message are shown, not obeyed" {
  serve nodes=controls:400 configmaps=controls:400...
  escaped='a\x1b[2Jb\u009bc\x0d\x0aerror: forged\u202e'
  gpushare
  assert_failure nodes "$escaped" "URL"

  gpushare -o json -v 6
  assert_cards '[1,2,4]'
  assert_equal "$(grep -F "$escaped" <<<"$stderr" | cut -d: -f1 | sort -u | xargs)" "log warning"
  assert_equal "$(LC_ALL=C grep -cP '[\x00-\x1f]|\xc2\x9b|\xe2\x80\xae' <<<"$output$stderr")" 0
}

@test "a credential that the server echoes is blanked, in errors, warnings and the log" {
  serve_tls nodes=echo:401 configmaps=echo:400...
  gpushare
  assert_failure nodes "refused Bearer [credential]" "log in again"

  gpushare -o json -v 9
  assert_has "$output" "refused Bearer [credential]"
  assert_lacks "$output$stderr" "$TOKEN"
}

@test "a credential that has been replaced by the time of its echo is blanked too" {
  serve_tls nodes=echo:401 pods=echo:401:1
  cat >"$DIR/plugin" <<'SH'
#!/bin/sh
echo "{\"apiVersion\": \"client.authentication.k8s.io/v1beta1\", \"status\": {\"token\": \"s3cr3t-$$\"}}"
SH
  chmod +x "$DIR/plugin"
  sed -i "s|token: $TOKEN|exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./plugin}|" "$KUBECONFIG"
  gpushare -o json -v 6 --consistent
  assert_cards '[1,2,4]'
  assert_equal "$(grep -cF 'refused Bearer [credential]' <<<"$stderr")" 2
  assert_lacks "$stderr" s3cr3t
}

@test "a slow handshake brings gzip, unless that is turned off" {
  for format in "${FORMATS[@]}"; do
    serve_tls --handshake 0.1 --format "$format" nodes=gzip pods=gzip
    gpushare -o json
    assert_whole_report
    assert_seen all '.[0].gzip' true
  done
  serve_tls --handshake 0.1
  gpushare -o json --disable-compression
  assert_whole_report
  assert_seen all 'any(.gzip)' false
}

@test "a full disk" {
  serve
  run --separate-stderr bash -c 'kubectl-inspect-gpushare >/dev/full'
  assert_error 1 "writing the output: No space left on device"
}

@test "a closed pipe ends quietly" {
  serve
  run --separate-stderr python3 -c '
import os, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
sys.exit(subprocess.call(["kubectl-inspect-gpushare"], stdout=writer))'
  assert_status 0
  assert_stderr_empty
  assert_seen nodes length 1
}
