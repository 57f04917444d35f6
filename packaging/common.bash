# What make-archive and make-deb share. They run at the top of the source tree, and packaging.mk
# gives them PROGRAM, VERSION, HOMEPAGE, DOWNLOAD_URL and MAINTAINER.

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

command -v dpkg-query >/dev/null || die "packages are made on Debian, or on a system derived from it"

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

# Prints the template with each @NAME@ replaced by that variable.
fill_in() { # TEMPLATE
  local text name
  text=$(<"$1")
  while [[ $text =~ @([A-Z0-9_]+)@ ]]; do
    name=${BASH_REMATCH[1]}
    text=${text//"@$name@"/"${!name}"}
  done
  printf '%s\n' "$text"
}
