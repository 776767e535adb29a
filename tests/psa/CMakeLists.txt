# Keys in devices are tested beside the devices: in driver/efr32 and, with TLS, in c.
find_package(Threads REQUIRED)
ferrule_add_tests(psa LIBRARIES ferrule Threads::Threads)
target_compile_definitions(psa_tests PRIVATE FERRULE_PSA_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden/")
