#!/usr/bin/env bats
# The static program in a root that holds nothing else: no /proc, /dev or /etc, unless a test puts a file there.
# The lab has a network of its own, so that no name is looked up outside. `make check-static` runs the other tests on it.
# shellcheck disable=SC2154 # bats' run sets stderr
load package
load ../tools/network

setup_file() {
  need_debian
  afresh make -C "$ROOT" -j2 "static-$ARCH" ARCHES="$ARCH"
  has_network_lab || return 0
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stranger \
    -keyout "$WORK/stranger.key" -out "$WORK/stranger.crt" 2>/dev/null
  start_network_lab
  fill_cluster "${INSIDE[@]}"
}

teardown_file() {
  stop_network_lab
}

setup() {
  need_network_lab
  cd "$BATS_TEST_TMPDIR" || return
  MACHINE=$PWD/machine
  ON_MACHINE=("${INSIDE[@]}" unshare --root "$MACHINE" "/$PROGRAM" --kubeconfig /kubeconfig)
  install -D -t "$MACHINE" "$ROOT/build/static/$ARCH/$PROGRAM" "$KUBECONFIG"
}

teardown() {
  pane_stop
  [[ -z ${SERVER:-} ]] || kill "$SERVER"
}

on_machine() { # ARGUMENT...
  run --separate-stderr "${ON_MACHINE[@]}" "$@"
}

put_on_machine() { # FILE PATH
  install -D -m 644 "$1" "$MACHINE/$2"
}

drop_kubeconfig_ca() {
  sed -i /certificate-authority/d "$MACHINE/kubeconfig"
}

name_the_server() {
  sed -i s/127.0.0.1/lab.test/ "$MACHINE/kubeconfig"
}

hashed_name() { # CERTIFICATE
  echo "$(openssl x509 -hash -noout -in "$1").0"
}

live_on_machine() { # VARIABLES
  pane_stop
  pane_start 100 "env -u LANG -u LC_CTYPE -u LC_ALL $1 $(printf "'%s' " "${ON_MACHINE[@]}") -w"
  eventually pane_shows 'n1 .*3.*16'
}

@test "alone with a kubeconfig, it reads a cluster over TLS" {
  assert_equal "$(ls -A "$MACHINE")" $'kubeconfig\n'"$PROGRAM"
  on_machine -o json
  assert_reports_the_cluster
}

@test "its allocator is mimalloc" {
  MIMALLOC_SHOW_STATS=1 on_machine --demo
  assert_status 0
  assert_stderr_has "heap stats:"
}

@test "it finds a host in /etc/hosts" {
  name_the_server
  on_machine
  assert_error 1 "resolve host"

  put_on_machine /dev/stdin /etc/hosts <<<"127.0.0.1 lab.test"
  on_machine -o json
  assert_reports_the_cluster
}

@test "it asks the name server of /etc/resolv.conf" {
  name_the_server
  put_on_machine /dev/stdin /etc/resolv.conf <<<"nameserver 127.0.0.53"
  "${INSIDE[@]}" /usr/sbin/dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts --bind-interfaces \
    --listen-address 127.0.0.53 --local /test/ --host-record lab.test,127.0.0.1 --log-queries 2>dns.log 3>&- &
  SERVER=$!
  eventually grep started dns.log
  on_machine -o json
  assert_reports_the_cluster
  assert_has "$(<dns.log)" "query[A] lab.test"
}

@test "it goes through each kind of proxy" {
  local proxy
  "${INSIDE[@]}" "$TOOLS/login-lab" "$LAB" 3>&- &
  SERVER=$!
  eventually test -f "$LAB/names.json"
  name_the_server # which only the proxies can find
  for proxy in http_proxy https_proxy socks_proxy; do
    HTTPS_PROXY=$(jq -r --arg proxy $proxy '($proxy | rtrimstr("_proxy") | sub("socks"; "socks5"))
      + "://user:\(.password | @uri)@127.0.0.1:\(.[$proxy])"' "$LAB/names.json") on_machine -o json
    assert_reports_the_cluster
  done
}

@test "it logs in through an exec plugin, whose input is empty" {
  local api=client.authentication.k8s.io/v1
  yaml_to_json <"$KUBECONFIG" | jq --arg api $api '.users[0].user |= {exec: {apiVersion: $api, command: "/plugin",
    interactiveMode: "Never", args: [{apiVersion: $api, kind: "ExecCredential", status: .} | tojson]}}' >"$MACHINE/kubeconfig"
  cc -static -o "$MACHINE/plugin" -x c - <<'C'
#include <stdio.h>
int main(int argc, char **argv) { return argc != 2 || getchar() != EOF || ferror(stdin) || puts(argv[1]) < 0; }
C
  on_machine -o json <<<"not for the plugin"
  assert_reports_the_cluster
}

@test "it reads UTF-16 of either byte order" {
  local encoding
  for encoding in UTF-16LE UTF-16BE; do
    { printf '\xef\xbb\xbf' && jq '.items[1].metadata.name = "\ud83d\ude00"' "$LAB/cluster.json"; } |
      iconv -f UTF-8 -t $encoding >"$MACHINE/cluster.json"
    on_machine --from /cluster.json -o json
    assert_reports_the_cluster
    assert_json '[.nodes[].gpus[].pods[].name]' '["😀"]'
  done
}

@test "without a CA in the kubeconfig, it finds the roots of each family of distributions" {
  drop_kubeconfig_ca
  on_machine
  assert_error 1 "certificate problem"

  local path
  for path in /etc/pki/tls/certs/ca-bundle.crt /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem /etc/ssl/ca-bundle.pem \
    /etc/ssl/cert.pem /etc/ssl/certs/ca-certificates.crt "/etc/ssl/certs/$(hashed_name "$LAB/server.crt")"; do
    rm -rf "${MACHINE:?}/etc"
    put_on_machine "$LAB/server.crt" "$path"
    on_machine -o json
    assert_reports_the_cluster
  done
}

@test "a stray hashed name does not hide Fedora's bundle" {
  drop_kubeconfig_ca
  put_on_machine "$LAB/server.crt" /etc/pki/tls/certs/ca-bundle.crt
  put_on_machine "$WORK/stranger.crt" "/etc/ssl/certs/$(hashed_name "$WORK/stranger.crt")"
  on_machine -o json
  assert_reports_the_cluster
}

@test "with a CA in the kubeconfig, the machine's roots are not trusted" {
  put_on_machine "$LAB/server.crt" /etc/pki/tls/certs/ca-bundle.crt
  put_on_machine "$WORK/stranger.crt" /stranger.crt
  drop_kubeconfig_ca
  on_machine --certificate-authority /stranger.crt
  assert_error 1 "certificate problem"
}

# The API server stands in for a Prometheus behind TLS: its refusal comes only after the handshake.
@test "--prometheus is held to the machine's roots, and not to the kubeconfig's CA" {
  on_machine idle --prometheus "https://127.0.0.1:$(<"$LAB/port")"
  assert_stderr_has "certificate problem"

  put_on_machine "$LAB/server.crt" /etc/pki/tls/certs/ca-bundle.crt
  on_machine idle --prometheus "https://127.0.0.1:$(<"$LAB/port")"
  assert_stderr_has "HTTP 403"
}

@test "an OpenSSL configuration is not read" {
  printf '%s\n' 'openssl_conf = init' '[init]' 'ssl_conf = ssl' '[ssl]' 'system_default = all' '[all]' 'Groups = X448' >openssl.cnf
  put_on_machine openssl.cnf /etc/ssl/openssl.cnf
  on_machine -o json
  assert_reports_the_cluster

  # It would do harm, as the server lacks that curve.
  OPENSSL_CONF=$PWD/openssl.cnf run -35 "${INSIDE[@]}" curl --insecure "https://127.0.0.1:$(<"$LAB/port")"
}

@test "with no terminfo, the live view has its colours and keys on today's terminals, and on one that it does not know" {
  local terminal
  for terminal in xterm-256color tmux-256color screen-256color screen.xterm-256color alacritty foot xterm-kitty wezterm \
    xterm-ghostty yet-to-come; do
    live_on_machine "TERM=$terminal LANG=en_US.UTF-8"
    pane_shows 'n1 .*▆'
    assert_has "$terminal $(pane_text -e)" $'\e[38;5;'
    pane send-keys q
    eventually pane_shows '^exit 0$'
  done
}

@test "with no terminfo, a terminal is held to what it can do" {
  local terminal
  for terminal in screen linux vt100; do
    live_on_machine "TERM=$terminal"
    assert_lacks "$terminal $(pane_text -e)" $'\e[38;5;'
  done
  pane_stop
  pane_run 100 "TERM=dumb $(printf "'%s' " "${ON_MACHINE[@]}") -w"
  pane_shows '^error: this terminal cannot show the live view'
}

@test "the machine's own terminfo comes first" {
  mkdir -p "$MACHINE/usr/share/terminfo"
  echo 'xterm-256color|this one has no colours, use=vt220,' | tic -x -o "$MACHINE/usr/share/terminfo" -
  live_on_machine TERM=xterm-256color
  assert_lacks "$(pane_text -e)" $'\e[38;5;'
}

@test "meters are drawn in ASCII unless the locale is UTF-8" {
  local locale
  for locale in "" LANG=C LANG=de_DE.ISO-8859-1 "LANG=en_US.UTF-8 LC_ALL=POSIX"; do
    live_on_machine "TERM=tmux-256color $locale"
    assert_equal "$locale $(pane_text | LC_ALL=C tr -d ' -~\n')" "$locale "
  done
  for locale in LC_CTYPE=UTF-8 LANG=sr_RS.utf8@latin "LANG=C LC_ALL=C.UTF-8"; do
    live_on_machine "TERM=tmux-256color $locale"
    pane_shows 'n1 .*▆'
  done
}
