#!/usr/bin/env bats
# The manual and the docs keep up with the tables.
load ../tools/common

candidates() { # WORD...
  kubectl-inspect-gpushare __complete "$@" | grep -v '^:' | cut -f1
}

@test "the man page has every command and flag" {
  local page command flag
  page=$(<"$ROOT/man/kubectl-inspect-gpushare.1")
  for command in $(candidates ""); do
    assert_has "$page" ".It Cm $command"
    for flag in $(candidates "$command" --) $(candidates --); do
      grep -qE -- " ${flag#-}( |$)" <<<"$page" || fail "the man page lacks $flag"
    done
  done
}

@test "every link between the docs leads somewhere" {
  local file link
  for file in "$ROOT"/README.md "$ROOT"/docs/*.md; do
    while read -r link; do
      [[ -e $(dirname "$file")/$link ]] || fail "$file links to $link"
    done < <(grep -oE '\]\([^)#]+' "$file" | cut -c3- | grep -v '^https\?:')
  done
}

@test "the examples of the usage page answer on the demo" {
  local words count=0
  # shellcheck disable=SC2016 # the backquotes are Markdown's
  while read -ra words; do
    run kubectl-inspect-gpushare --demo "${words[@]}" </dev/null
    ((status == 0 || status == 3)) || fail "${words[*]}: status $status: $output"
    count=$((count + 1))
  done < <(sed -n 's/^| [^|]*? | `kubectl inspect gpushare\([^`]*\)`.*/\1/p' "$ROOT/docs/usage.md" | grep -v -- ' -w$')
  ((count >= 10))
}
