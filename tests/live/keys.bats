#!/usr/bin/env bats
# Every tab and key of the live view, on a file.
load live

# As the terminal reports them under the TERM that these tests set.
WHEEL_UP=$'\e[M`**' WHEEL_DOWN=$'\e[Ma**'

setup() {
  {
    gpushare_node gpu-a 32 2
    gpushare_node gpu-b 16 1 '.spec.unschedulable = true'
    gpushare_node gpu-c 640 40
    gpushare_pod api gpu-a 4 1
    gpushare_pod web gpu-a 8 1 '.metadata.namespace = "shop"'
    gpushare_pod big gpu-b 20 0
    gpushare_pod huge "" 99 0 'del(.metadata.annotations, .spec.nodeName) | .status.phase = "Pending"'
  } | as_list >"$BATS_TEST_TMPDIR/cluster.json"
}

teardown() {
  pane_stop
}

browse() { # [ARGUMENTS]
  live_start "${1:-} --from cluster.json" NO_COLOR=1
}

@test "it opens on the nodes, under the totals" {
  browse
  shows '^ file  3 nodes  1 error  1 job waiting +as of 20'
  shows '^ Cards .* 4%  2 of 43 allocated  41 free$'
  shows '^ gpu-a +Ready +gpushare +▁+ ▆+▃+▁+ +20Gi'
  shows '^ gpu-b +Cordoned +gpushare +▆+! +-4Gi'
  cursor_is_on gpu-a
}

@test "each tab shows its rows" {
  browse
  press 2
  shows '^ gpu-a +1 +Ready .* 12/16Gi +4Gi +2$'
  press Tab
  shows '^ shop +web +gpu-a:1 +8Gi +Running'
  press Right
  shows '^ ml +2 +1.5 +24Gi .* 75%'
  press l
  shows '^ ml/huge .* never '
  press 6
  shows '^ error +overcommitted +gpu-b '
  press 7
  shows 'A file does not change'
  press Tab
  shows '^ ml +Pod +huge +0/1 .* never: too large'
  press 9
  shows 'No queue or quota of GPUs'
  press Tab
  shows '^ MODEL +GPUS '
  press Tab
  shows '^ NODE +STATUS'
  press BTab Left h h h h
  shows '^ POD +AGE +VERDICT'
}

@test "a job leads to what holds it, and the queues are a tree" {
  live_start "jobs --demo" NO_COLOR=1
  press / d i s t Enter
  shows '^ vision +(Job +)?distill +train +1 +0/2 .*needs 4 GPUs'
  press Enter
  shows '^ State waiting +Verdict not-gpu +Cause queue'
  shows 'training: 2 GPUs, by vision/job/gen'
  press 9
  shows '^ └ training +h100 +8 +2 .* 2 +2$'
}

@test "models opens on its tab, and a model leads to its nodes" {
  live_start "models --demo --model t4" NO_COLOR=1
  shows ' filtered '
  shows '^ Tesla-T4 +6 '
  pane_lacks H100
  press Enter
  shows '^ t4-2 +Cordoned '
  press 1 0
  cursor_is_on '^ Tesla-T4 +6 '
}

@test "a label is a column wherever rows have it, and can be sorted by" {
  live_start "nodes --demo -L pool,project --sort-by -pool" NO_COLOR=1
  shows '^ NODE .* POOL↓$'
  cursor_is_on ' shared$'
  press 3
  shows '^ nlp +tune-x7k2p .* assistant$'
  pane_lacks POOL
  press 8
  shows '^ nlp +tune .* assistant$'
}

@test "a command opens on its own tab, sorted and filtered as its flags say" {
  browse "pods --sort-by -share -n ml"
  shows 'SHARE↓'
  cursor_is_on '^ ml +big '
  shows ' -n ml '
  pane_lacks shop
  press q
  shows '^\[0\]'
  shell_run 'kubectl-inspect-gpushare gpus -w --from cluster.json'
  shows '^ NODE +GPU '
  press q
  hides '\? help'
  shell_run 'kubectl-inspect-gpushare by namespace -w --from cluster.json'
  shows '^ NAME +PODS '
  press q
  hides '\? help'
  shell_run 'kubectl-inspect-gpushare check -w --from cluster.json'
  shows '^ SEVERITY +CODE '
}

@test "arrows, letters, paging and the wheel move the cursor" {
  browse gpus
  press Down j j k
  cursor_is_on '^ gpu-b +0 '
  press Up
  shows ' 2/43$'
  press NPage
  shows ' 20/43$'
  press PPage
  shows ' 2/43$'
  press G
  cursor_is_on '^ gpu-c +39 '
  press -l "$WHEEL_UP$WHEEL_UP$WHEEL_UP$WHEEL_DOWN"
  cursor_is_on '^ gpu-c +37 '
  press g
  shows ' 1/43$'
  press End
  shows ' 43/43$'
  press Home
  shows ' 1/43$'
}

@test "Enter goes from node to card to pod, and Esc goes back" {
  browse
  press Enter
  shows '8Gi +shop/web$'
  press j Enter
  shows '^ gpu-a › gpu-a:1$'
  press j Enter
  shows '^ gpu-a › gpu-a:1 › shop/web$'
  shows '^ gpu-a:1 +8Gi +main'
  press Escape
  cursor_is_on 'shop +web'
  press Escape
  shows '^ gpu-a$'
  press Escape
  cursor_is_on '^ gpu-a +Ready'
}

@test "a waiting pod's page tells what each node has against it" {
  browse
  press 5 Enter
  shows 'Verdict never'
  shows '^ gpu-a +no +.*16 GiB'
}

@test "the filter narrows as it is typed, and Esc clears it" {
  browse pods
  press / S H O x
  shows 'Nothing matches'
  press BSpace Enter
  shows '^ /SHO .* 1/1$'
  cursor_is_on web
  press Escape
  shows ' 4/4$'
}

@test "s sorts by the next column, and S reverses" {
  browse pods
  press s s
  shows ' NAME↑'
  cursor_is_on ' api '
  press S
  shows ' NAME↓'
  cursor_is_on ' web '
}

@test "? shows the keys" {
  browse
  press '?'
  shows 'sort by the next column'
  press Escape
  shows '^ NODE +STATUS'
}

@test "the demo changes, and keeps still while paused" {
  live_start --demo
  press 7
  shows '^ [0-9:]{8} +[0-9]+s +(Waiting|Placed|Running) '
  press p
  shows ' paused$'
  local count
  count=$(pane_text | grep -oE '1/[0-9]+$')
  sleep 3
  pane_shows " $count$"
  press p
  hides " $count$"
}

@test "the manual has every key of the help" {
  browse
  press '?'
  shows 'quit'
  local keys key
  keys=$(pane_text | sed -n '/next row/,/^$/p' | cut -c2-14,41-53)
  assert_has "$keys" q
  for key in $keys; do
    grep -qF -- "\`$key\`" "$ROOT/docs/live.md" || fail "docs/live.md lacks $key"
  done
}

@test "in a large cluster, the slow pages come from a second thread" {
  {
    gpushare_node n 16 1 | jq 'range(100) as $i | .metadata.name += "\($i + 100)"'
    gpushare_pod w "" 0 0 'del(.metadata.annotations, .spec.nodeName)' |
      jq 'range(10; 40) as $i | .metadata.name += "\($i)" | .spec.containers[0].resources.limits[] = "\($i)"'
  } | as_list >"$BATS_TEST_TMPDIR/cluster.json"
  browse
  shows ' 30 jobs waiting '
  # The first two questions are called off, or their answers kept for later.
  press 5 6 5
  shows '^ ml/w16 .* fits '
  shows '^ ml/w17 .* never '
  press G Enter
  shows 'It needs 39 GiB on one GPU'
  shows '^ n100 +no +GPU 0: 16 GiB free even when empty'
  press Escape
  cursor_is_on ml/w39
  press 6
  shows 'suspicious-request'
  press 5 g Enter q
  assert_restored 0
}

@test "the command that a waiting pod's advice suggests reads the same file" {
  kubectl-inspect-gpushare snapshot --demo >"$BATS_TEST_TMPDIR/cluster.json"
  browse
  press 5
  shows 'not-now'
  press G Enter
  pane resize-window -x 120 -y 40
  shows 'For the commands:'
  assert_has "$(pane_text | tr -s ' \n' ' ')" "plan room vision/train-0 --from cluster.json"
}
