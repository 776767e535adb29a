# Kernels are picked by asking the C++ compiler which core it builds for. A C project may have told
# only its C compiler, or only add_compile_options(), so both are passed on.
function(ferrule_core_flags result flags)
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  list(FILTER flags INCLUDE REGEX "^(-m|--?specs=|--target=|--sysroot=|-fshort-|-fno-short-)")
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

ferrule_core_flags(ferrule_c_flags "${CMAKE_C_FLAGS_INIT} ${CMAKE_C_FLAGS}")
foreach(language IN ITEMS CXX ASM)
  if(CMAKE_${language}_FLAGS MATCHES "-m(cpu|arch)=")
    continue()
  endif()
  foreach(flag IN LISTS ferrule_c_flags)
    string(FIND " ${CMAKE_${language}_FLAGS} " " ${flag} " at)
    if(at EQUAL -1) # GCC refuses the same specs twice.
      string(APPEND CMAKE_${language}_FLAGS " ${flag}")
    endif()
  endforeach()
endforeach()

get_directory_property(ferrule_folder_options COMPILE_OPTIONS)
list(JOIN ferrule_folder_options " " ferrule_folder_options)
string(REPLACE "SHELL:" "" ferrule_folder_options "${ferrule_folder_options}")
string(GENEX_STRIP "${ferrule_folder_options}" ferrule_plain_options)
ferrule_core_flags(CMAKE_REQUIRED_FLAGS "${ferrule_plain_options}")
list(JOIN CMAKE_REQUIRED_FLAGS " " CMAKE_REQUIRED_FLAGS)

# Without a build type CMake does not optimise at all.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES
    AND NOT " ${CMAKE_CXX_FLAGS} ${ferrule_folder_options}" MATCHES "[ :]-O")
  string(APPEND CMAKE_CXX_FLAGS " -O2")
endif()

# The question cannot see a target's own options, nor generator expressions, and its answer is
# cached. The portable kernels would still compile for a Cortex-M3, but not run in constant time.
function(ferrule_check_core target)
  set(text "")
  foreach(feature IN LISTS ferrule_core_features)
    string(APPEND text "#if (${FERRULE_HAS_${feature}_CONDITION}) != (${FERRULE_HAS_${feature}} + 0)
#error \"Ferrule's kernels were picked for another core. Put -mcpu in the toolchain file, and \\
configure in an empty folder.\"\n#endif\n")
  endforeach()
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/core_check.cpp CONTENT "${text}")
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/core_check.cpp)
endfunction()
