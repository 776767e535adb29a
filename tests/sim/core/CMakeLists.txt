ferrule_add_tests(sim_core LIBRARIES ferrule ferrule_kernel_rig)

set(cases ${CMAKE_CURRENT_BINARY_DIR}/cases.elf)
add_custom_command(OUTPUT ${cases} DEPENDS cases.S
  COMMAND arm-none-eabi-gcc -nostdlib -Wl,-Ttext=0x08000000,--entry=0x08000000
    ${CMAKE_CURRENT_SOURCE_DIR}/cases.S -o ${cases})
target_sources(sim_core_tests PRIVATE ${cases})
target_compile_definitions(sim_core_tests PRIVATE FERRULE_CASES="${cases}")
