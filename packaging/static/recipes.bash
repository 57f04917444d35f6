# How each library of the static program is built, with only what the program uses of it.
# A recipe runs in the unpacked source, and fills $out/include and $out/lib. The libraries that it stands on
# are in $sysroot, and $CC builds against them.
# shellcheck disable=SC2034,SC2154 # make-sysroot reads the tables, and sets the variables

# Debian's names of the source packages. Each comes after those that it stands on.
LIBRARIES=(musl zlib openssl curl ncurses cjson libyaml mimalloc)
declare -A STANDS_ON=([zlib]=musl [openssl]=musl [curl]='musl zlib openssl' [ncurses]=musl [cjson]=musl
  [libyaml]=musl [mimalloc]=musl)
declare -A LICENCE_FILE=([musl]=COPYRIGHT [zlib]=LICENSE [openssl]=LICENSE.txt [curl]=COPYING [ncurses]=COPYING
  [cjson]=LICENSE [libyaml]=License [mimalloc]=LICENSE)

LIBRARY_CFLAGS='-O2 -fstack-protector-strong'

# Always as a cross build, so that no answer depends on the machine that builds.
configure() { # OPTION...
  ./configure --build="$(uname -m)-build-linux-gnu" --host="${TRIPLET%-gnu}-musl" --prefix= "$@"
}

# For a library that needs no configuring.
compile() { # NAME ARGUMENT...
  # shellcheck disable=SC2086 # the flags are words
  "$CC" $CFLAGS -c "${@:2}"
  "$AR" rcs "$out/lib/lib$1.a" ./*.o
}

build_musl() {
  CC=$TRIPLET-gcc CFLAGS="$CFLAGS -fPIE" configure --disable-shared --disable-wrapper
  make DESTDIR="$out" install
}

build_zlib() {
  compile z -DHAVE_UNISTD_H adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
  cp zlib.h zconf.h "$out/include"
}

# What a server written in Go can ask for. As kubectl, it reads no openssl.cnf.
build_openssl() {
  ./Configure "debian-$ARCH" --prefix=/ --openssldir=/etc/ssl --with-rand-seed=getrandom \
    no-{shared,module,dso,engine,legacy,deprecated,autoload-config,async,secure-memory,ui-console,tests,makedepend} \
    no-{dtls,dgram,comp,srp,srtp,psk,nextprotoneg,ssl-trace,cmp,cms,ct,ocsp,ts,rfc3779} \
    no-{aria,bf,blake2,camellia,cast,cmac,des,dh,dsa,ec2m,gost,idea,md4,mdc2,ocb,rc2,rc4,rmd160,scrypt,seed} \
    no-{siphash,siv,sm2,sm3,sm4,whirlpool}
  make build_generated
  make libssl.a libcrypto.a
  cp libssl.a libcrypto.a "$out/lib"
  install -D -t "$out/include/openssl" include/openssl/*.h
}

# HTTP/1.1 with gzip, over TLS and through proxies. lib/sys/ca_roots.c knows other places for the roots.
build_curl() {
  PKG_CONFIG=false configure --with-openssl --with-zlib --enable-ipv6 --enable-threaded-resolver \
    --with-ca-bundle=/etc/ssl/certs/ca-certificates.crt --with-ca-path=/etc/ssl/certs \
    --disable-{shared,dependency-tracking,manual,openssl-auto-load-config} \
    --disable-{ftp,file,ldap,ldaps,rtsp,dict,telnet,tftp,pop3,imap,smb,smtp,gopher,mqtt} \
    --disable-{crypto-auth,ntlm,ntlm-wb,tls-srp,unix-sockets,cookies,doh,mime,netrc,progress-meter,dnsshuffle} \
    --disable-{get-easy-options,alt-svc,hsts} \
    --without-{brotli,zstd,libpsl,libgsasl,librtmp,libidn2,nghttp2}
  make -C lib libcurl.la
  cp lib/.libs/libcurl.a "$out/lib"
  install -D -t "$out/include/curl" include/curl/*.h
}

# The fallbacks serve where the machine has no entry. lib/tui/screen.c takes any other terminal for an xterm.
build_ncurses() {
  local terminals=(xterm{,-color,-256color} tmux{,-256color} screen{,-256color,.xterm-256color} alacritty foot
    st-256color putty{,-256color} rxvt{,-256color} linux vt100 vt220 ansi dumb)
  local folders=(/etc/terminfo /lib/terminfo /usr/share/terminfo /usr/lib/terminfo)
  local IFS=,
  configure --enable-widec --enable-const --with-xterm-kbs=del --with-build-cc=gcc \
    --with-fallbacks="${terminals[*]}" --with-tic-path=/usr/bin/tic --with-infocmp-path=/usr/bin/infocmp \
    --with-default-terminfo-dir="${folders[0]}" --with-terminfo-dirs="$(IFS=: && echo "${folders[*]}")" \
    --without-{shared,debug,ada,cxx,cxx-binding,manpages,progs,tests,gpm,dlsym,pkg-config} \
    --disable-{termcap,db-install,stripping}
  make -C include
  make -C ncurses libs
  cp lib/libncursesw.a "$out/lib"
  cp include/{curses,ncurses_dll,unctrl}.h "$out/include"
}

build_cjson() {
  compile cjson cJSON.c
  cp cJSON.h "$out/include"
}

# The program never asks for the version.
build_libyaml() {
  compile yaml -Iinclude -DYAML_VERSION_{MAJOR,MINOR,PATCH}=0 -DYAML_VERSION_STRING='""' src/*.c
  cp include/yaml.h "$out/include"
}

# musl's own allocator is too slow. This one takes its place if it is linked first.
build_mimalloc() {
  compile mimalloc -Iinclude -DNDEBUG -DMI_MALLOC_OVERRIDE -fno-builtin-malloc -ftls-model=local-exec src/static.c
}
