#!/usr/bin/env bats
# The manual agrees with the code and with itself.
# shellcheck disable=SC2016 # The backquotes are Markdown.
load pages

# missing_errors PAGE: the statuses that lack a row with their number and message, or lack advice. In
# a message, advice follows a semicolon.
missing_errors() {
  sed -nE 's/^FERRULE_STATUS\((\w+), ([0-9]+), "(.*)"\)$/| \2 | `\1` | \3/p' \
    "$FERRULE_ROOT"/include/ferrule/base/status/*.def |
    awk 'NR == FNR { if ($2 ~ /^[0-9]+$/) rows[$2] = tolower($0); next }
      index(rows[$2], tolower($0)) != 1 { print $4; next }
      $2 != 0 && !/; / && length(rows[$2]) <= length($0 " |") { print $4 }' "$1" -
}

# broken_links PAGE...: links to a file, or to a heading, that is not there.
broken_links() {
  local page link file
  for page; do
    while read -r link; do
      file="${link%%#*}"
      file="${file:+${page%/*}/$file}"
      if [[ ! -e ${file:=$page} ]] || { [[ $link == *'#'* ]] && ! anchors "$file" | grep -qxF -- "${link#*#}"; }; then
        echo "$page: $link"
      fi
    done < <(awk '/^ *```/ { is_code = !is_code } !is_code' "$page" | grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))')
  done
}

anchors() { sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}' "$1"; }

# unknown_names PAGE...: the C names and settings in their prose that no code has. A file's is neither.
unknown_names() {
  local name='\b(ferrule|psa|FERRULE|PSA)_\w*[[:alnum:]]\b(?!\.(h|deb)\b)'
  comm -23 <(grep -ohP '`[^`]+`' "$@" | sed 's,_v1_hash_state_\w*,,' | grep -oP "$name" | sort -u) <({
    cd "$FERRULE_ROOT" &&
      grep -rohP "$name" --exclude='*.md' --exclude-dir=docs include src ports cmake CMakeLists.txt scripts packaging \
        firmware examples tool tests
    # Macros make these.
    sed -nE 's/^FERRULE_(STATUS|ENGINE|JOB|SELFTEST)\w*\((\w+),.*/\Lferrule_\1_\2/p' include/ferrule/*/{,*/}*.def 2>/dev/null
  } | sort -u)
}

@test "every C name and setting that the manual gives exists" {
  mapfile -t all < <(manual_pages)
  echo 'Call `ferrule_tls_poll` and `ferrule_tls_pole()`.' >planted.md
  run -0 unknown_names planted.md "${all[@]}"
  [ "$output" = ferrule_tls_pole ] || { echo "$output" && false; }
}

@test "every error is listed, with its message and what to change" {
  run -0 missing_errors "$FERRULE_ROOT/docs/errors.md"
  [ -z "$output" ]
}

@test "an error that is left out, or has no advice, is found" {
  sed '/`engine_busy`/d; /`zero_iterations`/s/\. .*/ |/' "$FERRULE_ROOT/docs/errors.md" >errors.md
  run -0 missing_errors errors.md
  [ "${lines[*]}" = '`engine_busy` `zero_iterations`' ]
}

@test "every link leads somewhere" {
  mapfile -t all < <(manual_pages)
  run -0 broken_links "${all[@]}"
  [ -z "$output" ] || { echo "$output" && false; }
}

@test "a link to a missing page or heading is found" {
  printf '%s\n' '# A title' '[a](#a-title) [b](#gone) [c](gone.md) [d](page.md#a-title)' >page.md
  run -0 broken_links ./page.md
  [ "${lines[*]}" = './page.md: #gone ./page.md: gone.md' ]
}
