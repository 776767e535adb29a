# Stands in for a vendor's start-up code, so that a program boots in the board simulator. None of the
# library comes from the checkout: `library` is the target that was made from the package.
get_filename_component(checkout ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
include(${checkout}/firmware/parts/sources.cmake)
add_compile_options(-ffunction-sections -fdata-sections)

# Makes NAME.elf from the further arguments, for the simulator's board BOARD.
function(rig_program name library)
  ferrule_find_platform(${BOARD})
  if(NOT TARGET start_up)
    add_library(start_up OBJECT ${platform_sources} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/console.cpp)
    target_include_directories(start_up PRIVATE ${checkout} ${checkout}/src)
    target_compile_options(start_up PRIVATE -O1 "$<$<COMPILE_LANGUAGE:CXX>:-std=c++20;-fno-exceptions>")
    target_link_libraries(start_up PRIVATE ${library})
    set_target_properties(start_up PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE start_up ${library})
  target_link_options(${name} PRIVATE -nostartfiles -Wl,--gc-sections -L${part}
    -T${checkout}/firmware/platform/cortex_m/sections.ld)
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINKER_LANGUAGE C)
endfunction()
