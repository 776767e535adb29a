#!/usr/bin/env bats
load ../support/common

layers() { "$FERRULE_ROOT/scripts/checks/layers.sh" "$@"; }
headers() { "$FERRULE_ROOT/scripts/checks/headers.sh" "$@"; }

# write FILE [LINE...]
write() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# A small tree that keeps the rules.
setup() {
  common_setup
  write include/ferrule/base/bytes.hpp '#include <cstddef>' 'using Size = std::size_t;'
  write include/ferrule/crypto/hash.hpp '#include "ferrule/base/bytes.hpp"' 'Size size();'
  write src/base/reader.hpp
  write src/engine/software/software.hpp '#include "base/reader.hpp"'
  write src/driver/efr32/se.hpp
  write src/driver/stm32/cryp.hpp
  write src/driver/stm32/cryp.cpp '#include "driver/stm32/cryp.hpp"' '#include "cryp.hpp"'
  layers .
}

# refused FILE LINE REASON
refused() {
  write "$1" '// Planted.' "$2"
  run -1 layers .
  contains "$output" "$1:2: "
  contains "$output" "$3"
  rm "$1"
}

@test "the library's layers include only downward" {
  layers
}

@test "an upward or sideways include is found, however it is spelt" {
  refused src/base/a.cpp '#include "ferrule/crypto/hash.hpp"' 'base may not include crypto'
  refused src/base/a.cpp ' #  include <ferrule/crypto/hash.hpp>' 'base may not include crypto'
  refused src/kernel/aes/a.S '#include "engine/software/software.hpp"' 'kernel may not include engine'
  refused src/crypto/a.cpp '#include "driver/stm32/cryp.hpp"' 'crypto may not include driver'
  refused src/base/a.cpp '#include "../engine/software/software.hpp"' 'hides its layer'
  refused src/crypto/a.cpp '#include FERRULE_BOARD_HEADER' 'not named outright'
  refused include/ferrule/job/a.hpp '#include "ferrule/crypto/hash.hpp"' 'job may not include crypto'
}

@test "a driver may include neither a vendor's header nor another vendor's driver" {
  refused src/driver/stm32/a.cpp '#include "stm32f4xx.h"' 'goes in ports/'
  refused src/driver/stm32/a.cpp '#include <stm32f4xx_hal.h>' 'goes in ports/'
  refused src/driver/stm32/a.cpp '#include "driver/efr32/se.hpp"' 'only efr32 drivers'
}

@test "a public header may not include a private one" {
  refused include/ferrule/crypto/a.hpp '#include "base/reader.hpp"' 'only public headers'
}

@test "a new folder must be given its place among the layers" {
  refused src/novel/a.cpp '#include "base/reader.hpp"' 'novel is not a layer'
}

@test "each public header compiles alone" {
  headers
}

@test "a public header that leans on its includer is found" {
  headers .
  write include/ferrule/crypto/leaning.hpp 'Size size();'
  run ! headers .
  contains "$output" leaning.hpp
}

@test "a C header that only C++ can read is found" {
  write include/ferrule/base/almost.h 'bool is_ready(void);'
  run ! headers .
  contains "$output" almost.h
}
