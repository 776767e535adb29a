ferrule_add_library(ferrule_modelled_efr32 HEADER ${CMAKE_CURRENT_SOURCE_DIR}/board.hpp COUNTERS ON)
# Only what the tests call is linked, but every job would be optimised.
target_compile_options(ferrule_modelled_efr32 PRIVATE -O0)
ferrule_add_tests(efr32 LIBRARIES ferrule_modelled_efr32 ferrule_models)
target_compile_definitions(efr32_tests PRIVATE
  FERRULE_WRAPPED_KEYS="${CMAKE_CURRENT_SOURCE_DIR}/wrapped_keys/"
  FERRULE_PSA_GOLDEN="${PROJECT_SOURCE_DIR}/tests/psa/golden/")
target_compile_definitions(efr32_tests PRIVATE OPENSSL_API_COMPAT=10101) # For SHA256_CTX.
