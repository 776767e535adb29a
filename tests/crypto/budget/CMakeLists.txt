ferrule_add_tests(budget LIBRARIES ferrule ferrule_kernel_rig)
target_sources(budget_tests PRIVATE ../public_key/openssl_key.cpp ../lattice/new_openssl.cpp)
target_include_directories(budget_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(budget_tests PRIVATE
  FERRULE_BUDGET_GUEST="${PROJECT_SOURCE_DIR}/build/cortex-m4/budget_guest.elf")
ferrule_build_for_rig(budget_tests cortex-m4 budget_guest)
