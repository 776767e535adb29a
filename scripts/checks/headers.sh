#!/usr/bin/env bash
# headers.sh [ROOT]: fails unless each public header compiles alone, seeing only include/.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/../..}"

find include \( -name '*.hpp' -o -name '*.h' \) -print0 |
  xargs -0 -P "${FERRULE_JOBS:-$(nproc)}" -I{} \
    g++ -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion \
    -Wshadow -Werror -Iinclude -include {} -x c++ /dev/null
