#!/usr/bin/env bats
# The packages of ./run package. `./run package --check` adds the builds of ../packaging_extended.
# shellcheck disable=SC2154 # Set by packages.bash.
load packages

@test "the pack's description is valid" {
  schema="$FERRULE_ROOT/../shared/schemas/PACK.xsd"
  [[ -f $schema ]] || skip "Open-CMSIS-Pack's PACK.xsd is not in ../shared/schemas"
  xmllint --noout --schema "$schema" "$pack"/*.pdsc
}

@test "the pack lists each file that it has, for Keil and for STM32CubeMX alike" {
  cd "$pack"
  names() { grep -oiP '<file .*category="(source|header)".* name="\KMiddlewares[^"]+' "$1" | sort; }
  xmllint --noout STM32CubeMX/*.xml
  diff <(names ./*.pdsc) <(find Middlewares -type f | sort)
  diff <(names ./*.pdsc) <(names STM32CubeMX/*_Configs.xml)
  jq -r '.package | .license, .components.bundle.doc,
    (.examples.example | .["@folder"] + "/" + (.["@doc"], .project.environment["@load"]))' \
    "$BATS_FILE_TMPDIR/pdsc.json" | xargs ls
  ls "STM32CubeMX/templates/$(grep -oP 'Template="\K[^"]+' STM32CubeMX/*_Configs.xml)"
}

@test "STM32CubeMX shows the settings that Keil does, and the example uses only those" {
  cd "$pack"
  settings="$(grep -oP '^#define \KFERRULE_\w+ \w+' Middlewares/*/Ferrule/config/ferrule_config.h)"
  contains "$settings" 'FERRULE_PORT bare_metal'
  diff - <(sed -nE 's/.*<RefParameter Added.* Name="(\w+)".* DefaultValue="(\w+)".*/\1 \2/p' \
    STM32CubeMX/*_Modes.xml) <<<"$settings"
  used="$(grep -ohP 'IPParameters=\KFerrule.*' Projects/*/*/*/*.ioc)"
  for name in ${used//,/ }; do grep -q "<Parameter .*Name=\"$name\"" STM32CubeMX/*_Modes.xml; done
}

@test "the pack offers a part its own drivers and no other's" {
  for pair in F215RGTx:f217 F437VITx:f437 F439ZITx:f437 F779BITx:f777 H753ZITx:h753 L4A6ZGTx:l4a6 \
    L552ZETx:l552 L562QEIx:l562 WB55RGVx:wb55 WBA52CGUx:wba52 G081RBTx:g081; do
    board="stm32${pair#*:}"
    run -0 read_pack "STM32${pair%:*}" GCC Crypto "${board^^}"
    contains "$(cat "$pack/$(jq -r '.files[-1]' <<<"$output")")" "#define FERRULE_BOARD $board"
  done
  read_pack STM32F429ZITx ARMCC:AC6 Crypto TLS Test >/dev/null
  for refused in 'STM32F429ZITx GCC Crypto STM32F437' 'STM32L552ZETx GCC Crypto STM32L562' \
    'STM32F437VITx GCC TLS' 'STM32F437VITx IAR Crypto' 'STM32F437VITx ARMCC:AC5 Crypto' 'LPC1768 GCC Crypto'; do
    read -ra words <<<"$refused"
    run -5 read_pack "${words[@]}"
    contains "$output" 'is not available'
  done
}

@test "the extension lists each file that it has, and refuses what cannot work" {
  cd "$extension"
  all="$(jq -r 'map(.id | @json) | join(",")' "$BATS_FILE_TMPDIR/slcc.json")"
  diff <(read_extension "$all" "$mg24_features" | jq -r '.files[]' | sort) \
    <(find config include psa src -type f | sort)
  [ "$(yq -c '[.id, .version, .component_path]' ferrule.slce)" = \
    "$(yq -c '.sdk_extension[] | [.id, .version, [{path: "component"}]]' example/*.slcp)" ]
  (cd example && yq -r '.source[].path, .include[].file_list[].path' ./*.slcp | xargs ls)

  contains "$(read_extension '"ferrule_tls"' '"freertos"')" FERRULE_PORT=freertos
  lacks "$(read_extension '"ferrule_tls"' '')" FERRULE_PORT
  run -5 read_extension '"ferrule_se_manager"' '"se_manager", "device_series_2"'
  run -5 read_extension '"ferrule_se_manager"' "$mg24_features, \"trustzone_nonsecure\""
  run -5 read_extension '"ferrule_psa"' '"psa_crypto"'
}

# The kernels that CMake picks by asking the compiler, against those that the preprocessor keeps.
@test "on each core a package compiles the very files that CMake does" {
  mkdir marks
  for unit in "$platformio"/src/*.{cpp,S}; do
    sed -nE 's#^/\* (src/.*\.(cpp|S)) \*/$#file \1#p; /^#if FERRULE_BUILD/{p;n;s#^/\* (.*) \*/$#file \1\n\#endif#p}' "$unit"
  done | awk '/^#if/ { guarded = 1 } guarded || !/\.S$/ { print } /^#endif/ { guarded = 0 }' >marks/all.h
  for preset in cortex-m0plus cortex-m3 cortex-m4 cortex-m4-small rv32imc; do
    cmake -S "$sources" --preset "$preset" -B "$preset" -DFERRULE_UNITY=OFF -DFERRULE_BUILD_FIRMWARE=OFF >/dev/null
    read -ra compiler < <(jq -r 'map(select(.file | endswith("/wipe.cpp")))[0].command | sub(" -o .*"; "")' \
      "$preset/compile_commands.json")
    contains "$(cat "$preset/compile_commands.json")" montgomery_
    diff <(jq -r '.[].file | capture("/(?<name>src/.*)").name' "$preset/compile_commands.json" | sort) \
      <("${compiler[@]}" -E -P -x c++ -include "$platformio/src/ferrule_build.h" marks/all.h |
        sed -n 's/^file //p' | sort)
  done
}

@test "the pack's example runs on the STM32F439's drivers, built as an IDE's debug build is" {
  cube_example GCC '{"flags": ["-O0"], "cxx_flags": ["-std=gnu++20", "-fno-exceptions", "-fno-rtti"]}'
  configure project --toolchain "$sources/cmake/arm-none-eabi.cmake" -DFERRULE_CPU_FLAGS="$m4" -DBOARD=stm32f437
  build
  example_passes simulate stm32f437 out/example.elf
  contains "$output" 'AES-GCM ran in hardware.'
  # An optimiser hides the calls that would throw in string_view, optional and variant.
  mapfile -t objects < <(find out -name '*.cpp.obj' -size +2k)
  "$FERRULE_ROOT/scripts/checks/no_runtime.sh" "${objects[@]}"
}

@test "the Debian package, unpacked anywhere, serves a C project, pkg-config and the shell" {
  contains "$(dpkg-deb --field "$dist"/*.deb Depends)" libc6
  dpkg-deb --extract "$dist"/*.deb 'a root'
  c_project 'find_package(ferrule 0.1 REQUIRED)'
  configure project -DCMAKE_PREFIX_PATH="$PWD/a root/usr"
  build
  client_connects out/client

  mv 'a root' moved
  read -ra flags < <(PKG_CONFIG_LIBDIR="$PWD/moved/usr/lib/pkgconfig" pkg-config --cflags --libs ferrule)
  gcc project/client.c "${flags[@]}" -o client
  client_connects ./client
  FERRULE=moved/usr/bin/ferrule run -0 get /
  contains "$output" 'HTTP/1.0 200 ok'
}

# shellcheck disable=SC2016 # They are CMake's variables.
@test "a C project's core reaches the kernels, or the build says that it does not" {
  kernels() { ninja -C out -t commands ferrule | grep -o 'montgomery_\w*' | sort -u; }
  users_toolchain '-mthumb -mcpu=cortex-m3'
  c_project 'add_compile_options(${OPTIONS})' "add_subdirectory($sources ferrule)" \
    'target_compile_options(ferrule PRIVATE ${LATE})'
  configure project --toolchain "$PWD/toolchain.cmake"
  [ "$(kernels)" = montgomery_narrow ]
  build ferrule/CMakeFiles/ferrule.dir/core_check.cpp.obj
  configure project -DLATE=-mcpu=cortex-m4
  run -1 build ferrule/CMakeFiles/ferrule.dir/core_check.cpp.obj
  contains "$output" 'picked for another core'

  users_toolchain
  rm -r out
  run -1 configure project --toolchain "$PWD/toolchain.cmake"
  contains "$(xargs <<<"$output")" 'builds for no Cortex-M'
  rm -r out
  configure project --toolchain "$PWD/toolchain.cmake" -DOPTIONS='-mthumb;-mcpu=cortex-m4'
  [ "$(kernels)" = montgomery_thumb2 ]
}
