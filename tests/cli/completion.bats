#!/usr/bin/env bats
# The candidates of completion that need no cluster.
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cat >kubeconfig <<'END'
clusters: [{name: big, cluster: {}}]
users: [{name: admin, user: {}}]
contexts: [{name: prod}, {name: preview}, {name: staging}, {name: "p$(reboot)"}, {name: "p\e[2J"},
  {name: "p<(reboot)"}, {name: "p;reboot"}, {name: "p|reboot"}, {name: "p>file"}, {name: "p*"}, {name: "p'"}]
END
  export KUBECONFIG=$PWD/kubeconfig
}

offers() { # EXPECTED WORD...
  gpushare __complete "${@:2}"
  assert_status 0
  assert_stderr_empty
  assert_equal "$(cut -f1 <<<"$output" | paste -sd' ')" "$1"
}

@test "commands complete only as the first word, with their summaries" {
  offers "nodes :4" no
  assert_has "$output" $'nodes\tList the GPU nodes'
  offers "snapshot :4" -o json --demo sn
  offers ":4" pods no
  offers ":4" -- no
  offers "models nodes gpus pods jobs by queues why fit plan check idle history groups snapshot diff version help :4" --demo ""
}

@test "plan completes its goal, and then what that takes" {
  offers "drain room compact :4" plan ""
  offers "t4-1 t4-2 :4" --demo plan drain t4
  offers "vision/train-0 :4" --demo plan room vision/t
  offers "--max-moves :4" plan compact --ma
  offers "compact connection columns :4" help plan co
}

@test "diff's two arguments complete as file names" {
  offers ":0" diff ""
  offers ":0" diff old.json n
  offers ":4" diff old.json old.json ""
  offers "--same-cluster :4" diff --sa
}

@test "flags complete for the command that takes them" {
  offers "--details --demo :4" --de
  offers "--demo :4" nodes --de
  offers "--memory :4" --bogus -o xml fit --me
  offers ":4" -- --de
}

@test "a value completes however its flag is written" {
  offers "yaml :4" -o y
  offers "yaml :4" -do y
  offers "yaml :4" -o=y
  offers "auto always :4" --color=a
  offers "koordinator kai :4" --scheme k
}

@test "only the formats that the command has are offered" {
  offers "prometheus :4" nodes -o p
  offers ":4" why -o p
  offers "json yaml :4" snapshot -o ""
}

@test "columns keep the case and the minus that were typed" {
  offers "LARGEST :4" nodes --sort-by LA
  offers "-largest :4" nodes --sort-by -la
  offers "workload :4" pods --sort-by=w
  offers ":4" snapshot --sort-by ""
}

@test "the shell is left to complete files" {
  offers ":0" --from ""
  offers ":0" fit -f jo
  offers ":0" --kubeconfig=
}

@test "by and help complete their arguments" {
  offers "namespace workload model scheme queue label: namespace-label: :4" by ""
  offers "label: :6" by l
  offers ":4" by model ""
  offers "fit flags filters :4" help f
  offers "flags filters :4" help fit f
}

@test "the kubeconfig's names are offered, but for those that could do harm" {
  offers "prod preview :4" --context p
  offers "staging,prod staging,preview :4" --contexts staging,p
  offers "big :4" --cluster ""
  offers "admin :4" --user ""
  echo 'contexts: [{name: other}]' >other
  offers "other :4" --kubeconfig other --context ""
  offers ":4" --kubeconfig missing --context ""
}

@test "why is offered the jobs that wait, with pods or without" {
  offers "vision/job/distill vision/job/pretrain vision/job/sweep :4" --demo why vision/j
  offers "job/distill job/pretrain job/sweep :4" --demo -n vision why j
  offers "job/tune :4" --demo why job/t
}

@test "saved objects stand for the cluster" {
  {
    gpushare_node n1 15 1 && gpushare_node n2 15 1 && gpushare_node $'n3\nn4' 15 1 && plain_nodes
    gpushare_pod runs n1 2 0
    gpushare_pod waits "" 2 0
    gpushare_pod waits-too "" 2 0 '.metadata.namespace = "web"'
  } >objects.json
  offers "n1 n2 :4" --from objects.json pods ""
  assert_has "$output" $'n1\tgpushare'
  offers "n2 :4" --from objects.json gpus n1 ""
  offers "n1 n2 :4" --from objects.json -d ""
  offers "n1 :4" --from objects.json n1
  offers "ml web :4" --from objects.json -n ""
  offers "ml/waits web/waits-too :4" --from objects.json why ""
  offers "waits waits-too web/waits-too :4" --from objects.json why w
  offers "waits-too :4" --from objects.json -n web why ""
  offers ":4" --from objects.json why ml/waits ""
  offers "GPU-05083c72-077a-fc17-40e3-83dd9243b66a :4" --demo pods --uuid GPU-05083
}

@test "a source that fails gives no candidate and no message" {
  offers ":4" nodes ""
  offers ":4" --from missing.json nodes ""
  offers ":4" --from - nodes "" <"$CASES/classic/cluster.json"
}
