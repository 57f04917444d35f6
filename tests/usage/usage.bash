# What the tests of real usage share. In cluster.json, n1 has HAMi's monitor and n2 dcgm-exporter.
# shellcheck disable=SC2034 # the tests use these variables
load ../tools/common

HERE=$ROOT/tests/usage
CLUSTER=$HERE/cluster.json
NODES_USED='[.nodes[].usedMiB]'
RANKING='[.pods[] | [.name, .allocatedMiB, .usedMiB, .source]]'
RANKED='[["notebook",8192,512,"vgpu-monitor"],["train",15360,12000,"dcgm-exporter"]]'

# Runs server.py on a folder, by default on a free port of loopback.
serve() { # FOLDER [ADDRESS PORT [WRAPPER...]]
  mkdir -p "$1"
  "${@:4}" "$HERE/server.py" "$1" "${2:-127.0.0.1}" "${3:-0}" "$CLUSTER" >"$1/log" 2>&1 3>&- &
  echo $! >"$1/pid"
  eventually test -s "$1/port"
}

url_of() { # FOLDER
  echo "http://127.0.0.1:$(<"$1/port")"
}

stop() { # FOLDER...
  local folder
  for folder; do
    [[ ! -f $folder/pid ]] || kill "$(<"$folder/pid")" 2>/dev/null || true
  done
}

# Replaces a file at once, so that no half of it is served.
put() { # FILE
  cat >"$1.new" && mv "$1.new" "$1"
}

last_report_is() {
  assert_equal "$(tail -n 1 "$BATS_TEST_TMPDIR/reports" | jq -c "$NODES_USED")" "$1"
}
