#!/usr/bin/env bash
# Measure how many lines of the certificate and protocol code the unit tests run
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=scripts/plain_tree.sh
source "$FERRULE_ROOT/scripts/plain_tree.sh"

usage() {
  cat <<'END'
Usage: ./run coverage [--missed]

Runs the unit tests of tests/pki and tests/tls under gcov, unoptimised. The status is not 0 if a
test fails, or if they run less than 95% of the lines of src/pki or of src/tls. The command-line
tests and the fuzzer do not count.

  --missed   Also print each line that no test runs
END
}

help_if_asked "$@"
[[ $* == '' || $* == --missed ]] || usage_error "coverage does not take '$*'"

prepare_plain_tree
cd "$plain/tree"
find . -name '*.gcda' -delete
for program in "${plain_programs[@]}"; do
  say "Running ${program##*/}"
  quietly "tests/$program" || die "${program##*/} failed"
done

# By the notes and not the counts, or a unit that no test links would go unseen.
find CMakeFiles/ferrule_core.dir -name '*.gcno' -exec gcov --json-format --stdout {} + 2>/dev/null |
  jq --raw-output '.files[] | (.file | capture("(?<path>src/(pki|tls)/.*)").path) as $path
    | .lines[] | "\($path) \(.line_number) \(.count)"' |
  awk -v least=95 -v root="$plain/source" -v lists_missed="${1:+1}" \
    -f "$FERRULE_ROOT/scripts/coverage.awk"
