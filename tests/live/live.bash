# The live view in a pane whose shell has job control, as a user's has.
load ../tools/common
load ../tools/objects
load ../tools/pane

# The shell's prompt tells the last exit status.
shell_start() {
  pane new-session -d -x 80 -y 24 -c "$BATS_TEST_TMPDIR" \
    env TERM=tmux-256color HISTFILE=/dev/null PATH="$PATH" 'PS1=[$?]$ ' bash --norc --noprofile --noediting
  shows '^\[0\]\$$'
}

shell_run() { # COMMAND
  press -l "$1"
  press Enter
}

# The view's process id goes into the file pid.
live_start() { # ARGUMENTS [VARIABLES]
  shell_start
  shell_run "stty -g >stty.before; ${2:-} sh -c 'echo \$\$ >pid; exec kubectl-inspect-gpushare -w $1'"
  shows '\? help'
}

live_pid() {
  cat "$BATS_TEST_TMPDIR/pid"
}

press() { # KEY...
  pane send-keys "$@"
}

shows() { # REGEX
  eventually pane_shows "$1" || fail "$(pane_text)"
}

pane_lacks() { # REGEX
  ! pane_shows "$1"
}

hides() { # REGEX
  eventually pane_lacks "$1" || fail "$(pane_text)"
}

# Without colour, the cursor's line is the first in reverse video that is not bold.
cursor_matches() { # REGEX
  local line
  line=$(pane_text -e | grep -nE $'\e\\[(0;)?7m' | cut -d: -f1 | head -1)
  [[ $line ]] && pane_text | sed -n "${line}p" | grep -qE "$1"
}

cursor_is_on() { # REGEX
  eventually cursor_matches "$1" || fail "$(pane_text -e)"
}

terminal_modes() {
  pane display-message -p 'alternate=#{alternate_on} cursor=#{cursor_flag} mouse=#{mouse_any_flag} keypad=#{keypad_cursor_flag}'
}

assert_terminal_as_before() {
  assert_equal "$(terminal_modes)" "alternate=0 cursor=1 mouse=0 keypad=0"
  assert_equal "$(stty -g <"$(pane display-message -p '#{pane_tty}')")" "$(cat "$BATS_TEST_TMPDIR/stty.before")"
}

# The shell is back with that status.
assert_restored() { # STATUS
  shows "\\[$1\\]\\\$$"
  assert_terminal_as_before
}
