add_library(ferrule_kernel_rig STATIC rig.cpp)
ferrule_own_code(ferrule_kernel_rig)
target_include_directories(ferrule_kernel_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ferrule_kernel_rig PUBLIC ferrule_sim_core)
target_compile_definitions(ferrule_kernel_rig PRIVATE
  FERRULE_KERNELS_FPU="${PROJECT_SOURCE_DIR}/build/cortex-m4/kernels.elf"
  FERRULE_KERNELS_NO_FPU="${PROJECT_SOURCE_DIR}/build/cortex-m4-nofpu/kernels.elf")

# A test must never pass on yesterday's kernels, so building it brings them up to date.
foreach(preset IN ITEMS cortex-m4 cortex-m4-nofpu)
  set(tree ${PROJECT_SOURCE_DIR}/build/${preset})
  add_custom_target(kernels_${preset}
    COMMAND test -f ${tree}/build.ninja || ${CMAKE_COMMAND} --preset ${preset}
    COMMAND ${CMAKE_COMMAND} --build ${tree} --target kernels --parallel 2
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_dependencies(ferrule_kernel_rig kernels_${preset})
endforeach()
