#!/usr/bin/env bash
# no_runtime.sh FILE...: fails if an Arm object, archive or firmware needs a heap, exceptions, RTTI
# or start-up code for statics.
set -euo pipefail

# Placement new and delete, which an unoptimised build keeps as functions, allocate nothing.
declare -A symbols=(
  ['an allocator']='_?(malloc|calloc|realloc|free|memalign|aligned_alloc|posix_memalign|sbrk)(_r)?|_Zn[wa]j([^P].*)?|_Zd[la]Pv([^S].*)?'
  ['exceptions']='__cxa_(throw|rethrow|allocate_exception|begin_catch|end_cleanup)|__gxx_personality.*|_Unwind_.*|__aeabi_unwind_cpp_pr.|_ZSt[0-9]+__throw_.*|_ZSt9terminatev|abort'
  ['RTTI']='_ZT[IS].*|__dynamic_cast'
  ['static constructors or destructors']='_GLOBAL__sub_[ID]_.*|_ZGV.*|__cxa_guard_.*|(__cxa_|__aeabi_)?atexit'
)

(($# > 0)) || { echo "no_runtime.sh: no file to check" && exit 2; }
status=0
for file; do
  listing="$(arm-none-eabi-nm --quiet --print-file-name "$file")"
  [[ -n $listing ]] || { echo "$file has no symbols to check" && exit 1; }
  for need in "${!symbols[@]}"; do
    if found="$(grep -E " (${symbols[$need]})\$" <<<"$listing")"; then
      printf '%s needs %s:\n%s\n' "$file" "$need" "$found"
      status=1
    fi
  done
  # __attribute__((constructor)) leaves no symbol of its own.
  if grep -E ' \.(preinit|init|fini)_array[^ ]* +0*[1-9a-f]' < <(arm-none-eabi-objdump -h "$file"); then
    echo "$file needs static constructors or destructors"
    status=1
  fi
done
exit "$status"
