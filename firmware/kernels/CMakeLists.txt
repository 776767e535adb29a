# Every kernel, untrimmed and with no start-up code, for tests/kernel/rig to call by name.
set(sources ${ferrule_sources})
list(FILTER sources INCLUDE REGEX "/src/(base|kernel)/")
add_executable(kernels EXCLUDE_FROM_ALL ${sources})
ferrule_library_code(kernels)
target_link_options(kernels PRIVATE
  -nostartfiles -Wl,-Ttext=0x08000000,--entry=0x08000000,--undefined=memset)
set_target_properties(kernels PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
