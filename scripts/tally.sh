# shellcheck shell=bash
# Runs steps, ctest and bats, and counts what became of them. Nothing here stops at a failure.

passed=0 failed=0 skipped=0
notes=()

# record passed|failed|skipped WHAT
record() {
  case "$1" in
    passed) passed=$((passed + 1)) ;;
    skipped) skipped=$((skipped + 1)) && notes+=("Skipped: $2") ;;
    *) failed=$((failed + 1)) && notes+=("FAILED: $2") ;;
  esac
}

# step NAME COMMAND...: a build or the like. It is no test, so only its failure is counted.
step() {
  local name="$1" start=$SECONDS
  shift
  echo "== $name"
  ("$@") || record failed "$name"
  echo "   $((SECONDS - start)) s"
}

# count_ctest FOLDER: a test that passes after printing `SKIPPED: reason` is skipped. CTest's own
# SKIP_REGULAR_EXPRESSION would also hide a test that printed this and then failed.
count_ctest() {
  local folder="$1" status=0 failed_before=$failed outcome what
  local report="$folder/ctest.xml" log="$folder/ctest.log"
  echo "== ctest"
  rm -f "$report"
  ctest --test-dir "$folder" --parallel "$FERRULE_JOBS" --timeout 600 --no-tests=error \
    --output-on-failure --test-output-size-passed 1000000 --output-junit "$report" \
    >"$log" 2>&1 </dev/null || status=$?
  grep -vE '^ +Start +[0-9]+: |^ *[0-9]+/[0-9]+ Test +#[0-9]+: .* Passed +[0-9.]+ sec$' "$log" || true

  while read -r outcome what; do record "$outcome" "$what"; done < <(
    awk -F'"' '
      /<testcase / { name = $2; gsub(/&apos;/, "\047", name); outcome = /status="run"/ ? "passed" : "failed" }
      outcome == "passed" && sub(/.*SKIPPED: */, "") { outcome = "skipped"; name = name ": " $0 }
      /<\/testcase>/ { print outcome, name }' "$report"
  )
  if ((status != 0 && failed == failed_before)); then record failed "ctest, with status $status"; fi
}

# count_bats LOG_FOLDER FILE...: the files run side by side. A test that hangs fails by name, and
# the rest of its file still runs.
count_bats() {
  local logs="$1" file index=0
  shift
  echo "== bats"
  rm -rf "$logs"
  mkdir -p "$logs"
  # shellcheck disable=SC2016 # The inner shell expands these.
  for file; do printf '%s\0' "$file" "$logs/$((index++))"; done |
    BATS_TEST_TIMEOUT="${BATS_TEST_TIMEOUT:-300}" xargs -0 -r -n 2 -P "$FERRULE_JOBS" bash -c \
      'timeout 900 bats --tap --print-output-on-failure "$0" >"$1" 2>&1 </dev/null; echo $? >"$1.status"'
  index=0
  for file; do count_tap "$file" "$logs/$((index++))"; done
}

count_tap() {
  local file="$1" log="$2" line failed_before=$failed total_before=$((passed + failed + skipped))
  while IFS= read -r line; do
    case "$line" in
      'ok '*' # skip'*) record skipped "$file: ${line#ok * }" ;;
      'ok '*) record passed "$file" ;;
      'not ok '*) record failed "$file: ${line#not ok * }" ;;
    esac
  done <"$log"
  local count=$((passed + failed + skipped - total_before))
  if ((failed == failed_before)) && [[ $(<"$log.status") != 0 || $count == 0 ]]; then
    record failed "$file ran no test, or did not finish"
  fi
  echo "$file: $count tests"
  if ((failed > failed_before)); then cat "$log"; fi
}

# Prints the last lines, and fails if anything did.
conclude() {
  local line="$passed passed, $failed failed"
  if ((skipped > 0)); then line+=", $skipped skipped"; fi
  printf '%s\n' '' "${notes[@]}" "$line"
  ((failed == 0))
}
