# Kernels are picked by file name. The build takes the last of these that exists and suits the core:
#   NAME_portable.cpp
#   NAME_narrow.cpp     For the Arm cores whose long multiply is missing or ends early
#   NAME_armv6m.S       Thumb-1, for the same cores
#   NAME_armv7m.S       Thumb-2 without DSP instructions, long multiplies or division
#   NAME_thumb2.S       Thumb-2 with them
#   NAME_thumb2_fpu.S   The same with FPU registers. It must have the twin above
# FERRULE_SMALL puts the compact twins NAME_small.cpp and NAME_small_thumb2.S at the end of that
# list, or after a plain NAME.cpp.
# RISC-V and Xtensa, which have many registers and no carry flag, take NAME_flagless.cpp.
include_guard()
include(CheckCXXSourceCompiles)

# Packages leave the question to their user's preprocessor: see units.cmake.
function(ferrule_compiler_defines result condition)
  set(${result}_CONDITION "${condition}" PARENT_SCOPE)
  if(ferrule_for_every_core)
    return()
  endif()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint unit;" ${result})
endfunction()

ferrule_compiler_defines(FERRULE_HAS_armv6m "defined(__thumb__) && !defined(__ARM_FEATURE_DSP)")
ferrule_compiler_defines(FERRULE_HAS_armv7m "defined(__thumb2__)")
ferrule_compiler_defines(FERRULE_IS_X86_64 "defined(__x86_64__)")
ferrule_compiler_defines(FERRULE_HAS_thumb2 "defined(__thumb2__) && defined(__ARM_FEATURE_DSP)")
ferrule_compiler_defines(FERRULE_HAS_thumb2_fpu
  "defined(__thumb2__) && defined(__ARM_FEATURE_DSP) && defined(__ARM_FP)")
ferrule_compiler_defines(FERRULE_HAS_flagless "defined(__riscv_mul) || defined(__XTENSA__)")
set(ferrule_core_features armv6m armv7m thumb2 thumb2_fpu flagless)

# The compact twin of a .cpp file, or nothing.
function(ferrule_find_small_twin result source)
  string(REGEX REPLACE "(_portable)?\\.cpp$" "_small" stem ${source})
  if(FERRULE_ASSEMBLY AND FERRULE_HAS_thumb2 AND ${stem}_thumb2.S IN_LIST ferrule_assembly)
    set(${result} ${stem}_thumb2.S PARENT_SCOPE)
  elseif(EXISTS ${stem}.cpp)
    set(${result} ${stem}.cpp PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Gives a firmware of the small build the fast twin of sha2/sha256, of ghash/ghash, or of both. The
# linker prefers a firmware's own objects to those of a library.
function(ferrule_keep_fast target)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  foreach(name IN LISTS ARGN)
    if(NOT name MATCHES "^(sha2/sha256|ghash/ghash)$")
      message(FATAL_ERROR "ferrule_keep_fast takes sha2/sha256 and ghash/ghash, not ${name}")
    endif()
  endforeach()
  set(FERRULE_SMALL OFF)
  file(GLOB_RECURSE ferrule_assembly ${root}/src/kernel/*.S)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/src/kernel/\\0_portable.cpp" OUTPUT_VARIABLE sources)
  ferrule_pick_kernels(sources)
  add_library(${target}_fast OBJECT EXCLUDE_FROM_ALL ${sources})
  ferrule_freestanding(${target}_fast)
  target_include_directories(${target}_fast PRIVATE ${root}/src)
  target_link_libraries(${target}_fast PRIVATE ferrule::ferrule)
  set_target_properties(${target}_fast PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_fast>)
endfunction()

# Replaces each portable kernel in the list with its best twin.
function(ferrule_pick_kernels list)
  set(picked)
  list(FILTER ${list} EXCLUDE REGEX "_(small|flagless|narrow)\\.cpp$")
  foreach(source IN LISTS ${list})
    ferrule_find_small_twin(small ${source})
    if(FERRULE_SMALL AND small)
      set(source ${small})
    endif()
    if(FERRULE_ASSEMBLY AND source MATCHES "^(.*)_portable\\.cpp$")
      foreach(flavour IN ITEMS armv6m armv7m thumb2 thumb2_fpu)
        if(FERRULE_HAS_${flavour} AND ${CMAKE_MATCH_1}_${flavour}.S IN_LIST ferrule_assembly)
          set(source ${CMAKE_MATCH_1}_${flavour}.S)
        endif()
      endforeach()
    endif()
    string(REGEX REPLACE "_portable\\.cpp$" "_flagless.cpp" flagless ${source})
    if(FERRULE_HAS_flagless AND EXISTS ${flagless})
      set(source ${flagless})
    endif()
    string(REGEX REPLACE "_portable\\.cpp$" "_narrow.cpp" narrow ${source})
    if(FERRULE_HAS_armv6m AND EXISTS ${narrow})
      set(source ${narrow})
    endif()
    list(APPEND picked ${source})
  endforeach()
  set(${list} ${picked} PARENT_SCOPE)
endfunction()
