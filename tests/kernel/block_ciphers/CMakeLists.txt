ferrule_add_tests(block_ciphers LIBRARIES ferrule ferrule_kernel_rig)
target_compile_definitions(block_ciphers_tests PRIVATE
  FERRULE_DECRYPTING_GUEST="${PROJECT_SOURCE_DIR}/build/cortex-m4/decrypting_guest.elf")
ferrule_build_for_rig(block_ciphers_tests cortex-m4 decrypting_guest)
