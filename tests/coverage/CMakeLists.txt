# For scripts/plain_tree.sh. Unoptimised code keeps every line; the arithmetic stays quick.
option(FERRULE_COVERAGE "Count the lines of src/pki and src/tls that run" OFF)
if(FERRULE_COVERAGE)
  target_compile_options(ferrule_core PRIVATE -O0 --coverage "-fprofile-filter-files=src/(pki|tls)/")
  target_compile_options(ferrule_kernels PRIVATE -O2)
endif()
