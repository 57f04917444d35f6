# What the tests of the packages share: running make, and a small cluster.
# shellcheck disable=SC2034 # the tests use these variables
load ../tools/common
load ../tools/objects
load ../tools/pane

PROGRAM=kubectl-inspect-gpushare
VERSION=$(sed -n 's/^#define VERSION "\(.*\)"/\1/p' "$ROOT/lib/base/version.h")
WORK=$BATS_FILE_TMPDIR

# For setup_file.
need_debian() {
  command -v dpkg-shlibdeps >/dev/null || skip "needs Debian and dpkg-dev: run 'make setup'"
  ARCH=$(dpkg --print-architecture)
  export ARCH
}

# Without the variables that leak from the make that runs us, or the developer's git settings.
afresh() { # COMMAND...
  env -i PATH="$PATH" HOME="$HOME" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "$@"
}

# On n1 a pod holds 3 of 16 GiB. n2 has whole cards, so that a terminal gets the overview.
cluster_objects() {
  gpushare_node n1 16 2
  gpushare_pod train n1 3 0
  gpushare_node n2 0 0 '.status.capacity = {"nvidia.com/gpu": "4"} | .status.allocatable = .status.capacity
    | .metadata.labels."nvidia.com/gpu.product" = "Tesla-T4"'
}

# For setup_file. PREFIX is the command that leads into the lab's network, if it has its own.
fill_cluster() { # PREFIX...
  cluster_objects | as_list >"$LAB/cluster.json"
  "$@" "$TOOLS/load-cluster" "$LAB" "$LAB/cluster.json"
  eventually shows_last_write "$@"
}

# The server's cache may lag.
shows_last_write() { # PREFIX...
  "$@" kubectl-inspect-gpushare pods | grep train && "$@" kubectl-inspect-gpushare models | grep Tesla-T4
}

assert_reports_the_cluster() {
  assert_status 0
  assert_json '[.nodes[] | select(.name == "n1") | [.totalMiB, .allocatedMiB]]' '[[16384,3072]]'
}
