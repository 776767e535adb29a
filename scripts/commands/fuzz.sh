#!/usr/bin/env bash
# Fuzz the parsers and the protocols with libFuzzer, under ASan and UBSan
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run fuzz [--seconds N | --runs N] [--jobs N] [--folder DIR] [--edges] [TARGET...]

Runs each target for ten minutes, from seeds that it makes itself and from what earlier runs kept.
The status is not 0 if any finds a fault; then it prints the command that repeats it.

Targets, by default all:
  file       DER, PEM files of certificates and CRLs, and typed names
  chain      Certificates and CRLs, with path building
  key        Key files, and wrapped keys
  signature  Signatures, and the padding of RSA and SM2 ciphertexts
  tls12-client, tls12-server, and the same for tls13, dtls12 and dtls13. A client's input
  includes its saved session.

  --seconds N   For each target, by the clock
  --runs N      That many inputs each instead, with a fixed seed
  --jobs N      Targets at a time; by default as many as there are cores
  --folder DIR  For inputs, logs and findings; by default build/fuzz
  --edges       Afterwards, show how much of each folder of the library the inputs reach
END
}

help_if_asked "$@"
limit=(-max_total_time=600) jobs="$FERRULE_JOBS" folder="$FERRULE_ROOT/build/fuzz" shows_edges=false
targets=()
while (($# > 0)); do
  case "$1" in
    --seconds | --runs | --jobs)
      [[ ${2-} =~ ^[1-9][0-9]*$ ]] || usage_error "$1 takes a number above zero"
      if [[ $1 == --seconds ]]; then limit=("-max_total_time=$2"); fi
      if [[ $1 == --runs ]]; then limit=("-runs=$2" -seed=1 -reload=0); fi
      if [[ $1 == --jobs ]]; then jobs="$2"; fi
      shift
      ;;
    --folder)
      [[ -n ${2-} ]] || usage_error "--folder takes a folder"
      folder="$2" && shift
      ;;
    --edges) shows_edges=true ;;
    -*) usage_error "fuzz has no option '$1'" ;;
    *) targets+=("$1") ;;
  esac
  shift
done

need_packages @fuzz
build_preset clang ferrule-fuzz
mkdir -p "$folder"
fuzzer="$folder/ferrule-fuzz" # A copy, so that a build in the meantime changes nothing.
cp --remove-destination "$FERRULE_ROOT/build/clang/ferrule-fuzz" "$fuzzer"
mapfile -t known < <("$fuzzer" --list)
if ((${#targets[@]} == 0)); then targets=("${known[@]}"); fi
for target in "${targets[@]}"; do
  [[ " ${known[*]} " == *" $target "* ]] || usage_error "there is no target '$target'"
done

# The library has no heap, and stacks of the harness's allocations would halve the speed.
export ASAN_OPTIONS="detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16:${ASAN_OPTIONS-}"
export UBSAN_OPTIONS="print_stacktrace=1:${UBSAN_OPTIONS-}"
# The entropic schedule takes more time than the library does. Few changes at once go deeper.
tuning=(-entropic=0 -mutate_depth=3 -max_len=8192 -timeout=60 -print_funcs=0 -print_final_stats=1)

stat_of() { sed -n "s/^stat::$2: *//p" "$folder/$1.log"; }

# Prints the target's line of results.
fuzz() {
  local target="$1" log="$folder/$1.log" TIMEFORMAT='stat::cpu: %U %S' status=0 finding
  mkdir -p "$folder/$target"
  { time "$fuzzer" "--target=$target" "--seeds=$folder/$target" "${limit[@]}" "${tuning[@]}" \
    "-artifact_prefix=$folder/$target-" "$folder/$target"; } >"$log" 2>&1 || status=$?
  if ((status == 0)); then
    printf '%-14s %9d inputs in %4.0f s of CPU; %s\n' "$target" \
      "$(stat_of "$target" number_of_executed_units)" \
      "$(stat_of "$target" cpu | awk '{ print $1 + $2 }')" "$(stat_of "$target" at_goal)"
    return
  fi
  grep -v '^#[0-9]' "$log" | tail -n 60 | cut -c 1-200 >&2
  finding="$(sed -n 's/.*Test unit written to //p' "$log")"
  printf '%-14s FAILED; see %s\n' "$target" "$log"
  if [[ -n $finding ]]; then echo "  To repeat it: build/clang/ferrule-fuzz --target=$target $finding"; fi
  return 1
}

declare -A running=()
faults=0
stop_fuzzers() {
  local job
  for job in "${!running[@]}"; do kill -- "-$job" 2>/dev/null || true; done
}
trap stop_fuzzers EXIT

# Waits until fewer than this many run, with a line of progress every minute.
wait_until_below() {
  local job progress
  while ((${#running[@]} >= $1)); do
    sleep 0.1
    for job in "${!running[@]}"; do
      kill -0 "$job" 2>/dev/null && continue
      wait "$job" || faults=$((faults + 1))
      unset "running[$job]"
    done
    ((SECONDS - ${shown_at:=$SECONDS} >= 60)) || continue
    shown_at=$SECONDS progress=
    for job in "${running[@]}"; do
      progress+=" $job $(sed -nE 's/^#([0-9]+).*/\1/p' "$folder/$job.log" | tail -n 1);"
    done
    say "After $((SECONDS / 60)) min, inputs so far:${progress%;}"
  done
}

for target in "${targets[@]}"; do
  wait_until_below "$jobs"
  set -m # A group of its own, so that the fuzzer ends with its job.
  fuzz "$target" </dev/null &
  set +m
  running[$!]="$target"
done
wait_until_below 1

# Of each function, the most edges that one target covers.
show_edges() {
  local target
  for target in "${targets[@]}"; do
    "$fuzzer" "--target=$target" -runs=0 -print_coverage=1 "$folder/$target" 2>&1
  done | sed -nE 's#^(UN)?COVERED_FUNC: .* edges: ([0-9]+)/([0-9]+) (.*) .*src/([^:]*)/[^/]*$#\5 \2 \3 \4#p' |
    awk '{ reached = $2; $2 = ""; if (reached >= best[$0]) best[$0] = reached }
      END {
        for (key in best) { split(key, part); got[part[1]] += best[key]; all[part[1]] += part[2] }
        for (name in all) printf "src/%-14s %5d of %5d edges\n", name, got[name], all[name]
      }' | sort
}
if $shows_edges; then show_edges; fi
((faults == 0)) || die "$faults of ${#targets[@]} targets found a fault"
