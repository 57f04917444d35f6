# What the tests of planted.yaml share.
# shellcheck disable=SC2154 # common.bash sets ROOT
PLANTED=$ROOT/tests/snapshots/planted.yaml

assert_only_what_is_read() { # SNAPSHOT
  local name
  assert_equal "$(grep -i marker <<<"$1")" ""
  while read -r name; do
    assert_has "$1" "$name"
  done < <(grep -o 'kept-[a-z-]*' "$PLANTED")
}
