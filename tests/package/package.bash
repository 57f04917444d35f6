# Building from fresh clones, and a machine that has only glibc.
# shellcheck disable=SC2034 # the tests use these variables
load ../tools/common
load ../tools/objects
load ../tools/pane

PROGRAM=kubectl-inspect-gpushare
VERSION=$(sed -n 's/^#define VERSION "\(.*\)"/\1/p' "$ROOT/lib/base/version.h")
WORK=$BATS_FILE_TMPDIR

# Without the variables that leak from the make that runs us, or the developer's git settings.
afresh() { # COMMAND...
  env -i PATH="$PATH" HOME="$HOME" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "$@"
}

# A repository of the working tree as it stands, so that uncommitted work is tested too.
commit_working_tree() { # REPOSITORY
  local git=(afresh git --git-dir "$1" --work-tree "$ROOT" -c user.name=test -c user.email=test@example.org)
  afresh git init --quiet --bare "$1"
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --message "The working tree"
}

# Each file and link, with its mode or its target.
contents() { # FOLDER
  find "$1" -type l -printf '%P -> %l\n' -o ! -type d -printf '%P %m\n' | LC_ALL=C sort
}

manifest() { # FILTER
  yaml_to_json <"$WORK/first/inspect-gpushare.yaml" | jq -r "$1"
}

# What krew does: unpack into its store, and make one link. SEEN_AS is the folder's path in a chroot.
install_as_krew() { # KREW_ROOT [SEEN_AS]
  local store=store/inspect-gpushare/v$VERSION
  mkdir -p "$1/bin" "$1/$store"
  tar -xzf "$WORK"/first/*.tar.gz -C "$1/$store"
  ln -s "${2:-$1}/$store/$(manifest '.spec.platforms[0].bin')" "$1/bin/kubectl-inspect_gpushare"
}

# kubectl with only that folder on its PATH, where the build under test is not.
kubectl_with() { # FOLDER ARGUMENT...
  PATH=$1 "$(command -v kubectl)" "${@:2}"
}

assert_plugin_works() { # FOLDER WORD...
  run --separate-stderr kubectl_with "$@" -o json
  assert_reports_the_cluster
  assert_equal "$(kubectl_with "$1" __complete "${@:2}" sn 2>/dev/null | cut -f1 | xargs)" "snapshot :4"
}

assert_both_spellings_work() { # FOLDER
  assert_plugin_works "$1" inspect gpushare
  assert_plugin_works "$1" inspect-gpushare
}

# One node, on which a pod holds 3 of 16 GiB.
cluster_objects() {
  gpushare_node n1 16 2
  gpushare_pod train n1 3 0
}

assert_reports_the_cluster() {
  assert_status 0
  assert_json '[.nodes[] | [.name, .totalMiB, .allocatedMiB]]' '[["n1",16384,3072]]'
}

# Makes $MACHINE: glibc's loader and libraries, the plugin as krew installs it, and a kubeconfig. It
# has no shell, no /etc, no locale and no terminfo. "${ON_MACHINE[@]}" runs the plugin there.
make_bare_machine() {
  "$ROOT/tests/package/in-chroot" / true 2>/dev/null || skip "needs root, or user namespaces"
  MACHINE=$BATS_TEST_TMPDIR/machine
  ON_MACHINE=("$ROOT/tests/package/in-chroot" "$MACHINE" /krew/bin/kubectl-inspect_gpushare --kubeconfig /kubeconfig)
  mkdir -p "$MACHINE/proc"
  dpkg-query --listfiles "libc6:$(dpkg --print-architecture)" | grep -E '/(ld-|lib)[^/]*\.so\.[0-9]+$' |
    xargs cp --parents --target-directory "$MACHINE"
  [[ -e $MACHINE/lib ]] || ln -s usr/lib "$MACHINE/lib"
  [[ ! -e $MACHINE/usr/lib64 ]] || ln -s usr/lib64 "$MACHINE/lib64"
  install_as_krew "$MACHINE/krew" /krew
  cp "$KUBECONFIG" "$MACHINE/kubeconfig"
}

on_machine() { # ARGUMENT...
  run --separate-stderr "${ON_MACHINE[@]}" "$@"
}

put_on_machine() { # FILE PATH
  install -D -m 644 "$1" "$MACHINE/$2"
}

drop_kubeconfig_ca() {
  sed -i /certificate-authority/d "$MACHINE/kubeconfig"
}

hashed_name() { # CERTIFICATE
  echo "$(openssl x509 -hash -noout -in "$1").0"
}
