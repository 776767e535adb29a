add_library(ferrule_kernel_rig STATIC rig.cpp)
ferrule_own_code(ferrule_kernel_rig)
target_include_directories(ferrule_kernel_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ferrule_kernel_rig PUBLIC ferrule_sim_core)
target_compile_definitions(ferrule_kernel_rig PRIVATE
  FERRULE_KERNELS_FPU="${PROJECT_SOURCE_DIR}/build/cortex-m4/kernels.elf"
  FERRULE_KERNELS_NO_FPU="${PROJECT_SOURCE_DIR}/build/cortex-m4-nofpu/kernels.elf")

ferrule_build_for_rig(ferrule_kernel_rig cortex-m4 kernels)
ferrule_build_for_rig(ferrule_kernel_rig cortex-m4-nofpu kernels)
