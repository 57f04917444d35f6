#!/usr/bin/env bats
# make install, dist and deb. All is built outside the checkout, in folders that are gone before any test runs.
# The checkout's built libraries serve. ARCHES=amd64 leaves the other archive out.
# shellcheck disable=SC2153,SC2154 # need_debian sets ARCH, and bats' run sets stderr
load package

HOME_ADDRESS='https://downloads.test/a&b'
ADDRESS=$HOME_ADDRESS/releases/download/v$VERSION

release() { # VARIABLE...
  afresh "$@" make -j2 dist deb ARCHES="$ARCHES" LIBRARY_CACHE="$ROOT/.tools/static"
}

# From the working tree as it stands, so that uncommitted work is tested too.
clone() { # FOLDER
  local git=(afresh git --git-dir "$WORK/origin" --work-tree "$ROOT" -c user.name=test -c user.email=test@example.org)
  afresh git init --quiet --bare "$WORK/origin"
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --message "The working tree"
  afresh git clone --quiet "$WORK/origin" "$1"
}

build_from_clone() (
  clone "$WORK/clone"
  cd "$WORK/clone" || exit
  release
  afresh git status --porcelain >"$WORK/changes"
  cp -R build/dist "$WORK/first"
  release DOWNLOAD_URL="$ADDRESS" MAINTAINER='A <a@downloads.test>'
  cp -R build/dist "$WORK/published"
)

# As unlike the first as can be: the folder, the time, the umask, the zone, and no git.
build_from_source_archive() (
  umask 077
  mkdir "$WORK/unpacked here"
  cd "$WORK/unpacked here" || exit
  tar --extract --strip-components 1 --no-same-permissions --file "$WORK/first/$PROGRAM-$VERSION.tar.gz"
  find . -exec touch --date 2001-02-03 {} +
  release TZ=EAST-11 LC_ALL=C.UTF-8
  mv build/dist "$WORK/second"
  afresh BUILD=build/release ruby "$BATS_TEST_DIRNAME/brew.rb" "$WORK/published/$PROGRAM.rb" "$WORK/keg" >"$WORK/formula"
)

# The objects of the release serve, to save another build.
install_each_way() (
  local make=(afresh make -C "$WORK/clone" BUILD=build/release)
  local folders=(DESTDIR="$WORK/emptied" prefix=/p bindir=/b datadir=/d mandir=/m)
  umask 077
  "${make[@]}" install DESTDIR="$WORK/staged here"
  "${make[@]}" install PREFIX="$WORK/prefix"
  "${make[@]}" install HOME="$WORK" PREFIX='~'/prefix # over itself
  [[ ! -e $WORK/clone/'~' ]]
  "${make[@]}" install "${folders[@]}"
  contents "$WORK/emptied" >"$WORK/before-uninstall"
  touch "$WORK/emptied/b/kubectl-other"
  "${make[@]}" uninstall "${folders[@]}"
)

setup_file() {
  need_debian
  export ARCHES=${ARCHES:-amd64 arm64} ARCHIVE=${PROGRAM}_${VERSION}_linux_$ARCH.tar.gz DEB=${PROGRAM}_${VERSION}_$ARCH.deb
  build_from_clone
  install_each_way
  build_from_source_archive
  rm -rf "$WORK/origin" "$WORK/clone" "$WORK/unpacked here"
  start_control_plane
  ! has_control_plane || fill_cluster
}

teardown_file() {
  [[ -z ${LAB:-} ]] || stop_control_plane
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  pane_stop
}

# Each file and link, with its mode or its target.
contents() { # FOLDER
  find "$1" -type l -printf '%P -> %l\n' -o ! -type d -printf '%P %m\n' | LC_ALL=C sort
}

checksum() { # FILE
  sha256sum <"$1" | cut -c-64
}

manifest() { # FILTER
  yaml_to_json <"$WORK/published/inspect-gpushare.yaml" | jq -r "$1"
}

# Runs make-index alone, over what the run with an address left.
make_index() { # VARIABLE...
  [[ -d dist ]] || cp -R "$WORK/published" dist
  run --separate-stderr afresh env -C "$ROOT" "$@" packaging/make-index "$PWD/dist" "$ARCH"
}

# kubectl with only that folder on its PATH, where the build under test is not.
kubectl_with() { # FOLDER ARGUMENT...
  PATH=$1 "$(command -v kubectl)" "${@:2}"
}

# 3 of a card's 8 GiB are 0.38 of it. Free are n1's other card and the four of n2.
assert_shows_the_overview() { # FOLDER WORD...
  pane_run 80 "PATH='$1' '$(command -v kubectl)' ${*:2}"
  pane_shows '^Tesla-T4 +4 +0 +4 '
  pane_shows '^In all: +0\.38 of 6 GPUs allocated \(6%\) on 2 nodes; 5 free$'
  pane_shows '^exit 0$'
  pane_stop
}

assert_both_spellings_work() { # FOLDER
  local spelling
  for spelling in "inspect gpushare" inspect-gpushare; do
    assert_shows_the_overview "$1" "$spelling"
    # shellcheck disable=SC2086 # the spelling is words
    assert_equal "$(kubectl_with "$1" __complete $spelling sn 2>/dev/null | cut -f1 | xargs)" "snapshot :4"
  done
}

@test "install stages each file under /usr/local, readable by all whatever the umask" {
  assert_equal "$(contents "$WORK/staged here")" "\
usr/local/bin/$PROGRAM 755
usr/local/bin/kubectl-inspect_gpushare -> $PROGRAM
usr/local/bin/kubectl_complete-inspect-gpushare -> $PROGRAM
usr/local/bin/kubectl_complete-inspect_gpushare -> $PROGRAM
usr/local/share/bash-completion/completions/$PROGRAM 644
usr/local/share/fish/vendor_completions.d/$PROGRAM.fish 644
usr/local/share/$PROGRAM/alerts.yaml 644
usr/local/share/$PROGRAM/dashboard.json 644
usr/local/share/man/man1/$PROGRAM.1 644
usr/local/share/zsh/site-functions/_$PROGRAM 644"
  assert_equal "$(find "$WORK/staged here" -type d ! -perm 755)" ""
}

@test "each folder can be moved, and uninstall removes our files and no other" {
  assert_equal "$(cut -d/ -f1 "$WORK/before-uninstall" | xargs)" "b b b b d d d d d m"
  assert_equal "$(contents "$WORK/emptied")" "b/kubectl-other 600"
}

@test "installed under a PREFIX, both spellings show the overview and complete" {
  need_control_plane
  assert_both_spellings_work "$WORK/prefix/bin"
}

@test "a clone and the source archive give the same bytes, and the clone stays clean" {
  assert_has "$(ls "$WORK/first")" "$ARCHIVE"
  diff --recursive "$WORK/first" "$WORK/second"
  assert_equal "$(<"$WORK/changes")" ""
}

@test "the archives show no clock and no owner, and have nothing that krew cannot unpack" {
  local day archive
  day=$(date --date "$(sed -n 's/^\.Dd //p' "$ROOT/man/$PROGRAM.1")" +%F)
  for archive in "$WORK"/first/*.tar.gz; do
    assert_equal "$(tar -tvzf "$archive" | awk '{print $1, $2, $4, $5}' | LC_ALL=C sort -u)" "\
-rw-r--r-- 0/0 $day 00:00
-rwxr-xr-x 0/0 $day 00:00
drwxr-xr-x 0/0 $day 00:00"
  done
}

@test "each archive has one static program of its architecture, and the licence of each library" {
  local -A machines=([amd64]=X86-64 [arm64]=AArch64)
  local arch library
  for arch in $ARCHES; do
    mkdir "$arch"
    tar -xzf "$WORK/first/${PROGRAM}_${VERSION}_linux_$arch.tar.gz" -C "$arch"
    assert_equal "$(find "$arch" -type f -perm -u=x)" "$arch/$PROGRAM"
    run -0 readelf --file-header --segments --dynamic "$arch/$PROGRAM"
    assert_has "$output" "${machines[$arch]}"
    assert_lacks "$output" INTERP
    assert_lacks "$output" NEEDED
    cmp "$arch/LICENSE" "$ROOT/LICENSE"
    cmp "$arch/share/$PROGRAM/dashboard.json" "$ROOT/packaging/dashboard.json"
    for library in cjson curl libyaml mimalloc musl ncurses openssl zlib; do
      grep -qi copyright "$arch/licenses/$library.txt"
      grep -qP "^$library\t\d" "$arch/licenses/SOURCES"
    done
  done
}

@test "the checksums and krew's manifest describe the archives" {
  local arch file expected=()
  cd "$WORK/published"
  assert_equal "$(sha256sum --check ./*.sha256)" "$(printf '%s: OK\n' *.tar.gz)"
  assert_equal "$(manifest '.apiVersion, .kind, .metadata.name, .spec.version, .spec.homepage' | xargs)" \
    "krew.googlecontainertools.github.com/v1alpha2 Plugin inspect-gpushare v$VERSION $HOME_ADDRESS"
  assert_equal "$(manifest '.spec | keys | join(" ")')" "caveats description homepage platforms shortDescription version"
  for arch in $ARCHES; do
    file=${PROGRAM}_${VERSION}_linux_$arch.tar.gz
    expected+=(linux "$arch" "$ADDRESS/$file" "$(checksum "$file")")
  done
  assert_equal "$(manifest '.spec.platforms[] | (.selector.matchLabels | .os, .arch), .uri, .sha256' | xargs)" "${expected[*]}"
}

@test "the formula points to the source archive, and its steps install and test that" {
  local file=$PROGRAM-$VERSION.tar.gz
  assert_equal "$(xargs <"$WORK/formula")" "$HOME_ADDRESS $ADDRESS/$file $(checksum "$WORK/published/$file")"
  cmp "$WORK/keg/etc/bash_completion.d/$PROGRAM" "$ROOT/completions/$PROGRAM.bash"
}

@test "without an address there is no manifest and no formula, not even an earlier run's" {
  make_index
  assert_status 0
  assert_has "$output" "make dist DOWNLOAD_URL=ADDRESS"
  assert_equal "$(ls dist)" "$(ls "$WORK/first")"
}

@test "a home page alone gives the address, and one that is not plain is refused" {
  make_index HOMEPAGE=https://home.test/
  assert_has "$(<dist/inspect-gpushare.yaml)" "uri: \"https://home.test/releases/v$VERSION/$ARCHIVE\""

  local address
  for address in downloads.test 'https://downloads.test/a"b' 'https://downloads.test/#{1}'; do
    make_index DOWNLOAD_URL="$address"
    assert_status 1
    assert_stderr_has "$address is not a plain http or https address"
  done
}

@test "nothing that we ship has a placeholder for an address or a name" {
  local run
  for run in first published; do
    mkdir -p "$run/archive"
    tar -xzf "$WORK/$run/$ARCHIVE" -C "$run/archive"
    dpkg-deb --raw-extract "$WORK/$run/$DEB" "$run/deb"
  done
  cp "$WORK"/published/*.{yaml,rb} published
  run -1 grep -rlIiE 'example\.org|not.set@|@[A-Z][A-Z0-9_]+@' first published --exclude CHANGELOG.md
  assert_equal "$(dpkg-deb --field "$WORK/first/$DEB" Maintainer Homepage)" "Maintainer: The authors of $PROGRAM"
  assert_equal "$(dpkg-deb --field "$WORK/published/$DEB" Maintainer Homepage)" "\
Maintainer: A <a@downloads.test>
Homepage: $HOME_ADDRESS"
}

@test "a release's tag must name the version" {
  cd "$ROOT"
  run -0 packaging/check-tag "v$VERSION"
  run -1 packaging/check-tag "v$VERSION.1"
  assert_has "$output" "calls for v$VERSION"
}

@test "the install page names files that are made, and its commands for the archive lead to the overview" {
  need_control_plane
  local page=$ROOT/docs/install.md pattern
  mkdir build && ln -s "$WORK/published" build/dist
  grep -v '`' "$page" | grep -o 'build/dist/[^ ]*' | sed "s/amd64/$ARCH/" >patterns
  while read -r pattern; do
    compgen -G "$pattern"
  done <patterns
  sed -n '/^make dist$/,/^```$/p' "$page" | sed "1d; \$d; s/amd64/$ARCH/" | HOME=$PWD/home bash -e
  assert_shows_the_overview "$PWD/home/.local/bin" inspect gpushare
}

# krew unpacks into its store, and makes one link.
@test "under krew one spelling works, and the caveats' commands add the rest" {
  need_control_plane
  mkdir -p krew/{bin,store}
  tar -xzf "$WORK/published/$ARCHIVE" -C krew/store
  ln -s "$PWD/krew/store/$(manifest '.spec.platforms[0].bin')" krew/bin/kubectl-inspect_gpushare
  run --separate-stderr kubectl_with "$PWD/krew/bin" inspect-gpushare -o json
  assert_reports_the_cluster
  run ! kubectl_with "$PWD/krew/bin" inspect gpushare

  manifest .spec.caveats | grep '^  ' | KREW_ROOT=$PWD/krew sh -e
  assert_both_spellings_work "$PWD/krew/bin"
}

@test "the Debian package names its libraries, and follows Debian's layout" {
  local package=$WORK/first/$DEB
  assert_equal "$(dpkg-deb --show "$package" | xargs)" "$PROGRAM $VERSION"
  # A "t64" in a name marks Debian's move to a 64-bit time_t.
  assert_equal "$(dpkg-deb --field "$package" Depends | sed 's/ ([^)]*)//g; s/t64//g')" \
    "libc6, libcjson1, libcurl4, libncursesw6, libtinfo6, libyaml-0-2, zlib1g"
  [[ $(dpkg-deb --field "$package" Depends) =~ libcurl4[^,]*\>=\ (7\.8[78]|8) ]]
  assert_equal "$(dpkg-deb --contents "$package" | awk '{print $2}' | sort -u)" root/root

  apt-get install --simulate --no-install-recommends "$package"

  dpkg-deb --raw-extract "$package" root
  cd root
  md5sum --check --quiet DEBIAN/md5sums
  ls "usr/share/zsh/vendor-completions/_$PROGRAM" "usr/share/doc/$PROGRAM/copyright" "usr/share/$PROGRAM/alerts.yaml"
  zcmp "usr/share/man/man1/$PROGRAM.1.gz" "$ROOT/man/$PROGRAM.1"
  assert_lacks "$(objdump --private-headers "usr/bin/$PROGRAM")" PATH
}

@test "unpacked from the Debian package, both spellings show the overview and complete" {
  need_control_plane
  dpkg-deb --extract "$WORK/first/$DEB" root
  assert_both_spellings_work "$PWD/root/usr/bin"
}
