#!/usr/bin/env bats
# The pages of help, and what is suggested for a mistyped word.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  echo '{{' >broken
  export KUBECONFIG=$PWD/broken
}

assert_fits_a_screen() { # WORD...
  gpushare "$@"
  assert_status 0
  assert_stderr_empty
  (($(wc -L <<<"$output") <= 80 && $(wc -l <<<"$output") < 24)) || fail "too large: $*" "$output"
}

@test "each command's help leads with examples, and fits a screen" {
  assert_has "$(completions "")" fit
  for command in "" $(completions ""); do
    assert_fits_a_screen ${command:+"$command"} --help
    assert_equal "${lines[1]}" "Examples:"
    assert_has "${lines[2]}" "  kubectl inspect gpushare $command"
    assert_has "$output" "Usage: kubectl inspect gpushare $command"
    assert_equal "$(kubectl-inspect-gpushare help ${command:+"$command"})" "$output"
    assert_fits_a_screen help ${command:+"$command"} columns
  done
}

@test "each subcommand has a page of its own, and a line on its parent's" {
  assert_equal "$(completions plan "" | xargs)" "drain room compact"
  for word in $(completions plan ""); do
    assert_fits_a_screen plan "$word" --help
    assert_has "$output" "Usage: kubectl inspect gpushare plan $word"
    assert_equal "$(kubectl-inspect-gpushare help plan "$word")" "$output"
    assert_has "$(kubectl-inspect-gpushare plan --help)" $'\n'"  $word  "
  done
}

@test "each flag is explained on a page that fits a screen" {
  local pages flags
  pages=$(for command in fit snapshot idle history diff; do kubectl-inspect-gpushare $command -h; done)
  for topic in $(completions help fit ""); do
    assert_fits_a_screen help "$topic"
    pages+=$output
  done
  flags=$(for command in -d $(completions ""); do completions "$command" --; done | sort -u)
  assert_has "$flags" --replicas
  for flag in $flags; do
    [[ $flag == --help || $flag == --version ]] || grep -qE -- "^  (-., )?$flag " <<<"$pages" || fail "no help for $flag"
  done
}

@test "a command's page has only its own formats, topics and columns" {
  gpushare snapshot -h
  assert_has "$output" "as json or yaml"
  assert_lacks "$output" --sort-by
  gpushare help why filters
  assert_has "$output" --scheme
  assert_lacks "$output" --uuid
  gpushare help pods columns
  assert_has "$output" "  WORKLOAD   the Deployment, Job or the like that owns it"
}

@test "a mistyped word gets the right one" {
  while IFS='|' read -r line expected suggestion; do
    # shellcheck disable=SC2086 # split on purpose
    gpushare $line </dev/null
    assert_error "$expected" "did you mean $suggestion?"
  done <<'END'
--demo ndoes|1|'kubectl inspect gpushare nodes'
pod|1|'kubectl inspect gpushare pods'
Check|1|'kubectl inspect gpushare check'
snap -o json|1|'kubectl inspect gpushare snapshot'
fti --memory 8Gi|2|'kubectl inspect gpushare fit'
--models|2|'kubectl inspect gpushare models'
--detail|2|--details
nodes --sortby=free|2|--sort-by
fit --replica 6|2|--replicas
--contxet prod|2|--context
--kubecon x|2|--kubeconfig
-demo|2|--demo
-output json|2|--output
help wyh|2|'why'
help colums|2|'columns'
END
}

@test "nothing is suggested for a word that is close to none, or is meant as a node" {
  for line in --bogus "--demo worker-7" "--demo -- ndoes" "nodes --replica 6" "-o xml" "--output xml" "help bogus"; do
    # shellcheck disable=SC2086 # split on purpose
    gpushare $line
    ((status == 1 || status == 2))
    assert_lacks "$stderr" "did you mean"
  done
}

@test "a flag of another command names that command" {
  gpushare nodes --memory 8Gi
  assert_error 2 "--memory does not apply to nodes" "it goes with fit"
}

@test "the start of a waiting pod's name gets the whole" {
  gpushare --demo why trai
  assert_error 1 "did you mean vision/train-0?"
}

@test "the start of a job's name gets the whole" {
  gpushare --demo why job/dist
  assert_error 1 "did you mean vision/job/distill?"
}
