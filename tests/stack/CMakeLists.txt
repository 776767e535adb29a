ferrule_add_tests(stack LIBRARIES ferrule ferrule_sim_core ferrule_test_certificates)
target_compile_definitions(stack_tests PRIVATE FERRULE_ROOT="${PROJECT_SOURCE_DIR}")
ferrule_build_for_rig(stack_tests cortex-m4 stack_guest)
