#!/usr/bin/env bats
# What ./run figures does with its measurements.
# shellcheck disable=SC2016 # The backticks are Markdown's.
load ../support/common

rewrite() {
  printf '%s\t%s\t%s\n' Stack a128 900 Stack a256 1200 Stack b 64 Cycles b 9876543210 \
    'Cycles a byte' a128 20.04 wolfSSL a128 50 Workspace 'Key<A>' 1024 >figures
  awk "$@" -f "$FERRULE_ROOT/scripts/figures.awk" figures page.md
}

@test "figures are rewritten by their columns' headings, and nothing else is" {
  cat >page.md <<'END'
| Row | Cycles a byte | Stack | wolfSSL | Mbed TLS | Speed-up |
|---|--:|--:|--:|--:|--:|
| a128 | 1.0 | 1 | 1.0 | 1,002 | 1.00 |

Text about `b` 1.

| Row | Cycles | wolfSSL | Speed-up |
|---|--:|--:|--:|
| b | 1 | 2 | 2.00 |

| Algorithm | Stack | Workspace |
|---|---|---|
| A 1 | `a*` 1, `b` 1,000 | `Key<A>` 1 |
END
  run -0 rewrite -v lists_every_row=1
  diff - <(diff page.md - <<<"$output" | sed -n 's/^> //p') <<'END'
| a128 | 20.0 | 900 | 50.0 | 1,002 | 2.50 |
| b | 9,876,543,210 | | |
| A 1 | `a*` 1,200, `b` 64 | `Key<A>` 1,024 |
END
}

@test "a name that nothing measures fails, and so does a row that is left out" {
  cat >page.md <<'END'
| Algorithm | Stack | Workspace |
|---|---|---|
| A | `a*` 1, `c` 1 | `Absent` 1 |
END
  run -1 rewrite -v lists_every_row=1
  contains "$output" 'no row matches c'
  contains "$output" 'nothing measures Workspace of Absent'
  contains "$output" 'the row b is not listed'
}

@test "stacks=raise keeps a figure unless a larger one is measured" {
  printf '%s\n' '| Algorithm | Stack |' '|---|---|' '| A | `a*` 1,000, `b` 1,000, `c` 7 |' >page.md
  run -0 rewrite -v stacks=raise
  contains "$output" '| A | `a*` 1,200, `b` 1,000, `c` 7 |'
}
