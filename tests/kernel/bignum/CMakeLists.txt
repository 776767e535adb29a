ferrule_add_tests(bignum LIBRARIES ferrule ferrule_kernel_rig)
ferrule_build_for_rig(bignum_tests cortex-m0plus kernels)
ferrule_build_for_rig(bignum_tests cortex-m3 kernels)
target_compile_definitions(bignum_tests PRIVATE FERRULE_BUILD_TREES="${PROJECT_SOURCE_DIR}/build")
