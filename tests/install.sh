#!/bin/sh
# install.sh ARCHIVE PACKAGE: tries what `make dist` and `make deb` wrote, and install and
# uninstall, in a scratch folder whose path holds a blank and an accent. It changes nothing else.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
top="$scratch/un été"
mkdir -p "$top/source" "$top/elsewhere"
mkdir -m 555 "$top/home"
passed=0

expect() {
  what=$1
  shift
  if ! "$@" >"$scratch/log" 2>&1; then
    cat "$scratch/log"
    printf 'FAIL  %s\n%d passed, 1 failed, 0 skipped\n' "$what" "$passed"
    exit 1
  fi
  echo "ok    $what"
  passed=$((passed + 1))
}

# In another folder, as an ordinary user whose home cannot be written.
plays() (
  cd "$top/elsewhere"
  set -- env -i HOME="$top/home" PATH=/usr/bin:/bin "$1" connect-four --depth 6 --json
  [ "$(id -u)" -ne 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
  "$@" | grep '"reason"'
)

depends_on() { dpkg-deb --field "$1" Depends | grep "libgc.*libjansson.*libutf8proc"; }
holds_no_file() { ! find "$1" -type f | grep .; }

tar -xzf "$1" -C "$top/source" --strip-components=1
expect "the archive builds and installs" \
  make -C "$top/source" -j "$(nproc)" install CFLAGS=-O1 PREFIX=/opt DESTDIR="$top/root"
mv "$top/source" "$top/gone"
expect "it plays with the source gone" plays "$top/root/opt/bin/gameplay"
expect "an installed rule file passes its tests" \
  "$top/root/opt/bin/gameplay" check "$top/root/opt/share/gameplay/games/tic-tac-toe.game"
expect "uninstall runs" make -C "$top/gone" uninstall PREFIX=/opt DESTDIR="$top/root"
expect "it leaves no file" holds_no_file "$top/root"

expect "the package unpacks" dpkg-deb --extract "$2" "$top/package"
expect "it names the libraries" depends_on "$2"
expect "it plays" plays "$top/package/usr/bin/gameplay"
expect "it has a manual page" gzip -t "$top/package/usr/share/man/man1/gameplay.1.gz"
expect "lintian finds no error in it" lintian --fail-on error "$2"
echo "$passed passed, 0 failed, 0 skipped"
