#!/usr/bin/env bats
# The check of the source's shape fails what it should.
load ../tools/common

source_file() { # PATH [INCLUDE...]
  mkdir -p "$BATS_TEST_TMPDIR/$(dirname "$1")"
  { (($# == 1)) || printf '#include %s\n' "${@:2}"; } >"$BATS_TEST_TMPDIR/$1"
}

check_includes() {
  cd "$BATS_TEST_TMPDIR" || return
  run "$TOOLS/check-includes"
}

@test "sources that include each other's headers are a circle" {
  source_file lib/kube/a.c '"kube/a.h"' '"kube/b.h"'
  source_file lib/kube/b.c '"kube/b.h"' '"base/str.h"'
  check_includes
  assert_status 0

  source_file lib/kube/b.c '"kube/b.h"' '"kube/a.h"'
  check_includes
  assert_status 1
  assert_equal "$output" "a circle: kube/a includes kube/b includes kube/a"
}

@test "an include upward, I/O in a scheme, a library's second user and a folder of 26 are refused" {
  source_file lib/base/up.c '"model/object.h"'
  source_file lib/scheme/dra/io.c '"sys/file.h"'
  source_file lib/tui/web.c '<curl/curl.h>'
  for number in {1..26}; do source_file "cmd/$number.c"; done
  check_includes
  assert_status 1
  assert_equal "$output" "\
lib/base/up.c: model/object.h: model is not beneath base
lib/scheme/dra/io.c: sys/file.h: scheme/dra does no I/O
lib/tui/web.c: curl/curl.h: only lib/sys/http may include it
cmd: 26 sources, and 25 is the most"
}
