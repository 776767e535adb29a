#!/usr/bin/env bats
# Every C and C++ sample of the manual compiles.
# shellcheck disable=SC2016 # The backquotes are Markdown.
load pages

# compile_samples PAGE...
compile_samples() {
  local source flags=(-fsyntax-only -Wall -Wextra -Werror -I"$FERRULE_ROOT/include" -I"$FERRULE_ROOT/src")
  awk -f "$BATS_TEST_DIRNAME/samples.awk" "$@" || return
  find "$FERRULE_ROOT/include" -name '*.hpp' -printf '#include "%P"\n' | sort >every_header.hpp
  g++ -std=c++20 "${flags[@]}" -Wno-unused -I. -I"$BATS_TEST_DIRNAME" fragments.cpp || return
  for source in whole-*; do
    case "$source" in
      *.c) gcc -std=c99 -pedantic "${flags[@]}" "$source" || return ;;
      *.cpp) g++ -std=c++20 "${flags[@]}" -Wno-missing-field-initializers "$source" || return ;;
    esac
  done
}

@test "every sample compiles" {
  mapfile -t all < <(manual_pages)
  compile_samples "${all[@]}"
  samples="$(cat "${all[@]}" | grep -cE '^ *```(c|cpp)$')"
  [ "$(cat fragments.cpp whole-* | grep -c '^#line')" = "$samples" ]
}

@test "every block of code says what language it is in" {
  manual_pages | xargs awk '/^ *```/ && (is_open = !is_open) && !/```[a-z]/ { print FILENAME ":" FNR; bad = 1 }
    END { exit bad }'
}

@test "a sample that calls what is not there is found, by its page and line" {
  printf '%s\n' '```c' '#include <stddef.h>' 'int f(void) { return no_such_call(); }' '```' >page.md
  run ! compile_samples page.md
  contains "$output" page.md:3
}
