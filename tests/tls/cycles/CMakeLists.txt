ferrule_add_tests(tls_cycles LIBRARIES ferrule ferrule_kernel_rig)
target_include_directories(tls_cycles_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(tls_cycles_tests PRIVATE
  FERRULE_RECEIVING_GUEST="${PROJECT_SOURCE_DIR}/build/cortex-m4/receiving_guest.elf")
ferrule_build_for_rig(tls_cycles_tests cortex-m4 receiving_guest)
