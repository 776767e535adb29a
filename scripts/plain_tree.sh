# shellcheck shell=bash
# The unit tests of the certificate and protocol code, without sanitizers, for ./run coverage and
# ./run mutate. They are built from a copy of the sources, so work can go on while those run.
plain="$FERRULE_ROOT/build/plain"
plain_programs=(pki/pki_tests pki/keys/key_files_tests pki/device/pki_device_tests
  tls/tls_tests tls/datagrams/datagrams_tests)

# Only a file whose content differs gets a new time, so only that is compiled again.
copy_sources() {
  rsync --recursive --links --checksum --delete --exclude={/build,/dist,/.git} \
    "$FERRULE_ROOT/" "$plain/source/"
}

# build_plain [PROGRAM...]
build_plain() {
  CCACHE_BASEDIR="$plain" quietly ninja -C "$plain/tree" -j "$FERRULE_JOBS" --quiet "${@##*/}"
}

# Holds the tree's lock until the command ends.
prepare_plain_tree() {
  need_packages_for_preset test
  need_packages rsync ccache
  mkdir -p "$plain"
  exec 9>"$plain/.lock"
  flock 9
  say "Building the tests in build/plain"
  copy_sources
  if [[ ! -f $plain/tree/build.ninja ]]; then
    quietly cmake -S "$plain/source" -B "$plain/tree" --preset test -DFERRULE_COVERAGE=ON \
      -DFERRULE_UNITY=ON -DFERRULE_WERROR=OFF -DCMAKE_CXX_FLAGS= -DCMAKE_CXX_FLAGS_RELEASE=-O0 \
      -DCMAKE_EXE_LINKER_FLAGS=--coverage -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  fi
  build_plain "${plain_programs[@]}"
}
