# shellcheck shell=bash
# What the commands share. Nothing here writes to standard output, which is kept for results.
set -euo pipefail

FERRULE_ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
FERRULE_JOBS="${FERRULE_JOBS:-$(nproc)}"
# shellcheck disable=SC2034 # For the commands.
FERRULE_CACHE=${XDG_CACHE_HOME:-~/.cache}/ferrule # A tilde works without HOME too.
# With paths made relative, presets that have the same flags share their objects.
export CCACHE_BASEDIR="${CCACHE_BASEDIR:-$FERRULE_ROOT}"

say() { printf '%s\n' "$*" >&2; }

die() {
  say "run: $*"
  exit 1
}

# For a mistake on the command line. The command defines `usage`.
usage_error() {
  { printf 'run: %s\n\n' "$*" && usage; } >&2
  exit 2
}

# help_if_asked "$@"
help_if_asked() {
  local argument
  for argument; do
    if [[ $argument == -h || $argument == --help ]]; then
      usage
      exit 0
    fi
  done
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output status=0
  output="$("$@" 2>&1 </dev/null)" || status=$?
  if ((status != 0)); then say "$output"; fi
  return "$status"
}

declare -A package_groups=(
  [build]='cmake ninja-build'
  [host]='g++ libcli11-dev nlohmann-json3-dev zlib1g-dev'
  [arm]='gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib openssl'
  [riscv]='gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf libstdc++-arm-none-eabi-dev'
  [xtensa]='gcc-xtensa-lx106 picolibc-xtensa-lx106-elf libstdc++-arm-none-eabi-dev'
  [qemu]='qemu-system-arm qemu-system-misc qemu-user'
  [sim]='g++ pkgconf libunicorn-dev libcapstone-dev libssl-dev libcli11-dev nlohmann-json3-dev'
  [clang]='clang'
  [fuzz]='libclang-rt-14-dev llvm-14 doctest-dev mold'
  [test]='doctest-dev mold bats jq perl procps valgrind'
  [peers]='openssl gnutls-bin ca-certificates'
  [services]='nginx mosquitto mosquitto-clients libcoap3-bin'
  [interop]='openssl libnss3-tools gcc bzip2 debian-archive-keyring'
  [packaging]='git zip unzip dpkg-dev pkgconf libxml2-utils yq'
  [lint]='jq clang-format-14 clang-tidy-14 shellcheck'
)

# need_packages NAME...: installs the Debian packages that are missing. @NAME is a group above.
need_packages() {
  local name wanted=() group missing elevate=()
  for name; do
    if [[ $name == @* ]]; then name="${package_groups[${name#@}]}"; fi
    read -ra group <<<"$name"
    wanted+=("${group[@]}")
  done
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian, so nothing is installed for you. Needed: ${wanted[*]}"
    return
  fi
  mapfile -t missing < <(missing_packages "${wanted[@]}")
  ((${#missing[@]} > 0)) || return 0

  say "Installing Debian packages: ${missing[*]}"
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    elevate=(sudo)
  fi
  # One stale source fails the update, though the packages may be there for the taking.
  quietly "${elevate[@]}" apt-get update || say "apt-get update failed; trying the lists at hand"
  # SYSTEMD_OFFLINE keeps nginx and mosquitto from starting their services: tests start their own.
  quietly "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive SYSTEMD_OFFLINE=1 apt-get install \
    --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" ||
    die "could not install: ${missing[*]}"
  # Nor shall they start at the next boot, where nginx would listen on every address.
  command -v systemctl >/dev/null || return 0
  local service
  for service in nginx mosquitto; do
    [[ " ${missing[*]} " == *" $service "* ]] || continue
    quietly "${elevate[@]}" systemctl disable "$service" || say "$service will start at the next boot"
  done
}

missing_packages() {
  comm -23 <(printf '%s\n' "$@" | sort -u) \
    <(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
      sed -n 's/^installed //p' | sort -u)
}

# install_partner FOLDER PACKAGE VERSION: from conda-forge, if micromamba is there.
install_partner() {
  local folder="$1" package="$2" version="$3"
  if compgen -G "$folder/conda-meta/$package-*.json" >/dev/null; then return; fi
  command -v micromamba >/dev/null || return 0
  say "Installing $package $version in $folder"
  quietly micromamba create -y -p "$folder" -c conda-forge "$package=$version" ||
    say "$package could not be installed, so the tests that need it will be skipped"
}

# The presets for cores and parts, one a line.
cross_presets() {
  sed -nE 's/^[ {]*"name": "([^"]*)",.*/\1/p' "$FERRULE_ROOT/CMakePresets.json" |
    grep -vxE 'base|arm|part|host|sim|clang|test|threads|endurance'
}

part_presets() { firmware_presets | grep -v '^cortex-'; }

# Those that ./run test builds: every core but RV32IMAC and Xtensa, and a few parts.
# ./run parts takes all the parts, and ./run qemu those cores.
tested_parts=(stm32f437 stm32h753)
tested_presets() { cross_presets | grep -E '^(cortex-|rv32imc)' && printf '%s\n' "${tested_parts[@]}"; }

# Those that the board simulator runs.
firmware_presets() { cross_presets | grep -vxE 'rv32.*|xtensa|size'; }

# Those that name a FERRULE_QEMU_MACHINE.
# shellcheck disable=SC2034 # For the commands.
qemu_presets=(cortex-m0plus cortex-m3 cortex-m4 cortex-m33 rv32imc rv32imac xtensa)

need_packages_for_preset() {
  case "$1" in
    host) need_packages @build @host ;;
    sim) need_packages @build @sim ;;
    clang) need_packages @build @host @sim @clang ;;
    test | threads | endurance) need_packages @build @host @sim @arm @test ;;
    rv32* | esp32*) need_packages @build @riscv openssl ;;
    xtensa) need_packages @build @xtensa ;;
    *) need_packages @build @arm ;;
  esac
}

# Makes build/PRESET, unless it is there and newer than the presets.
configure_preset() {
  local folder="$FERRULE_ROOT/build/$1" launcher=()
  need_packages_for_preset "$1"
  if [[ $folder/build.ninja -nt $FERRULE_ROOT/CMakePresets.json ]]; then return; fi
  if command -v ccache >/dev/null; then launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  quietly cmake -S "$FERRULE_ROOT" --preset "$1" "${launcher[@]}"
}

# locked NAME COMMAND...: two commands may want build/NAME at the same time.
locked() {
  mkdir -p "$FERRULE_ROOT/build/$1"
  (flock 9 && "${@:2}") 9>"$FERRULE_ROOT/build/$1/.lock"
}

# build_preset PRESET [TARGET...]: builds in build/PRESET, installing what that takes.
build_preset() {
  say "Building $1${2:+ (${*:2})}"
  locked "$1" build_targets "$@"
}

build_targets() {
  local ninja=(ninja -C "$FERRULE_ROOT/build/$1" -j "$FERRULE_JOBS" "${@:2}")
  configure_preset "$1" || return
  if [[ -t 2 ]]; then "${ninja[@]}" >&2; else quietly "${ninja[@]}" --quiet; fi
}
