# Every kernel, untrimmed and with no start-up code, for tests/kernel/rig to call by name.
add_executable(kernels EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ferrule_kernels>)
target_link_options(kernels PRIVATE
  -nostartfiles -Wl,-Ttext=0x08000000,--entry=0x08000000,--undefined=memset)
set_target_properties(kernels PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Whole calls of the API, for the same rig. The library's variables lie in the rig's first buffer.
add_executable(decrypting_guest EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/tests/crypto/modular/guest/decrypt.cpp
  ${PROJECT_SOURCE_DIR}/tests/kernel/block_ciphers/guest/padded_cbc.cpp)
ferrule_library_code(decrypting_guest)
target_link_libraries(decrypting_guest PRIVATE ferrule::ferrule)
target_link_options(decrypting_guest PRIVATE
  -nostartfiles -Wl,-Ttext=0x08000000,-Tbss=0x20100040,--gc-sections,--entry=set_key
  -Wl,--undefined=decrypt_oaep,--undefined=decrypt_pkcs1,--undefined=decrypt_cbc)
set_target_properties(decrypting_guest PROPERTIES
  SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(verifying_guest EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/pki/cycles/guest/verify.cpp)
ferrule_library_code(verifying_guest)
target_link_libraries(verifying_guest PRIVATE ferrule::ferrule)
target_link_options(verifying_guest PRIVATE
  -nostartfiles -Wl,-Ttext=0x08000000,-Tbss=0x20100040,--gc-sections,--entry=begin
  -Wl,-u,place_for,-u,spare_size,-u,start_add,-u,poll_add,-u,poll_verdict)
set_target_properties(verifying_guest PROPERTIES
  SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
