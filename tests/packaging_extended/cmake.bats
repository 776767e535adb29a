#!/usr/bin/env bats
# Users' CMake projects, with Ferrule from the source archive and from a git URL.
# shellcheck disable=SC2154 # Set by packages.bash.
load ../packaging/packages

quick=(-DFERRULE_UNITY=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)

# Sets `url` to a repository of the archive's files.
make_repository() {
  cp -r "$sources" repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test commit --quiet --message=test
  url="file://$PWD/repository"
}

# install_from FOLDER OPTION...: to `prefix`. Nothing else is left.
install_from() {
  configure "$1" --install-prefix "$PWD/prefix" "${quick[@]}" "${@:2}"
  build install
  rm -rf out "$1"
}

# firmware_project LINE...: for QEMU's Cortex-M3, in C alone.
firmware_project() {
  mkdir project
  cp "$here/rig/qemu_main.c" "$sources"/packaging/common/example/ferrule_example.[ch] project
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(user C)' "$@" \
    'add_executable(firmware qemu_main.c ferrule_example.c)' \
    'target_link_libraries(firmware PRIVATE ferrule::ferrule)' \
    'target_link_options(firmware PRIVATE --specs=rdimon.specs' \
    '  LINKER:--gc-sections,--undefined=vectors,--section-start=.vectors=0)' >project/CMakeLists.txt
}

firmware_runs() {
  example_passes timeout 200 qemu-system-arm -machine mps2-an385 -nographic -monitor none -serial none \
    -nic none -semihosting -kernel out/firmware
}

@test "a C project fetches the archive, and connects" {
  c_project 'include(FetchContent)' "FetchContent_Declare(ferrule URL $(echo "$dist"/ferrule-[0-9]*.tar.gz))" \
    'FetchContent_MakeAvailable(ferrule)'
  configure project "${quick[@]}"
  build
  client_connects out/client
  cmake --install out --prefix "$PWD/prefix"
  [ ! -e prefix ]
}

@test "a clone installs with its settings, which reach C, C++ and pkg-config" {
  make_repository
  git clone --quiet "$url" clone
  printf '#define PSA_WANT_ALG_%s 1\n' HMAC SHA_256 >clone/mine.h
  install_from clone -DFERRULE_SMALL=ON -DFERRULE_HASH_STATE_BYTES=256 \
    -DFERRULE_PSA_CONFIG_FILE="$PWD/clone/mine.h"
  c_project 'find_package(ferrule REQUIRED)' 'enable_language(CXX)' \
    "add_executable(https_get $here/esp_idf/main.cpp $component/examples/https/main/https_get.cpp)" \
    "target_include_directories(https_get PRIVATE $component/examples/https/main)" \
    'target_link_libraries(https_get PRIVATE ferrule::ferrule)'
  configure project -DCMAKE_PREFIX_PATH="$PWD/prefix"
  build
  client_connects out/client
  run -0 out/https_get "$port" "$(cat ca.pem)"

  read -ra flags < <(PKG_CONFIG_LIBDIR="$PWD/prefix/lib/pkgconfig" pkg-config --cflags --libs ferrule)
  gcc project/client.c "${flags[@]}" -o client
  client_connects ./client
  gcc "$here/rig/psa.c" "${flags[@]}" -o psa
  [ "$(./psa)" = 'HMAC, and no SHA-512.' ]
  run -1 gcc project/client.c -Iprefix/include prefix/lib/libferrule.a
  contains "$output" 'undefined reference'
}

@test "firmware in C fetches a git URL, and builds it with its own toolchain file" {
  make_repository
  users_toolchain '-mthumb -mcpu=cortex-m3'
  firmware_project 'include(FetchContent)' "FetchContent_Declare(ferrule GIT_REPOSITORY $url GIT_TAG main)" \
    'FetchContent_MakeAvailable(ferrule)'
  configure project --toolchain "$PWD/toolchain.cmake" "${quick[@]}"
  build
  firmware_runs
}

@test "the archive installs for a user's toolchain file, and firmware in C finds it" {
  users_toolchain '-mthumb -mcpu=cortex-m3'
  echo 'set(CMAKE_CXX_COMPILER arm-none-eabi-g++)' >>toolchain.cmake
  cp -r "$sources" unpacked
  install_from unpacked --toolchain "$PWD/toolchain.cmake"
  firmware_project 'find_package(ferrule REQUIRED)'
  configure project --toolchain "$PWD/toolchain.cmake" -Dferrule_DIR="$PWD/prefix/lib/cmake/ferrule"
  build
  firmware_runs
}

@test "the same commit gives the same packages" {
  "$FERRULE_ROOT/run" package again
  diff -r "$dist" again
}
