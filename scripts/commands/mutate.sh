#!/usr/bin/env bash
# Take out each check that authentication rests on, and see a test fail
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=scripts/plain_tree.sh
source "$FERRULE_ROOT/scripts/plain_tree.sh"

usage() {
  cat <<'END'
Usage: ./run mutate [--dry-run] [--list FILE] [TEXT...]

Takes out each check of tests/mutation/*.txt in turn, in a copy of the sources, and runs the unit
tests until one fails. The status is not 0 if none does, or if a check is no longer where its list
says.

  --dry-run     Only see that each check is there
  --list FILE   Take the checks from this file
  TEXT          Only those whose file or name has one of these in it
END
}

help_if_asked "$@"
is_dry=false lists=() wanted=()
while (($# > 0)); do
  case "$1" in
    --dry-run) is_dry=true ;;
    --list)
      [[ -f ${2-} ]] || usage_error "--list takes a file"
      lists+=("$2") && shift
      ;;
    -*) usage_error "mutate has no option '$1'" ;;
    *) wanted+=("$1") ;;
  esac
  shift
done
if ((${#lists[@]} == 0)); then lists=("$FERRULE_ROOT"/tests/mutation/*.txt); fi

is_wanted() {
  local text
  for text in "${wanted[@]:-}"; do
    if [[ $1 == *"$text"* ]]; then return; fi
  done
  return 1
}

titles=() programs=() olds=() news=()
while IFS= read -r line; do
  case "$line" in
    '' | '#'*) ;;
    'tests: '*) section="${line#tests: }" ;;
    src/*': '* | include/*': '*) title="$line" ;;
    '- '*) old="${line:2}" ;;
    + | '+ '*)
      if is_wanted "${title:?}"; then
        titles+=("$title") programs+=("${section:?}") olds+=("${old:?}") news+=("${line:2}")
      fi
      title='' old=''
      ;;
    *) die "the list has a line that means nothing: $line" ;;
  esac
done < <(cat "${lists[@]}")
((${#titles[@]} > 0)) || die "no check matches"

# without_check NUMBER ROOT: prints its file without it. Line breaks and indentation need not match.
without_check() {
  OLD="${olds[$1]}" NEW="${news[$1]}" perl -0777 -ne '
    my $pattern = join "\\s*", map { quotemeta } split " ", $ENV{OLD};
    exit 1 unless s/$pattern/$ENV{NEW}/g == 1;
    print' "$2/${titles[$1]%%[ :]*}" | grep ''
}

need_packages perl
faults=0
for i in "${!titles[@]}"; do
  without_check "$i" "$FERRULE_ROOT" >/dev/null && continue
  echo "NOT FOUND exactly once: ${titles[i]}"
  faults=$((faults + 1))
done
((faults == 0)) || die "$faults of ${#titles[@]} checks are not where their list says"
if $is_dry; then
  echo "All ${#titles[@]} checks are where their list says"
  exit
fi

prepare_plain_tree
cd "$plain/tree"
work="$plain/mutants"
rm -rf "$work" && mkdir "$work"
export GCOV_PREFIX="$work/unwanted"

# A quick test usually notices, so each program's slowest fifth goes last.
declare -A link_commands slow_cases
for program in $(printf '%s\n' "${programs[@]}" | tr ' ' '\n' | sort -u); do
  say "Running $program with nothing taken out"
  build_plain "$program"
  "$(find tests -type f -name "$program")" --duration >"$work/times" || die "$program fails already"
  slow_cases[$program]="$(grep -E '^[0-9.]+ s: ' "$work/times" | sort -rn |
    awk '{ sub(/^[^:]*: /, ""); gsub(/,/, "?"); names[NR] = $0 }
      END { for (i = 1; i <= (NR + 4) / 5; ++i) printf "%s,", names[i] }')"
  link_commands[$program]="$(ninja -t commands "$program" | tail -n 1 |
    sed -E 's/^: && [^ ]+ //; s/ && .*//; s/ -o [^ ]+//')"
done

# Compiles the one file. Its object is linked first, so its definitions win over the library's.
try_without() {
  local title="${titles[$1]}" own="$work/$1" file source program filter status link
  file="${title%%[ :]*}" source="${title%%: *}" source="${source##* }"
  mkdir -p "$own/${file%/*}" "$own/${source%/*}"
  cp "$plain/source/$source" "$own/$source"
  without_check "$1" "$plain/source" >"$own/$file"
  quietly g++ -std=c++20 -fno-exceptions -fno-rtti -w -I{"$own","$plain/source"}/{include,src} \
    -c "$own/$source" -o "$own/changed.o" || { echo "DOES NOT COMPILE" && return; }
  for filter in --test-case-exclude --test-case; do
    for program in ${programs[$1]}; do
      read -ra link <<<"${link_commands[$program]}"
      [[ -x $own/$program ]] ||
        quietly g++ "$own/changed.o" "${link[@]}" -Wl,--allow-multiple-definition -o "$own/$program" ||
        { echo "DOES NOT LINK" && return; }
      status=0
      timeout --foreground 900 "$own/$program" --abort-after=1 "$filter=${slow_cases[$program]}" \
        >"$own/log" 2>&1 || status=$?
      if ((status == 124)); then echo "NEVER ENDS in $program" && return; fi
      if ((status == 0)); then continue; fi
      echo "fails $program: $(sed -n '/^TEST CASE: /{s/^TEST CASE: *//p;q}' "$own/log")"
      return
    done
  done
  echo "SURVIVES: no test fails"
}

report() {
  local verdict
  verdict="$(try_without "$1" 2>"$work/$1.errors")"
  printf '%d/%d %s\n    %s\n' $(($1 + 1)) "${#titles[@]}" "${titles[$1]}" "$verdict"
  if [[ $verdict == DOES* ]]; then cat "$work/$1.errors" >&2; fi
  if [[ $verdict == fails* ]]; then touch "$work/$1.caught"; fi
  rm -rf "${work:?}/$1"
}

for i in "${!titles[@]}"; do
  if ((i >= FERRULE_JOBS)); then wait -n || true; fi
  report "$i" 9>&- &
done
wait
caught="$(find "$work" -name '*.caught' | wc -l)"
((caught == ${#titles[@]})) || die "a test fails without only $caught of the ${#titles[@]} checks"
echo "A test fails without each of the ${#titles[@]} checks"
