set(script ${CMAKE_CURRENT_SOURCE_DIR}/memory.ld)
function(ferrule_add_stack_image name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_options(${name} PRIVATE -nostartfiles -T${script})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${script})
endfunction()

# What tests/stack runs in the simulator.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/stack/guest/*.cpp)
ferrule_add_stack_image(stack_guest ${sources})
ferrule_library_code(stack_guest)
ferrule_group_by_folder(stack_guest)
target_link_libraries(stack_guest PRIVATE ferrule::ferrule)
target_link_options(stack_guest PRIVATE -Wl,--gc-sections,--entry=run_scenario)

# The same for tests/kernel/arithmetic.
ferrule_add_stack_image(arithmetic_guest
  ${PROJECT_SOURCE_DIR}/tests/kernel/arithmetic/guest/routines.cpp)
ferrule_library_code(arithmetic_guest)
target_link_libraries(arithmetic_guest PRIVATE ferrule::ferrule)
target_link_options(arithmetic_guest PRIVATE -Wl,--gc-sections,--entry=run_routine)

# Every function of the library, for scripts/checks/stack.sh. It cannot run.
file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
ferrule_add_stack_image(whole_library ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
target_link_libraries(whole_library PRIVATE -Wl,--whole-archive ferrule -Wl,--no-whole-archive)
target_link_options(whole_library PRIVATE -Wl,--no-gc-sections,--unresolved-symbols=ignore-all)
