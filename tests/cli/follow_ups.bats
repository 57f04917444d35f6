#!/usr/bin/env bats
# A command that an answer suggests asks the same cluster when it is pasted.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export KUBECONFIG=/dev/null
}

# Prints the last command that the text suggests.
suggested() { # TEXT
  grep -o 'kubectl inspect gpushare .*' <<<"$1" | tail -1
}

run_suggested() { # TEXT
  run --separate-stderr sh -c "$(suggested "$1" | sed 's/^kubectl inspect gpushare/kubectl-inspect-gpushare/')"
}

@test "the overview, the classic table and why repeat a file of any name" {
  local file="it's \$(saved) here.json"
  kubectl-inspect-gpushare snapshot --demo >"$file"
  gpushare -o overview --from "$file"
  run_suggested "$output"
  assert_has "$output" "Checked 10 GPU nodes"
  gpushare --from "$file" --notes
  run_suggested "$stderr"
  assert_has "$output" "train-0"
  gpushare why vision/train-0 --from "$file"
  run_suggested "$output"
  assert_has "$output" "there is room on t4-1 for vision/train-0"
}

@test "so does why for a gang" {
  cp "$CASES/jobs-gangs.yaml" .
  gpushare why ml/pytorchjob/five --from jobs-gangs.yaml
  assert_has "$output" "For what would have to move:"
  run_suggested "$output"
  assert_has "$output" "five"
}

@test "the flags that choose the cluster and the login are repeated, and no secret is" {
  gpushare -o overview --demo --kubeconfig config --context 'a b' -s https://me:secret@127.0.0.1:1 \
    --token secret --password=secret --as dev --insecure-skip-tls-verify=false --unit MiB --notes -v 1
  assert_equal "$(suggested "$output")" "kubectl inspect gpushare check --demo --kubeconfig config --context 'a b'\
 --server https://127.0.0.1:1 --token TOKEN --password PASSWORD --as dev --insecure-skip-tls-verify=false"
}

@test "a page and a document name no file of their writer's" {
  kubectl-inspect-gpushare snapshot --demo >private.json
  gpushare why vision/train-0 --from private.json -o markdown
  assert_equal "$(suggested "$output")" "kubectl inspect gpushare plan room vision/train-0"
  gpushare why vision/train-0 --from private.json -o json
  assert_has "$output" fragmentation
  assert_lacks "$output" private.json
}
