# The tests are compiled once, and linked into a program for each modelled part.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stm32_test_cases OBJECT ${sources})
ferrule_own_code(stm32_test_cases)
target_link_libraries(stm32_test_cases PUBLIC ferrule_test_support ferrule_models)
set_source_files_properties(rig.cpp PROPERTIES COMPILE_OPTIONS -O1)

foreach(board IN ITEMS f437 h753)
  ferrule_add_library(ferrule_modelled_${board}
    HEADER ${CMAKE_CURRENT_SOURCE_DIR}/boards/${board}.hpp COUNTERS ON)
endforeach()

function(add_part_tests name board model)
  add_executable(${name}_tests boards/part.cpp)
  ferrule_own_code(${name}_tests)
  target_compile_definitions(${name}_tests PRIVATE TEST_BOARD="${board}.hpp" TEST_MODEL="${model}")
  target_link_libraries(${name}_tests PRIVATE stm32_test_cases ferrule_modelled_${board})
  target_link_options(${name}_tests PRIVATE -Wl,--gc-sections)
  doctest_discover_tests(${name}_tests TEST_PREFIX "${model}: " ADD_LABELS OFF)
endfunction()

add_part_tests(stm32f437 f437 stm32f437)
add_part_tests(stm32h753_v h753 stm32h753)
add_part_tests(stm32h753_y h753 stm32h753-y)
