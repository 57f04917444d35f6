#!/usr/bin/env bats
# The command line: its syntax and its errors.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$CASES/classic/cluster.json" .
  export HOME=$PWD
  unset KUBECONFIG
}

assert_same_output() { # ARGUMENTS...: each is a whole command line
  local line expected=
  for line; do
    # shellcheck disable=SC2086 # split on purpose
    gpushare --from cluster.json $line
    assert_status 0
    assert_equal "$output" "${expected:=$output}"
  done
}

@test "flags may stand anywhere, also after a node" {
  assert_same_output "-d gpu-0 gpu-1" "gpu-0 -d gpu-1" "gpu-0 gpu-1 --details" "-d -- gpu-0 gpu-1"
  assert_has "$output" job-01
}

@test "a value may be attached or follow, and the last one wins" {
  assert_same_output "-o json" -ojson -o=json "--output json" --output=json "-o JSON" "-do json" "-o table -o json"
  assert_json .kind '"Report"'
}

@test "an underscore in a flag's name stands for a dash, as with kubectl" {
  assert_same_output "nodes --no-headers" "nodes --no_headers"
}

@test "a switch takes true or false after an equals sign" {
  assert_same_output "" --details=false -d=false "-d --details=0"
  assert_lacks "$output" job-01
  assert_same_output -d --details=true
}

@test "after --, a command's name and a flag's are nodes" {
  { gpushare_node version 15 1 && gpushare_node help 15 1; } >nodes.json
  gpushare --from nodes.json -o json -- version
  assert_json '[.nodes[].name]' '["version"]'
  gpushare --from nodes.json -- -d
  assert_error 1 'node "-d" not found'
}

@test "NODE:INDEX is one card of a node" {
  { gpushare_node n1 30 2 && gpushare_pod a n1 2 0 && gpushare_pod b n1 3 1; } >cards.json
  gpushare --from cards.json pods n1:1 -o json
  assert_json '[.nodes[].gpus[] | .index, .pods[].name]' '[1,"b"]'
  gpushare --from cards.json pods n1:1 -n web
  assert_status 0
  assert_stderr_has "no GPU pod matches the filters"
}

@test "only the first word can be a command" {
  gpushare --from cluster.json gpu-0 version
  assert_error 1 'node "version" not found'
}

@test "wrong usage exits 2, says what is wrong and points to the help" {
  while IFS='|' read -r line message; do
    # shellcheck disable=SC2086 # split on purpose
    gpushare $line </dev/null
    assert_error 2 "$message" "--help"
  done <<'END'
--bogus|unknown flag --bogus
--detail|unknown flag --detail
-dZ|unknown flag -Z
--from|--from needs a value
-o|--output needs a value
-o xml|not "xml"
--output=|not ""
--unit KiB|GiB or MiB
--gpushare-unit 1|GiB or MiB
--details=maybe|true or false
--request-timeout soon|a duration
--qps -1|a number above 0
--qps nan|a number above 0
-v high|a whole number
--as-user-extra scope|KEY=VALUE
--demo --from cluster.json|--demo cannot go with --from
pods n1:first|"n1:first" is not NODE or NODE:INDEX
pods n1:0 n2|a card is named alone
version extra|version takes no arguments
version -d|--details does not apply to version
END
}

@test "an argument is escaped when an error repeats it" {
  gpushare $'--\e[2J'
  assert_error 2 'unknown flag --\x1b[2J'
}

@test "help and version do not read a broken kubeconfig" {
  echo '{{' >broken
  gpushare --kubeconfig broken help connection
  assert_status 0
  assert_has "$output" --context
  gpushare --kubeconfig broken version
  assert_status 0
  [[ $output =~ [0-9]+\.[0-9]+\.[0-9]+ ]]
}

@test "a kubeconfig that is not there is an error on stderr" {
  gpushare --kubeconfig missing
  assert_error 1 missing
}
