# A project as an IDE makes it: one set of flags, and every object linked. manifest.cmake has what was
# read from the package's manifest.
cmake_minimum_required(VERSION 3.21)
project(ide C CXX ASM)
include(${RIG}/rig.cmake)
include(manifest.cmake)

add_compile_options(${flags} "$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>" -Wall -Wextra -Werror)
add_library(package OBJECT ${sources})
target_include_directories(package PUBLIC ${includes})
target_compile_definitions(package PUBLIC ${defines})

if(CMAKE_CROSSCOMPILING)
  rig_program(example package ${example})
  rig_program(all_selftests package ${RIG}/all_selftests.cpp)
  rig_program(psa package ${RIG}/psa.c)
  set_target_properties(all_selftests psa PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  add_executable(example ${example})
  target_link_libraries(example PRIVATE package)
endif()
