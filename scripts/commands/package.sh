#!/usr/bin/env bash
# Write the source archive, a Debian package and the vendors' packages to dist/
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run package [FOLDER]
       ./run package --check

Writes each package to FOLDER, or to dist/, and prints its path. See docs/packages.md.

  --check   Builds a program from each package, as its manifest says, and runs it. That takes about
            ten minutes. ./run test does only a few of these.
END
}

help_if_asked "$@"
(($# <= 1)) || usage_error "package takes one argument at most"
[[ ${1-dist} == [^-]* || $1 == --check ]] || usage_error "package does not take '$1'"

if [[ ${1-} == --check ]]; then
  need_packages @build @host @arm @riscv @qemu @clang @test @peers @packaging ccache python3-kconfiglib
  build_preset host
  build_preset sim ferrule-sim
  exec bats --timing --print-output-on-failure "$FERRULE_ROOT"/tests/{packaging/packages.bats,packaging_extended}
fi

need_packages @build @packaging
output="$(realpath -m -- "${1-$FERRULE_ROOT/dist}")"
mkdir -p "$output" || die "cannot make the folder $output"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
stage="$work/stage"
umask 022
cd "$FERRULE_ROOT"

# The same commit gives the same archives.
if [[ -e .git ]]; then : "${SOURCE_DATE_EPOCH:=$(git log -1 --format=%ct)}"; fi
export SOURCE_DATE_EPOCH="${SOURCE_DATE_EPOCH:-$(stat -c %Y CMakeLists.txt)}"

# archive NAME FOLDER: of all that is in that folder of the stage.
archive() (
  cd "$stage/$2"
  chmod -R u=rwX,go=rX .
  find . -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
  find . ! -type d -printf '%P\n' | LC_ALL=C sort | if [[ $1 == *.tar.gz ]]; then
    tar --create --owner=0 --group=0 --numeric-owner --files-from=- | gzip -n >"$work/$1"
  else
    TZ=UTC zip -q -X "$work/$1" -@
  fi
  publish "$1"
)

publish() { mv "$work/$1" "$output/$1" && echo "$output/$1"; }

source_files() {
  if [[ -e .git ]]; then
    git ls-files -z
  else
    find . \( -path ./build -o -path ./dist -o -samefile "$output" \) -prune -o ! -type d -printf '%P\0'
  fi
}

debian_package() {
  local root="$stage/debian" architecture depends
  architecture="$(dpkg --print-architecture)"
  build_preset host
  quietly cmake --install build/host --prefix "$root/usr" --strip
  mv "$root/usr/share/doc/ferrule/"{LICENSE,copyright}
  # dpkg-shlibdeps wants to be in a source package.
  mkdir -p "$work/debian" "$root/DEBIAN"
  touch "$work/debian/control"
  depends="$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/ferrule" 2>/dev/null)" ||
    die "dpkg-shlibdeps cannot tell what the command depends on"
  sed -e "s/@version@/$version/; s/@architecture@/$architecture/; s/@depends@/${depends#*=}/" \
    -e "s/@kilobytes@/$(du -sk --apparent-size "$root/usr" | cut -f1)/" \
    packaging/debian/control.in >"$root/DEBIAN/control"
  quietly dpkg-deb --root-owner-group -Zgzip --build "$root" "$work/ferrule_${version}_$architecture.deb"
  publish "ferrule_${version}_$architecture.deb"
}

say "Laying out the packages"
quietly cmake -G Ninja -S packaging -B "$work"
version="$(<"$stage/version")"
mkdir -p "$stage/source/ferrule-$version"
source_files | tar --create --null --files-from=- | tar --extract -C "$stage/source/ferrule-$version"

archive "ferrule-$version.tar.gz" source
archive "Ferrule.I-CUBE-Ferrule.$version.pack" stm32cube
archive "ferrule-slc-$version.zip" slc
archive "ferrule-esp-idf-$version.tar.gz" esp-idf
archive "ferrule-platformio-$version.tar.gz" platformio
if command -v dpkg-deb >/dev/null; then
  debian_package
else
  say "There is no dpkg-deb, so the Debian package is left out"
fi
