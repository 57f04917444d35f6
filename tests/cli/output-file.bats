#!/usr/bin/env bats
# --output-file: the file is whole and new, or else as it was.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/pane

setup() {
  mkdir "$BATS_TEST_TMPDIR/work" && cd "$BATS_TEST_TMPDIR/work" || return
  kubectl-inspect-gpushare snapshot --demo >../expected.json 2>/dev/null
  echo old >saved.json
}

teardown() {
  pane_stop
}

save() { # FILE
  gpushare snapshot --demo --output-file "$1"
}

assert_untouched() {
  assert_equal "$(ls -A) $(<saved.json)" "saved.json old"
}

@test "it replaces the file in one step, and prints nothing" {
  exec {reader}<saved.json
  save saved.json
  assert_status 0
  assert_equal "$output $(ls -A)" " saved.json"
  cmp saved.json ../expected.json
  assert_equal "$(cat <&"$reader")" old
}

@test "an old file keeps its rights, and a new one follows the umask" {
  chmod 604 saved.json
  umask 027
  save saved.json
  save new.json
  assert_equal "$(stat -c %a saved.json new.json | xargs)" "604 640"
}

@test "a link stays a link, also to a file that is yet to be made" {
  mkdir links && ln -s ../saved.json links/old && ln -s ../new.json links/new
  save links/old
  save links/new
  [[ -L links/old && -L links/new ]]
  cmp saved.json ../expected.json
  cmp new.json ../expected.json
}

@test "stdout and a pipe are written in place" {
  kubectl-inspect-gpushare snapshot --demo --output-file /dev/stdout >>saved.json
  cmp saved.json <(echo old && cat ../expected.json)
  kubectl-inspect-gpushare snapshot --demo --output-file - | cmp - ../expected.json
  mkfifo pipe
  kubectl-inspect-gpushare snapshot --demo --output-file pipe 3>&- &
  cmp pipe ../expected.json
  [[ -p pipe ]]
}

@test "a snapshot can replace the file that it is made from" {
  cp ../expected.json saved.json
  gpushare snapshot --from saved.json --output-file saved.json
  cmp saved.json ../expected.json
}

@test "a path that cannot be written is refused before anything is read" {
  gpushare snapshot --from absent.json --output-file absent/saved.json
  assert_error 1 "writing absent/saved.json: its folder: No such file"
  save .
  assert_error 1 "it is a folder"
  save ""
  assert_error 2 "--output-file"
}

@test "every command writes to the file what it would to a pipe, in every format" {
  local command format
  for command in "" -d models nodes gpus pods "by model" jobs queues groups idle why check "fit --gpus 1" \
    "history --month 2020-01" diff; do
    for format in table json markdown; do
      # shellcheck disable=SC2086 # several words
      gpushare $command --demo -o $format --output-file out
      assert_equal "$output" ""
      # shellcheck disable=SC2086
      cmp out <(kubectl-inspect-gpushare $command --demo -o $format)
    done
  done
  gpushare version --output-file out
  cmp out <(kubectl-inspect-gpushare version)
  gpushare nodes --output-file saved.json --help
  assert_equal "$(<saved.json)" old
}

@test "only in a file do the series that all commands share name their command" {
  gpushare check --demo -o prometheus
  assert_has "$output" $'\ngpushare_report_complete 1\n'
  gpushare by model --demo -o prometheus --output-file out
  assert_has "$(<out)" 'gpushare_report_complete{command="by model"} 1'
}

@test "on a narrow terminal too, with no colour and nothing shortened" {
  pane_run 40 "kubectl-inspect-gpushare pods --demo --output-file out"
  cmp out <(kubectl-inspect-gpushare pods --demo)
}

@test "the old file survives a failure to read" {
  gpushare snapshot --from <(echo '{"items": [') --output-file saved.json
  assert_status 1
  assert_untouched
}

@test "the old file survives a failed write, and a signal in the middle of writing" {
  run bash -c 'trap "" XFSZ; ulimit -f 8; kubectl-inspect-gpushare snapshot --demo --output-file saved.json'
  assert_status 1
  assert_has "$output" "writing saved.json: File too large"
  assert_untouched
  run bash -c 'ulimit -c 0 -f 8; kubectl-inspect-gpushare snapshot --demo --output-file saved.json'
  assert_status $((128 + $(kill -l XFSZ)))
  assert_untouched
}

@test "the old file survives being killed while reading" {
  mkfifo ../input
  kubectl-inspect-gpushare snapshot --from ../input --output-file saved.json 3>&- &
  exec {writer}>../input
  echo '{"items": [' >&"$writer"
  kill -KILL $!
  wait $! || true
  assert_untouched
}
