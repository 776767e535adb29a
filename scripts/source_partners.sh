# shellcheck shell=bash
# Builds the example programs of Mbed TLS and wolfSSL from Debian's source packages. They are run as
# separate programs, and nothing of theirs is linked into Ferrule.

# private_apt FOLDER ARGUMENT...: apt-get with lists of its own, so that the system's stay as they are.
private_apt() {
  apt-get -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1/cache" "${@:2}"
}

# list_sources FOLDER RELEASE: from the mirror that this machine uses.
list_sources() {
  local mirror
  # shellcheck disable=SC2016 # apt expands it.
  mirror="$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)"
  [[ -n $mirror ]] || die "apt knows no Debian mirror; run apt-get update"
  mkdir -p "$1/lists/partial" "$1/cache"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" \
    >"$1/sources.list"
  quietly private_apt "$1" update --error-on=any
}

# compile_NAME SOURCE BUILD OUTPUT

compile_mbedtls() {
  cmake -S "$1" -B "$2" -G Ninja -DCMAKE_C_FLAGS=-O0 -DENABLE_TESTING=OFF -DGEN_FILES=OFF \
    -DMBEDTLS_FATAL_WARNINGS=OFF &&
    ninja -C "$2" -j 1 ssl_client2 ssl_server2 &&
    cp "$2"/programs/ssl/ssl_{client,server}2 "$3"
}

compile_wolfssl() {
  local features=(DTLS DTLS13 DTLS_CID CURVE25519 AESCCM PSK SESSION_TICKET SNI)
  local macros=(WOLFSSL_DTLS_CH_FRAG WOLFSSL_SEND_HRR_COOKIE WOLFSSL_STATIC_PSK
    DTLS_CID_MAX_SIZE=16)
  features=("${features[@]/%/=yes}")
  cmake -S "$1" -B "$2" -G Ninja -DCMAKE_C_FLAGS="-O0 -w ${macros[*]/#/-D}" -DBUILD_SHARED_LIBS=OFF \
    -DWOLFSSL_CRYPT_TESTS=no "${features[@]/#/-DWOLFSSL_}" &&
    ninja -C "$2" -j 1 client server &&
    cp "$2/examples/client/client" "$2/examples/server/server" "$3" &&
    cp -r "$1/certs" "$3" # The programs do not start without these.
}

# build_partner PACKAGE RELEASE FOLDER: the folder appears only when it is whole.
build_partner() (
  local package="$1" release="$2" folder="$3" work
  if [[ -d $folder ]]; then return; fi
  say "Building $package from Debian $release in $folder"
  mkdir -p "$(dirname "$folder")" && work="$(mktemp -d "$folder.XXXXXX")" || return
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir source output &&
    list_sources "$work" "$release" &&
    quietly private_apt "$work" source --download-only --tar-only "$package" &&
    rm -f ./*.asc &&
    tar -x -f "$package"_*.orig.tar.* -C source --strip-components 1 &&
    echo "$package"_*.orig.tar.* | sed 's/.*_//; s/\.orig.*//' >output/version &&
    quietly "compile_$package" "$work/source" "$work/build" "$work/output" &&
    mv output "$folder"
)
