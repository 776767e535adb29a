#!/usr/bin/env bash
# headers.sh [ROOT]: fails unless a program that includes one public header, and sees only include/,
# compiles. That holds for each header in C++20, and for each .h in C99 too.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/../..}"

program="$(mktemp)"
trap 'rm -f "$program"' EXIT
echo 'int main(void) { return 0; }' >"$program"

# each PATTERN COMPILER...
each() {
  find include -name "$1" -print0 |
    xargs -0 -P "${FERRULE_JOBS:-$(nproc)}" -I{} "${@:2}" -fsyntax-only -Wall -Wextra -Wpedantic \
      -Wconversion -Wshadow -Werror -Iinclude -include {} "$program"
}

each '*.h*' g++ -x c++ -std=c++20 -fno-exceptions -fno-rtti
each '*.h' gcc -x c -std=c99 -Wstrict-prototypes
each '*.h' clang -x c -std=c99 -Wstrict-prototypes
