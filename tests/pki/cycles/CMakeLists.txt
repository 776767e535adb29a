ferrule_add_tests(pki_cycles LIBRARIES ferrule ferrule_kernel_rig ferrule_test_certificates)
target_include_directories(pki_cycles_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(pki_cycles_tests PRIVATE
  FERRULE_VERIFYING_GUEST="${PROJECT_SOURCE_DIR}/build/cortex-m4/verifying_guest.elf")
ferrule_build_for_rig(pki_cycles_tests cortex-m4 verifying_guest)
