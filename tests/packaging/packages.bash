# shellcheck shell=bash
# Makes the packages, reads their manifests as the vendors' tools would, and builds what they list.
# shellcheck disable=SC2034,SC2154 # The tests read these variables, and bats sets others.
load ../interop/partners

here="$FERRULE_ROOT/tests/packaging"
dist="$BATS_FILE_TMPDIR/dist"
pack="$BATS_FILE_TMPDIR/pack"
extension="$BATS_FILE_TMPDIR/ferrule_extension"
platformio="$BATS_FILE_TMPDIR/platformio"
component="$BATS_FILE_TMPDIR/ferrule"
sources="$BATS_FILE_TMPDIR/sources"
m4='-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard'
m33='-mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard'
mg24_features='"se_manager", "device_series_2", "device_has_semailbox"'

setup_file() {
  make_certificates
  issue other P-256 -addext basicConstraints=CA:TRUE
  "$FERRULE_ROOT/run" package "$dist"
  unzip -q "$dist"/*.pack -d "$pack"
  unzip -q "$dist"/ferrule-slc-*.zip
  tar -xf "$dist"/ferrule-esp-idf-*.tar.gz
  tar -xf "$dist"/ferrule-platformio-*.tar.gz --one-top-level=platformio
  tar -xf "$dist"/ferrule-[0-9]*.tar.gz --strip-components=1 --one-top-level=sources
  xq-python . "$pack"/*.pdsc >pdsc.json
  yq --slurp . "$extension"/component/*.slcc >slcc.json
}

# configure SOURCE_FOLDER [OPTION...]: into `out`.
configure() {
  export CCACHE_BASEDIR="$BATS_RUN_TMPDIR"
  cmake -G Ninja -S "$1" -B out -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DRIG="$here/rig" "${@:2}"
}

build() { ninja -C out -j "${FERRULE_JOBS:-$(nproc)}" --quiet "$@"; }

# read_pack PART COMPILER[:OPTIONS] COMPONENT...
read_pack() {
  jq -f "$here/manifests/pdsc.jq" "$BATS_FILE_TMPDIR/pdsc.json" --argjson target "$(
    jq -n --arg part "$1" --arg compiler "$2" '{Dname: $part, components: $ARGS.positional} +
      ($compiler / ":" | {Tcompiler: .[0], Toptions: .[1]})' --args "${@:3}"
  )"
}

# read_extension COMPONENTS FEATURES: each is the inside of a JSON list.
read_extension() {
  jq -f "$here/manifests/slc.jq" "$BATS_FILE_TMPDIR/slcc.json" \
    --argjson target "{\"components\": [$1], \"features\": [$2]}"
}

# PlatformIO builds all that is in srcDir, and puts it and includeDir on the include path.
read_platformio() (
  cd "$platformio" || return
  find . -type f -printf '%P\n' | jq -R . | jq -s --slurpfile manifest library.json '
    $manifest[0].build as $build | {
      files: .,
      sources: map(select(startswith($build.srcDir + "/") and test("\\.(c|cpp|S)$"))),
      includes: [$build.includeDir, $build.srcDir, ($build.flags[] | capture("^-I (?<path>.*)").path)],
      cxx_flags: $build.flags | map(select(startswith("-I") | not))
    }'
)

# ide_project PACKAGE MORE <MANIFEST: copies only the listed files to `project`. MORE is JSON with the
# project's own `example` files, `includes`, `defines`, `flags` and `cxx_flags`.
ide_project() {
  local manifest
  manifest="$(cat)"
  mkdir project
  jq -r '.files[]' <<<"$manifest" | tar -c -C "$1" --files-from=- | tar -x -C project
  jq -r --argjson more "$2" '. as $own | "sources", "includes", "defines", "flags", "cxx_flags", "example"
    | "set(\(.) \($own[.] + $more[.] // [] | map(@json) | join(" ")))"' <<<"$manifest" >project/manifest.cmake
  cp "$here/rig/ide.cmake" project/CMakeLists.txt
}

# The pack's example, with the components and settings that its .ioc chooses. The header of settings is
# what the pack's template would give. cube_example COMPILER MORE [PART COMPONENT...]
cube_example() {
  local folder ioc choice
  folder="$pack/$(jq -r '.package.examples.example["@folder"]' "$BATS_FILE_TMPDIR/pdsc.json")"
  ioc="$folder/$(jq -r '.package.examples.example.project.environment["@load"]' "$BATS_FILE_TMPDIR/pdsc.json")"
  mapfile -t choice < <(sed -n 's/^Mcu.Name=//p' "$ioc" && sed -nE 's/^[^=]*Cc.*Jj(\w+)=true$/\1/p' "$ioc")
  if (($# > 2)); then choice=("${@:3}"); fi
  read_pack "${choice[0]}" "$1" "${choice[@]:1}" >manifest.json
  ide_project "$pack" "$(jq --arg inc "$folder/Core/Inc" '.includes += [$inc, "."] |
    .example += $ARGS.positional' --args "$folder"/Core/Src/* <<<"$2")" <manifest.json
  sed -nE 's/^[^=]*\.(FERRULE_\w+)=/#define \1 /p' "$ioc" >"project/$(
    grep -oP 'Name="\./\K[^"]+' "$pack"/STM32CubeMX/*_Configs.xml
  )"
}

simulate() { "$FERRULE_ROOT/build/sim/ferrule-sim" "$@"; }

# example_passes COMMAND...
example_passes() {
  run -0 "$@"
  contains "${output//$'\r'/}" $'TLS_AES_128_GCM_SHA256\nHello through TLS.'
  contains "$output" 'All passed.'
}

# all_selftests_pass BOARD
all_selftests_pass() {
  build all_selftests
  run -0 simulate "$1" out/all_selftests.elf
  diff <(tr -d '\r' <<<"$output" | sort) <(selftest_names | sort)
}

# c_project LINE...: a project of one C file, which gets Ferrule by those lines.
c_project() {
  mkdir project
  cp "$here/rig/client.c" project
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(user C)' "$@" \
    'add_executable(client client.c)' 'target_link_libraries(client PRIVATE ferrule::ferrule)' \
    >project/CMakeLists.txt
}

# client_connects PROGRAM: and it needs no C++ runtime.
client_connects() {
  openssl_server p256 -www
  run -0 timeout 60 "$1" "$port" "$(cat ca.pem)"
  contains "$output" 'HTTP/1.0 200 ok'
  run -1 timeout 60 "$1" "$port" "$(cat other.pem)"
  lacks "$output" 'HTTP/1.0'
  lacks "$(readelf --dynamic "$1")" 'libstdc++'
}

# users_toolchain [C_FLAGS]: such as a C project has. It names no C++ compiler.
users_toolchain() {
  printf '%s\n' 'set(CMAKE_SYSTEM_NAME Generic)' 'set(CMAKE_C_COMPILER arm-none-eabi-gcc)' \
    'set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)' "set(CMAKE_C_FLAGS_INIT \"${1-}\")" >toolchain.cmake
}
