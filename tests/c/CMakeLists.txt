# The C API's tests are C, so that its macros are used as an application uses them. api.bats runs them.
enable_language(C)
set(CMAKE_C_FLAGS "${CMAKE_CXX_FLAGS} -std=c99")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(c_tests ${sources})
target_compile_options(c_tests PRIVATE -O0 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
target_link_libraries(c_tests PRIVATE ferrule_attached OpenSSL::Crypto)
target_link_options(c_tests PRIVATE -Wl,--gc-sections)

# psa_test.c runs the manual's own sample.
set(page ${PROJECT_SOURCE_DIR}/docs/api/c-keys.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "#include <psa/crypto.h>[^`]*" sample "${text}")
file(GENERATE OUTPUT psa_signer.inc CONTENT "${sample}")
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
