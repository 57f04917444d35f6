#!/usr/bin/env bats
# The scripts of completions/, and kubectl's own, with the Tab key in the real shells.
load ../tools/common
load ../tools/pane

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export HOME=$PWD KUBECONFIG=$PWD/none
  unset XDG_CONFIG_HOME XDG_DATA_HOME ZDOTDIR
  echo 'contexts: [{name: "arn:aws:eks/prod"}, {name: my lab}, {name: staging}]' >clusters.yaml
  mkdir bin
  ln -s "$BUILD_DIR/kubectl-inspect-gpushare" bin/kubectl_complete-inspect-gpushare
  PATH=$PWD/bin:$PATH
}

teardown() {
  pane_stop
}

start() { # SHELL_COMMAND
  pane_start 200 "$1"
  eventually pane_shows '^ready>'
}

start_bash() { # SETUP
  printf '%s\n' "$1" "PS1='ready> '" >rc
  start "bash --noprofile --rcfile rc"
}

start_zsh() { # SETUP
  printf '%s\n' "fpath=($ROOT/completions \$fpath)" "autoload -U compinit; compinit -u -D" "$1" "PS1='ready> '" >.zshrc
  start "zsh --no-globalrcs"
}

start_fish() { # SETUP
  printf '%s\n' "$1" "set fish_autosuggestion_enabled 0" "function fish_prompt; echo 'ready> '; end" >rc
  start "fish --no-config --init-command 'source rc'"
}

line_is() {
  [[ $(pane_text | grep '^ready>' | tail -n 1) == "ready> $1" ]] || fail "$(pane_text)"
}

# Each line of stdin is TYPED|COMPLETED. The % that is typed after Tab shows where the cursor went.
completes() { # COMMAND
  local typed completed
  while IFS='|' read -r typed completed; do
    pane send-keys C-u
    pane send-keys -l "$1 $typed"$'\t%'
    eventually line_is "$1 $completed"
  done
}

completes_the_usual() { # COMMAND
  completes "$1" <<'END'
sn|snapshot %
fit --repl|fit --replicas %
-o ya|-o yaml %
--output=ya|--output=yaml %
nodes --sort-by -la|nodes --sort-by -largest %
by la|by label:%
--from clu|--from clusters.yaml %
--kubeconfig clusters.yaml --context st|--kubeconfig clusters.yaml --context staging %
--demo pods l40|--demo pods l40s-1 %
--demo -n vis|--demo -n vision %
--demo why vision/tr|--demo why vision/train-0 %
END
}

completes_directly() {
  completes_the_usual kubectl-inspect-gpushare
  completes kubectl-inspect-gpushare <<'END'
--from=clu|--from=clusters.yaml %
nodes clu|nodes clu%
--kubeconfig ~/clusters.yaml --context arn:aws:e|--kubeconfig ~/clusters.yaml --context arn:aws:eks/prod %
--kubeconfig=clusters.yaml --context=ar|--kubeconfig=clusters.yaml --context=arn:aws:eks/prod %
--kubeconfig clusters.yaml --context my|--kubeconfig clusters.yaml --context my\ lab %
--kubeconfig clusters.yaml --contexts x,st|--kubeconfig clusters.yaml --contexts x,staging %
END
}

@test "bash" {
  start_bash "source $ROOT/completions/kubectl-inspect-gpushare.bash"
  completes_directly
}

@test "zsh" {
  start_zsh ""
  completes_directly
}

@test "fish" {
  start_fish "source $ROOT/completions/kubectl-inspect-gpushare.fish"
  completes_directly
}

@test "bash, through kubectl" {
  need_control_plane
  start_bash "source /usr/share/bash-completion/bash_completion; source <(kubectl completion bash)"
  completes_the_usual "kubectl inspect gpushare"
}

@test "zsh, through kubectl" {
  need_control_plane
  start_zsh "source <(kubectl completion zsh)"
  completes_the_usual "kubectl inspect gpushare"
}

@test "fish, through kubectl" {
  need_control_plane
  start_fish "kubectl completion fish | source"
  completes_the_usual "kubectl inspect gpushare"
}
