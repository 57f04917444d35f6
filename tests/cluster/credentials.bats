#!/usr/bin/env bats
# Credentials that change during a run: exec plugins, token files and OIDC.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load login

V1=client.authentication.k8s.io/v1
EXPIRED_JWT=e30.eyJleHAiOjEwMDAwMDAwMDB9.c2ln

setup() {
  need_control_plane
  cd "$BATS_TEST_TMPDIR" || return
  export KUBECONFIG=$PWD/config PLUGIN_LOG=$PWD/plugin.log
}

teardown() {
  [[ ! -S $BATS_TEST_TMPDIR/tmux ]] || terminal kill-server
}

terminal() {
  tmux -u -f /dev/null -S "$BATS_TEST_TMPDIR/tmux" "$@"
}

screen_has() {
  assert_has "$(terminal capture-pane -p)" "$1"
}

use_user() { # YAML
  sed '/^  user: /d' "$LAB/kubeconfig" >config
  echo "  user: $1" >>config
}

use_plugin() { # REPLIES
  use_user "{exec: {apiVersion: $V1, interactiveMode: Never, command: $TOOLS/credential-plugin, args: [$1]}}"
}

use_oidc() { # ID_TOKEN REFRESH_TOKEN
  use_user "{auth-provider: {name: oidc, config: {client-id: lab, client-secret: sesame,
    idp-issuer-url: 'https://127.0.0.1:$(lab issuer)', idp-certificate-authority: $LAB/server.crt,
    id-token: $1, refresh-token: $2}}}"
  : >"$LAB/mocks.log"
}

assert_plugin_runs() {
  assert_equal "$(wc -l <plugin.log)" "$1"
}

assert_refreshes() {
  assert_equal "$(grep -c 'issuer refreshed' "$LAB/mocks.log")" "$1"
}

saved() { # KEY
  kubectl config view --raw -o json | jq -r --arg key "$1" '.users[0].user."auth-provider".config[$key]'
}

use_kuberc() { # YAML_MEMBERS
  export KUBERC=$PWD/kuberc
  echo "{apiVersion: kubectl.config.k8s.io/v1beta1, kind: Preference, $1}" >kuberc
}

@test "a plugin that kuberc denies is not run for a management cluster or completion either" {
  use_plugin alice
  use_kuberc "credentialPluginPolicy: DenyAll"
  gpushare
  assert_error 1 "not allowed by kuberc $KUBERC" DenyAll
  gpushare groups --kubeconfig "$LAB/kubeconfig" --management-kubeconfig config
  assert_stderr_has "not allowed by kuberc"
  gpushare __complete nodes ""
  [[ ! -e plugin.log ]]
}

@test "a mistake in kuberc's policy is an error, and no plugin runs" {
  local members part list="credentialPluginPolicy: Allowlist, credentialPluginAllowlist"
  use_plugin alice
  while IFS='|' read -r members part; do
    use_kuberc "$members"
    gpushare
    assert_error 1 "reading kuberc" "$part"
  done <<TABLE
credentialPluginPolicy: denyall|must be AllowAll, DenyAll or Allowlist
credentialPluginPolicy: Allowlist|needs entries
$list: []|needs entries
$list: [aws]|has no command
$list: [{name: a, command: b}]|another command
$list: [{command: /bin/../aws}]|must be written "/aws"
credentialPluginAllowlist: [{command: aws}]|needs credentialPluginPolicy: Allowlist
TABLE
  [[ ! -e plugin.log ]]
}

@test "a default kuberc that cannot be used gives a warning" {
  use_plugin alice
  mkdir .kube && echo 'credentialPluginPolicy: DenyAll' >.kube/kuberc
  KUBERC='' HOME=$PWD gpushare
  assert_status 0
  assert_stderr_has "this kuberc limits no credential plugin"
}

@test "a plugin is told its version, that it is not interactive, and nothing of the cluster" {
  use_plugin alice
  gpushare
  assert_status 0
  assert_equal "$(jq -c .info plugin.log)" \
    '{"kind":"ExecCredential","apiVersion":"'$V1'","spec":{"interactive":false}}'
}

# Named nodes make at least two requests each, which --qps spreads over several seconds.
slow_run() {
  gpushare --qps 2 a b c d
  assert_stderr_has 'not found'
}

@test "a credential serves until it expires, and is then replaced" {
  use_plugin lasting
  slow_run
  assert_plugin_runs 1

  rm plugin.log
  use_plugin "expired, lasting"
  slow_run
  assert_plugin_runs 2
}

@test "however many requests meet a 401, the plugin runs once more" {
  local refused
  for refused in wrong stranger; do
    rm -f plugin.log
    use_plugin "$refused, carol"
    gpushare -v 6
    assert_status 0
    (($(grep -c 'HTTP 401' <<<"$stderr") >= 2))
    assert_plugin_runs 2
  done
}

@test "a second 401 is final" {
  use_plugin "wrong, wrong, alice"
  gpushare
  assert_error 1 "401 Unauthorized" "log in again"
  assert_plugin_runs 2
}

@test "a plugin that fails after a 401 is not run for each waiting request" {
  use_plugin "wrong, keyless"
  gpushare
  assert_error 1 "running the credential plugin" "only one of a certificate and its key"
  assert_plugin_runs 2
}

@test "a tokenFile is read again after a 401" {
  use_user "{tokenFile: token}"
  lab alice >rotated
  mkfifo token
  # The file is replaced while the product has the old one open.
  timeout 60 sh -c '{ mv rotated token && echo wrong; } >token' 3>&- &
  gpushare -v 6
  assert_status 0
  assert_stderr_has "HTTP 401"
}

@test "installHint is shown as text, and only for a command that PATH lacks" {
  local exec="apiVersion: $V1, interactiveMode: Never, installHint: \"Run:\\n  get it\\e[2J\""
  use_user "{exec: {$exec, command: lab-login}}"
  gpushare
  assert_error 1 "lab-login: it is not on PATH" "get it"
  assert_lacks "$stderr" $'\e'

  use_user "{exec: {$exec, command: ./lab-login}}"
  gpushare
  assert_error 1 "No such file"
  assert_lacks "$stderr" "get it"
}

@test "a plugin's output has a limit" {
  use_user "{exec: {apiVersion: $V1, interactiveMode: Never, command: 'yes'}}"
  gpushare
  assert_error 1 "larger than 4 MiB"
}

start_asking_plugin() { # MODE
  cat >ask <<SH
#!/bin/sh
echo "Who is it?" >&2
read -r name
exec "$TOOLS/credential-plugin" "\${name:-carol}"
SH
  chmod +x ask
  use_user "{exec: {apiVersion: $V1, interactiveMode: $1, command: ./ask}}"
  terminal new-session -d -x 100 -y 30 bash -c 'trap : INT; kubectl-inspect-gpushare; echo "status $?"; read -r'
  eventually screen_has "Who is it?"
}

@test "on a terminal, a plugin may ask" {
  start_asking_plugin IfAvailable
  terminal send-keys alice Enter
  eventually screen_has "status 0"
  assert_equal "$(jq -c '[.info.spec.interactive, .args]' plugin.log)" '[true,["alice"]]'
}

@test "a plugin of mode Never does not get the terminal's input" {
  start_asking_plugin Never
  eventually screen_has "status 0"
  assert_equal "$(jq -c '[.info.spec.interactive, .args]' plugin.log)" '[false,["carol"]]'
}

@test "Ctrl-C ends the wait for a plugin" {
  start_asking_plugin Always
  terminal send-keys C-c
  eventually screen_has "status 130"
}

@test "each OIDC refresh saves the next refresh token, and changes nothing else" {
  local others='del(.users[0].user."auth-provider".config | ."id-token", ."refresh-token")' before
  use_oidc $EXPIRED_JWT chain
  chmod 640 config
  before=$(kubectl config view --raw -o json | jq "$others")

  gpushare
  assert_status 0
  assert_equal "$(saved refresh-token) $(saved id-token)" "chain+ $(lab alice)"
  gpushare
  assert_status 0
  assert_refreshes 1

  kubectl config set-credentials lab --auth-provider-arg id-token=$EXPIRED_JWT
  gpushare
  assert_status 0
  assert_equal "$(saved refresh-token)" chain++
  assert_equal "$(kubectl config view --raw -o json | jq "$others")" "$before"
  assert_equal "$(stat -c '%a %n' config*)" "640 config"
}

@test "of several kubeconfigs, only the user's own is rewritten" {
  use_oidc $EXPIRED_JWT several
  printf '# mine\ncurrent-context: lab\n' >first
  KUBECONFIG=first:config gpushare
  assert_status 0
  assert_equal "$(saved refresh-token)" several+
  assert_equal "$(<first)" $'# mine\ncurrent-context: lab'
}

@test "runs at the same time lose no refresh token" {
  local runs=()
  use_oidc $EXPIRED_JWT race
  for _ in 1 2 3 4; do
    kubectl-inspect-gpushare >/dev/null 2>&1 &
    runs+=($!)
  done
  wait "${runs[@]}" || true
  assert_refreshes 1
  assert_equal "$(saved refresh-token)" race+
  gpushare
  assert_status 0
}

@test "a refresh for a server with a path is quiet, and puts no credential on a command line" {
  use_oidc $EXPIRED_JWT sesame-path
  printf '#!/bin/sh\necho "$@" >>kubectl.log\nexec kubectl "$@"\n' >spy
  chmod +x spy
  KUBECTL_PATH=./spy gpushare --server "https://127.0.0.1:$(lab gateway)$(lab path)" --password sesame
  assert_status 0
  assert_lacks "${stderr,,}" error
  assert_has "$(<kubectl.log)" "--context=lab"
  assert_lacks "$(<kubectl.log)" sesame
}

@test "a kubeconfig from a pipe serves while its token is good, and is never refreshed" {
  use_oidc "$(lab alice)" piped
  gpushare --kubeconfig <(cat config)
  assert_status 0

  use_oidc $EXPIRED_JWT piped
  gpushare --kubeconfig <(cat config)
  assert_error 1 "a new one could not be saved"
  assert_refreshes 0
}

@test "no refresh token is spent for a read-only kubeconfig" {
  unshare --user true || skip "needs user namespaces"
  use_oidc $EXPIRED_JWT read-only
  chmod 400 config
  # In a namespace without a mapping, even root is held to the file's mode.
  run --separate-stderr unshare --user kubectl-inspect-gpushare
  assert_error 1 "a new one could not be saved in $PWD/config"
  assert_refreshes 0
}

@test "a refresh that cannot happen leaves the kubeconfig as it was" {
  use_oidc $EXPIRED_JWT revoked
  cp config original
  gpushare
  assert_status 1
  assert_stderr_has "kubectl did not renew it"
  KUBECTL_PATH=./missing gpushare
  assert_error 1 "kubectl did not renew it: No such file"
  cmp config original
}
