#!/usr/bin/env bats
# The live view on awkward terminals, and the state that it leaves them in.
load live

setup() {
  {
    gpushare_node 学习节点 16 1
    gpushare_node plain 16 1
    gpushare_pod a plain 4 0
    gpushare_pod b plain 4 0 '.metadata.name = "b\u001b]2;owned\u0007%s%n\u202e"'
    gpushare_pod 训练 学习节点 8 0
  } | as_list >"$BATS_TEST_TMPDIR/cluster.json"
}

teardown() {
  pane_stop
}

is_gone() { # PID
  [[ $(ps -o stat= -p "$1") != [!Z]* ]]
}

@test "wide characters line up, and can be typed" {
  live_start "--from cluster.json"
  shows '^ plain     Ready'
  shows '^ 学习节点  Ready'
  press 3 /
  press -l 训练
  shows '^ /训练 .* 1/1$'
}

@test "what may be held by pods out of sight is not drawn as free" {
  jq '.kind = "PodList" | .metadata.continue = "more"' "$BATS_TEST_TMPDIR/cluster.json" >"$BATS_TEST_TMPDIR/page.json"
  live_start "--from page.json"
  shows '^ plain +Ready .*▆\?+ '
  shows '^ Cards .*\?  1\+ of 2 allocated$'
  pane_lacks ▁
  press 5
  shows 'not everything could be read'
}

@test "a hostile name stays text" {
  live_start "pods --from cluster.json"
  shows 'b\\x1b\]2;owned\\x07%s%n\\u202e'
  assert_lacks "$(pane display-message -p '#{pane_title}')" owned
}

@test "pods differ by colour, on the terminal's own background" {
  live_start "--from cluster.json"
  press j
  shows ' 2/2$'
  local line
  line=$(pane_text -e | grep plain)
  assert_equal "$(grep -oE '38;5;[0-9]+m▆' <<<"$line" | sort -u | wc -l)" 2
  assert_lacks "$line" '[48;'
}

@test "with NO_COLOR, pods differ by texture" {
  live_start "--from cluster.json" NO_COLOR=1
  shows '^ plain .* ▆+▃+▁+ '
  run ! grep -E $'\e\\[([0-9]+;)*[349][0-8](;[0-9]+)*m' <(pane_text -e)
}

@test "an ASCII locale gets only ASCII, on a terminal without colours too" {
  live_start "--from cluster.json" "LC_ALL=C TERM=vt100"
  shows '^ plain .* #+=+\.+ '
  shows '\\u5b66'
  run ! env LC_ALL=C grep '[^ -~]' <(pane_text)
}

@test "it shrinks to a cell, and comes back as it was" {
  live_start "--from cluster.json"
  shows '^ plain '
  local before size
  before=$(pane_text)
  for size in 30x8 7x3 1x1 2x40 200x2; do
    pane resize-window -x "${size%x*}" -y "${size#*x}"
    press j k
  done
  pane resize-window -x 20 -y 4
  shows '^ \? help .* 1/2$'
  pane resize-window -x 80 -y 24
  shows '^ Cards .* 50%  1 of 2 allocated  0 free$'
  shows 's sort +1/2$'
  assert_equal "$(pane_text)" "$before"
}

@test "q restores the terminal" {
  live_start --demo
  assert_equal "$(terminal_modes)" "alternate=1 cursor=0 mouse=1 keypad=1"
  press q
  assert_restored 0
}

@test "Ctrl-C restores the terminal" {
  live_start --demo
  press / C-c
  assert_restored 130
}

assert_restored_after() { # SIGNAL
  live_start --demo "ulimit -c 0;"
  kill -s "$1" "$(live_pid)"
  assert_restored $((128 + $(kill -l "$1")))
}

@test "SIGTERM restores the terminal" {
  assert_restored_after TERM
}

@test "SIGHUP restores the terminal" {
  assert_restored_after HUP
}

@test "a crash restores the terminal" {
  assert_restored_after ABRT
}

@test "Ctrl-Z restores the terminal, and fg brings the view back at the new size" {
  live_start "pods --from cluster.json"
  press j
  shows ' 2/3$'
  press C-z
  assert_restored $((128 + $(kill -l TSTP)))
  pane resize-window -x 60 -y 10
  shell_run fg
  shows '^ \? help .* 2/3$'
  assert_equal "$(terminal_modes)" "alternate=1 cursor=0 mouse=1 keypad=1"
  press j
  shows ' 3/3$'
  press q
  assert_restored 0
}

@test "running out of memory restores the terminal, and says so" {
  command -v prlimit >/dev/null || skip "needs prlimit"
  live_start "--from cluster.json" ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=1:detect_leaks=0
  # A large window then does not fit, not even in the 32 MiB that mimalloc has at hand.
  [[ $BUILD_DIR == */sanitize ]] || prlimit --pid "$(live_pid)" --data=1
  pane resize-window -x 1000 -y 1000
  assert_restored 1
  shows '^error: out of memory$'
}

@test "it ends when its terminal goes, even if SIGHUP is ignored" {
  live_start --demo "trap '' HUP;"
  pane_stop
  eventually is_gone "$(live_pid)"
}

@test "a terminal that terminfo does not know is taken for an xterm" {
  live_start --demo "TERM=no-such ASAN_OPTIONS=detect_leaks=0"
  assert_has "$(pane_text -e)" $'\e[38;5;'
}

@test "a terminal that cannot move its cursor is an error" {
  shell_start
  shell_run 'stty -g >stty.before; TERM=dumb kubectl-inspect-gpushare --demo -w'
  assert_restored 1
  shows '^error: this terminal cannot show the live view$'
  # ncurses leaks when it does not know the terminal.
  shell_run "clear; TERM= ASAN_OPTIONS=detect_leaks=0 kubectl-inspect-gpushare --demo -w; echo status \$?"
  shows '^status 1$'
}
