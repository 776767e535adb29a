ferrule_add_tests(modular LIBRARIES ferrule ferrule_kernel_rig)
target_sources(modular_tests PRIVATE ../public_key/openssl_key.cpp)
target_include_directories(modular_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(modular_tests PRIVATE
  FERRULE_DECRYPTING_GUEST="${PROJECT_SOURCE_DIR}/build/cortex-m4/decrypting_guest.elf")
ferrule_build_for_rig(modular_tests cortex-m4 decrypting_guest)
