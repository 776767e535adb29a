# The programs of ./run constant-time. They are built in several trees, none of them that of the unit
# tests, and only when asked for.
set(timing_folder ${CMAKE_CURRENT_LIST_DIR})
option(FERRULE_MEMCHECK "Tell Valgrind of each value that is made public; not for use" OFF)
option(FERRULE_TIMING_ONLY "Build just what ./run constant-time calls, and quickly" OFF)
mark_as_advanced(FERRULE_MEMCHECK FERRULE_TIMING_ONLY)

if(FERRULE_TIMING_ONLY)
  set(uncalled ${ferrule_sources})
  list(FILTER uncalled EXCLUDE REGEX "/src/(crypto|engine|job|pki|tls)/|/ports/")
  set_source_files_properties(${uncalled} PROPERTIES HEADER_FILE_ONLY ON)
  # The standard library's headers would take a third of the time.
  set(standard_headers algorithm array bit cstring optional span string_view)
  list(TRANSFORM standard_headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
  target_precompile_headers(ferrule_kernels PRIVATE ${standard_headers})
  target_precompile_headers(ferrule_core PRIVATE ${standard_headers})
endif()

# Valgrind needs to be told of marks and of divisions.
function(ferrule_for_memcheck)
  foreach(target IN LISTS ARGN)
    target_compile_definitions(${target} PRIVATE FERRULE_MEMCHECK)
    target_compile_options(${target} PRIVATE -g1 -gdwarf-4 -Wa,${timing_folder}/entry/divisions.s
      $<$<CXX_COMPILER_ID:Clang>:-fno-integrated-as>)
  endforeach()
endfunction()

function(ferrule_timing_code target)
  ferrule_library_code(${target})
  ferrule_compile_apart(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
  if(NOT CMAKE_CROSSCOMPILING)
    ferrule_for_memcheck(${target})
  endif()
endfunction()

function(ferrule_add_timing_guest name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  ferrule_timing_code(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${name} PRIVATE -Wl,--gc-sections)
  if(CMAKE_CROSSCOMPILING)
    target_sources(${name} PRIVATE ${timing_folder}/entry/emulated.cpp)
    target_link_options(${name} PRIVATE -nostartfiles -T${timing_folder}/entry/emulated.ld)
  else()
    target_sources(${name} PRIVATE ${timing_folder}/entry/memcheck.cpp)
  endif()
endfunction()

if(FERRULE_BUILD_SIM)
  file(GLOB tracer_sources CONFIGURE_DEPENDS ${timing_folder}/tracer/*.cpp)
  add_executable(ferrule-tracer EXCLUDE_FROM_ALL ${tracer_sources})
  ferrule_own_code(ferrule-tracer)
  target_include_directories(ferrule-tracer PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(ferrule-tracer PRIVATE ferrule_sim_core)
  set_target_properties(ferrule-tracer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(FERRULE_BOARD STREQUAL "generic" OR FERRULE_BOARD STREQUAL "x86_64")
  ferrule_add_timing_guest(timing_planted
    ${timing_folder}/planted/planted.cpp ${PROJECT_SOURCE_DIR}/src/base/status.cpp)

  file(GLOB table_sources CONFIGURE_DEPENDS ${timing_folder}/guest/*.cpp)
  add_library(timing_table OBJECT EXCLUDE_FROM_ALL ${table_sources})
  ferrule_timing_code(timing_table)
  ferrule_group_by_folder(timing_table)
  ferrule_add_timing_guest(timing_guest $<TARGET_OBJECTS:timing_table>)
  target_link_libraries(timing_guest PRIVATE ferrule)
endif()

if(FERRULE_MEMCHECK)
  ferrule_add_library(ferrule_portable HEADER board/host.hpp COUNTERS OFF)
  ferrule_for_memcheck(ferrule ferrule_portable ferrule_core ferrule_kernels)
  ferrule_add_timing_guest(timing_guest_portable $<TARGET_OBJECTS:timing_table>)
  target_link_libraries(timing_guest_portable PRIVATE ferrule_portable)
endif()
