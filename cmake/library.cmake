# libferrule.a: the core, which knows no board, with the files that bind it to one, and a port.
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/unity.cmake)

set(ferrule_port_sources "")
if(NOT FERRULE_PORT STREQUAL "none")
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/ports/${FERRULE_PORT}/port.cpp)
    message(FATAL_ERROR "FERRULE_PORT is ${FERRULE_PORT}, which is not a folder in ports/")
  endif()
  list(APPEND ferrule_port_sources ${PROJECT_SOURCE_DIR}/ports/${FERRULE_PORT}/port.cpp)
endif()
ferrule_compiler_defines(FERRULE_IS_RISCV "defined(__riscv)")
ferrule_compiler_defines(FERRULE_IS_XTENSA "defined(__XTENSA__)")
if(FERRULE_IS_RISCV)
  set(ferrule_processor riscv)
elseif(FERRULE_IS_XTENSA)
  set(ferrule_processor xtensa)
else()
  set(ferrule_processor cortex_m)
endif()
if(FERRULE_PORT STREQUAL "bare_metal")
  if(ferrule_processor STREQUAL "cortex_m" AND NOT FERRULE_HAS_armv6m AND NOT FERRULE_HAS_thumb2)
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} builds for no Cortex-M, RISC-V or Xtensa core with the "
      "flags '${CMAKE_CXX_FLAGS}'. Put CMAKE_CXX_COMPILER and -mcpu in the toolchain file, and "
      "configure in an empty folder.")
  endif()
  list(APPEND ferrule_port_sources
    ${PROJECT_SOURCE_DIR}/ports/bare_metal/critical_${ferrule_processor}.cpp)
endif()

if(NOT FERRULE_HASH_STATE_BYTES MATCHES "^([1-9][0-9]*)?$")
  message(FATAL_ERROR "FERRULE_HASH_STATE_BYTES is ${FERRULE_HASH_STATE_BYTES}, not a decimal number")
endif()

# The language and the warnings, for all of the project's own code.
function(ferrule_own_code target)
  # A project that enables only C must not be asked for a C++ standard.
  target_compile_features(${target}
    PRIVATE cxx_std_20 INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wconversion;-Wshadow>"
    $<$<BOOL:${FERRULE_WERROR}>:-Werror>)
  if(FERRULE_UNITY)
    ferrule_group_by_folder(${target})
  endif()
endfunction()

# For code that must run without a C++ runtime, and that the linker can trim.
function(ferrule_freestanding target)
  ferrule_own_code(${target})
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics;-Wvla>")
endfunction()

function(ferrule_library_code target)
  ferrule_freestanding(${target})
  target_include_directories(${target}
    PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT FERRULE_HASH_STATE_BYTES STREQUAL "")
    target_compile_definitions(${target} PUBLIC FERRULE_HASH_STATE_BYTES=${FERRULE_HASH_STATE_BYTES})
  endif()
  if(FERRULE_PSA_CONFIG_FILE)
    target_compile_definitions(${target} PUBLIC FERRULE_PSA_CONFIG_FILE="${FERRULE_PSA_CONFIG_FILE}")
  endif()
  if(FERRULE_SMALL)
    target_compile_definitions(${target} PUBLIC FERRULE_SMALL=1)
  endif()
  if(FERRULE_SMALL AND FERRULE_BOARD STREQUAL "generic" AND NOT FERRULE_C_DEVICE)
    target_compile_definitions(${target} PUBLIC FERRULE_DEVICES=0)
  endif()
endfunction()

# The kernels are a target of their own, since their tests link them without the rest.
set(ferrule_kernel_sources ${ferrule_sources})
list(FILTER ferrule_kernel_sources INCLUDE REGEX "/src/(base|kernel)/")
list(REMOVE_ITEM ferrule_sources ${ferrule_kernel_sources})
add_library(ferrule_kernels OBJECT ${ferrule_kernel_sources})
ferrule_library_code(ferrule_kernels)
# Link-time optimisation would make other code of them than the tests of constant time have seen.
# GNU ld then never drops an inline function that both kinds of object define, so those are avoided.
set_target_properties(ferrule_kernels PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
if(FERRULE_SMALL) # What ferrule_keep_fast replaces must be an object of its own.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/kernel/ghash/ghash_small.cpp
    ${PROJECT_SOURCE_DIR}/src/kernel/sha2/sha256_portable.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
add_library(ferrule_core OBJECT ${ferrule_sources})
ferrule_library_code(ferrule_core)
set_source_files_properties(${ferrule_replaceable_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A whole library for the board that HEADER describes. The port is compiled here, so that linking an
# RTOS's target to this one gives it the kernel's headers.
function(ferrule_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;COUNTERS;C_DEVICE" "")
  add_library(${target} STATIC ${ferrule_bind_sources} ${ferrule_port_sources}
    $<TARGET_OBJECTS:ferrule_core> $<TARGET_OBJECTS:ferrule_kernels>)
  ferrule_library_code(${target})
  # On a board without entropy, it must be left out of the link unless it is used.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/board/bind/entropy.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(${target} PRIVATE
    FERRULE_BOARD_HEADER="${arg_HEADER}" FERRULE_COUNTERS=$<BOOL:${arg_COUNTERS}>
    FERRULE_C_DEVICE=$<BOOL:${arg_C_DEVICE}>)
endfunction()

if(EXISTS ${PROJECT_SOURCE_DIR}/src/board/${FERRULE_BOARD}.hpp)
  set(ferrule_board_header board/${FERRULE_BOARD}.hpp)
elseif(IS_ABSOLUTE ${FERRULE_BOARD} AND EXISTS ${FERRULE_BOARD})
  set(ferrule_board_header ${FERRULE_BOARD})
else()
  message(FATAL_ERROR
    "FERRULE_BOARD is ${FERRULE_BOARD}: neither a board in src/board/ nor a header's full path")
endif()

ferrule_add_library(ferrule HEADER ${ferrule_board_header} COUNTERS ${FERRULE_COUNTERS}
  C_DEVICE ${FERRULE_C_DEVICE})
add_library(ferrule::ferrule ALIAS ferrule)
if(NOT PROJECT_IS_TOP_LEVEL)
  ferrule_check_core(ferrule)
endif()
