#!/usr/bin/env bats
# The STM32H753's drivers on models that owe nothing to this project's.
load ../../../support/common

renode_env="${FERRULE_RENODE_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/ferrule/renode}"

# run_in_renode ELF: leaves console.txt, renode.log and the firmware's exit status in status.txt.
run_in_renode() {
  # The stock platform downloads register descriptions, so use a copy that does not.
  mkdir -p platforms/cpus
  for file in "$renode_env"/share/renode-cli/platforms/cpus/stm32h7*.repl; do
    sed -E 's|ApplySVD.*|Tag <0xfffffff0 4> "no_svd"|' "$file" >"platforms/cpus/${file##*/}"
  done

  # Renode has no way for firmware to exit, so a hook halts it and the script runs in slices.
  cat >run.resc <<END
mach create
machine LoadPlatformDescription @$PWD/platforms/cpus/stm32h753.repl
logLevel 2
emulation SetSeed 1
emulation SetAdvanceImmediately true
emulation SetGlobalQuantum "0.001"
usart1 CreateFileBackend @$PWD/console.txt true
sysbus LoadELF @$1
cpu VectorTableOffset 0x08000000
cpu AddHook \`sysbus GetSymbolAddress "ferrule_exit"\` "f = open('$PWD/status.txt', 'w'); f.write(str(int(self.GetRegister(0).RawValue))); f.close(); self.IsHalted = True"
python "import os"
python "while not os.path.exists('$PWD/status.txt'): monitor.Parse('emulation RunFor \\"0.02\\"')"
quit
END
  # With --console the monitor opens no port.
  CONDA_PREFIX="$renode_env" DOTNET_ROOT="$renode_env/lib/dotnet" XDG_CONFIG_HOME="$PWD" \
    DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_EnableDiagnostics=0 \
    timeout --kill-after=2 120 "$renode_env/bin/renode" --disable-gui --console --plain \
    "$PWD/run.resc" >renode.log 2>&1 </dev/null
}

@test "the STM32H753's drivers pass on Renode's CRYP (ECB, GCM) and RNG" {
  [[ -x $renode_env/bin/renode ]] || skip "Renode is not installed in $renode_env"
  bash -c 'source "$0"; build_preset stm32h753 renode_check' "$FERRULE_ROOT/scripts/lib.sh"

  cp "$FERRULE_ROOT/build/stm32h753/renode_check.elf" .
  run_in_renode "$PWD/renode_check.elf" || { tail -n 30 renode.log && false; }
  cat console.txt
  [ "$(cat status.txt)" = 0 ]
  contains "$(cat console.txt)" "9 passed, 0 failed"
  lacks "$(cat renode.log)" "[ERROR]"
}
