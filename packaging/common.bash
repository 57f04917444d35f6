# What the scripts that make packages share. They run at the top of the source tree.
# shellcheck disable=SC2034 # the scripts and their templates read the variables in capitals

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

defined() { # NAME
  sed -n "s/^#define $1 \"\(.*\)\"/\1/p" lib/base/version.h
}

PROGRAM=$(defined PROGRAM)
VERSION=$(defined VERSION)

# Either address gives the other. With neither, nothing that needs one is written.
DOWNLOAD_URL=${DOWNLOAD_URL:-${HOMEPAGE:+${HOMEPAGE%/}/releases/v$VERSION}}
DOWNLOAD_URL=${DOWNLOAD_URL%/}
HOMEPAGE=${HOMEPAGE:-${DOWNLOAD_URL%/releases/*}}
for address in "$DOWNLOAD_URL" "$HOMEPAGE"; do
  # These characters are plain text between the quotes of YAML and of Ruby.
  [[ $address =~ ^(https?://[][:alnum:]._~:/?\&=+,%@[-]+)?$ ]] || die "$address is not a plain http or https address"
done

# Nothing of the builder's may show in a package: not the language, the time zone, the umask or the
# clock. The manual's date stands for the release's, since the source need not be a git checkout.
export LC_ALL=C TZ=UTC
umask 022
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(date -d "$(sed -n 's/^\.Dd //p' "man/$PROGRAM.1")" +%s)}
export SOURCE_DATE_EPOCH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

settle_modes_and_times() { # FOLDER
  chmod -R u=rwX,go=rX,a-s "$1"
  find "$1" -exec touch --no-dereference --date "@$SOURCE_DATE_EPOCH" {} +
}

archive_name() { # ARCH
  echo "${PROGRAM}_${VERSION}_linux_$1.tar.gz"
}

# Writes all that is in FOLDER to ARCHIVE, and its checksum beside that.
pack() { # FOLDER ARCHIVE
  settle_modes_and_times "$1"
  mkdir -p "${2%/*}"
  (cd "$1" && tar --create --format ustar --sort name --owner 0 --group 0 --numeric-owner -- *) | gzip --no-name >"$2"
  (cd "${2%/*}" && sha256sum "${2##*/}") >"$2.sha256"
  echo "$2"
}

# Prints the template with each @NAME@ replaced by that variable.
fill_in() { # TEMPLATE
  local rest
  rest=$(<"$1")
  while [[ $rest =~ @([A-Z0-9_]+)@ ]]; do
    printf '%s%s' "${rest%%"${BASH_REMATCH[0]}"*}" "${!BASH_REMATCH[1]}"
    rest=${rest#*"${BASH_REMATCH[0]}"}
  done
  printf '%s\n' "$rest"
}
