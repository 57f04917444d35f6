#!/usr/bin/env bats
# The man page keeps up with the tables. A passing mention does not count: each needs an entry.
load ../tools/common

PAGE=$ROOT/man/kubectl-inspect-gpushare.1

# The heads of the list entries under a heading, up to the next heading of its rank or above.
entries() { # HEADING
  awk -v heading="$1" '/^\.Sh / || $1 == substr(heading, 1, 3) {inside = $0 == heading} inside && /^\.It /' "$PAGE"
}

assert_same_names() { # IN_THE_PAGE IN_THE_TABLE
  diff -u --label "the man page" --label "the program" <(sort -u <<<"$1") <(sort -u <<<"$2")
}

@test "the man page has an entry for each command, and no other" {
  assert_same_names "$(entries ".Sh COMMANDS" | awk '$2 == "Cm" {print $3}')" "$(completions "" | grep -v '^-')"
}

@test "the man page has an entry for each flag, and no other" {
  local flags
  flags=$(completions --; for command in $(completions ""); do completions "$command" --; done; for goal in $(completions plan ""); do completions plan "$goal" --; done)
  assert_same_names "$(entries ".Sh OPTIONS" | grep -oE ' -[a-z][a-z-]*' | tr ' ' -)" "$flags"
}

@test "the man page has an entry for each column of each command, and no other" {
  local command columns tables=0
  for command in $(completions ""); do
    columns=$(completions "$command" --sort-by "" | tr '[:lower:]' '[:upper:]')
    assert_same_names "$(entries ".Ss Columns of $command" | cut -d' ' -f3)" "$columns" || fail "in $command"
    [[ -z $columns ]] || tables=$((tables + 1))
  done
  assert_equal "$tables" "$(grep -c '^\.Ss Columns of ' "$PAGE")"
}

# The gauges walk the table of findings, whether or not a code was raised. check.bats holds
# docs/findings.md to the same.
@test "the man page has an entry for each finding, under its severity, and no other" {
  local codes heading
  gpushare check --demo -o prometheus
  codes=$(awk -F'"' '/^gpushare_findings\{/ && !seen[$2]++ {print $4, $2}' <<<"$output")
  for heading in error:Errors warning:Warnings info:Info; do
    assert_same_names "$(entries ".Ss ${heading#*:}" | cut -d' ' -f3)" "$(sed -n "s/^${heading%:*} //p" <<<"$codes")"
  done
}
