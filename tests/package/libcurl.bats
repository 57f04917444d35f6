#!/usr/bin/env bats
# A libcurl that lacks what we need stops the build, and a program that meets one later says so.
# The GnuTLS flavour is Debian's, which `make setup` has unpacked.
# shellcheck disable=SC2154 # bats' run sets stderr
load package

GNUTLS=$ROOT/.tools/curl-gnutls/usr
HINT="install libcurl4-openssl-dev"

setup() {
  [[ -d $GNUTLS ]] || skip "needs Debian's libcurl with GnuTLS: run 'make setup'"
  cd "$BATS_TEST_TMPDIR" || return
  LIB=$(echo "$GNUTLS"/lib/*-linux-*)
}

build() { # VARIABLE...
  run --separate-stderr afresh "$@" make -C "$ROOT" -j2 BUILD="$PWD/build"
}

assert_stopped() { # PART...
  local part
  assert_status 2
  for part in "$@"; do
    assert_stderr_has "$part"
  done
  assert_equal "$(find build -name '*.o')" ""
}

@test "the GnuTLS flavour stops the build, each time" {
  for _ in 1 2; do
    build PKG_CONFIG_PATH="$LIB/pkgconfig" LDFLAGS="-L$LIB" LD_LIBRARY_PATH="$LIB"
    assert_stopped "with GnuTLS/" "$HINT"
  done
}

# Debian 12 has none, so its own is made to give another version.
@test "a libcurl that is too old stops the build" {
  cc -shared -fPIC -o old.so -x c - <<'C'
#include <curl/curl.h>
curl_version_info_data *curl_version_info(CURLversion age)
{
    static curl_version_info_data old = {.version = "7.86.0", .version_num = 0x075600, .ssl_version = "OpenSSL/3.0.2"};
    return &old;
}
C
  build LDFLAGS="-Wl,--no-as-needed $PWD/old.so"
  assert_stopped "libcurl 7.87 or later with OpenSSL is needed, and this is 7.86.0 with OpenSSL/3.0.2" "$HINT"
}

@test "a missing library stops the build" {
  build PKG_CONFIG_LIBDIR="$PWD"
  assert_stopped libcurl "'make setup' installs the libraries"
}

# Some distributions give each flavour the same name. Debian does not, so the program is linked anew.
@test "run with the GnuTLS flavour, it says so before any request, and still reads files" {
  # shellcheck disable=SC2046 # the flags are words
  cc -o program "$PLAIN_BUILD_DIR"/{cmd/main.o,libgpushare.a} -L "$LIB" -Wl,-rpath,"$LIB" \
    $(pkg-config --libs libcurl libcjson yaml-0.1 ncursesw zlib)
  cluster_objects | as_list >cluster.json
  run --separate-stderr ./program --server "https://127.0.0.1:$(free_port)" --token none
  assert_error 1 "with GnuTLS/" "$HINT"
  run --separate-stderr ./program idle --from cluster.json --prometheus "https://127.0.0.1:$(free_port)"
  assert_error 1 "with GnuTLS/" "$HINT"
  run --separate-stderr ./program --from cluster.json -o json
  assert_reports_the_cluster
}
