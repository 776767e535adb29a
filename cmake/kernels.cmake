# Kernels are picked by file name. Of NAME_portable.cpp, NAME_thumb2.S and NAME_thumb2_fpu.S, the
# build takes the last that exists and that the core can run.
include(CheckCXXSourceCompiles)

function(ferrule_compiler_defines result condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint unit;" ${result})
endfunction()

ferrule_compiler_defines(FERRULE_HAS_thumb2 "defined(__thumb2__) && defined(__ARM_FEATURE_DSP)")
ferrule_compiler_defines(FERRULE_HAS_thumb2_fpu
  "defined(__thumb2__) && defined(__ARM_FEATURE_DSP) && defined(__ARM_FP)")

# Replaces each portable kernel in the list with its best twin.
function(ferrule_pick_kernels list)
  set(picked)
  foreach(source IN LISTS ${list})
    if(FERRULE_ASSEMBLY AND source MATCHES "^(.*)_portable\\.cpp$")
      foreach(flavour IN ITEMS thumb2 thumb2_fpu)
        if(FERRULE_HAS_${flavour} AND ${CMAKE_MATCH_1}_${flavour}.S IN_LIST ferrule_assembly)
          set(source ${CMAKE_MATCH_1}_${flavour}.S)
        endif()
      endforeach()
    endif()
    list(APPEND picked ${source})
  endforeach()
  set(${list} ${picked} PARENT_SCOPE)
endfunction()
