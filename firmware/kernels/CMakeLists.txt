# Every kernel, untrimmed and with no start-up code, for tests/kernel/rig to call by name.
add_executable(kernels EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ferrule_kernels>)
target_link_options(kernels PRIVATE
  -nostartfiles -Wl,-Ttext=0x08000000,--entry=0x08000000,--undefined=memset)
set_target_properties(kernels PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The global symbols of its assembly, each after its file.
set(assembly "$<FILTER:$<TARGET_OBJECTS:ferrule_kernels>,INCLUDE,\\.S\\.obj$>")
add_custom_command(TARGET kernels POST_BUILD COMMAND_EXPAND_LISTS VERBATIM
  COMMAND sh -c "test $# = 0 || \"$0\" --defined-only --extern-only --print-file-name \"$@\""
    ${CMAKE_NM} "${assembly}" > ${PROJECT_BINARY_DIR}/assembly_routines)

# Whole calls of the API, for the same rig. The library's variables lie in the rig's first buffer.
function(ferrule_add_guest name entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;ALSO_CALLED")
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/tests/)
  list(TRANSFORM arg_ALSO_CALLED PREPEND -Wl,--undefined=)
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  ferrule_library_code(${name})
  target_link_libraries(${name} PRIVATE ferrule::ferrule)
  target_link_options(${name} PRIVATE ${arg_ALSO_CALLED}
    -nostartfiles -Wl,-Ttext=0x08000000,-Tbss=0x20100040,--gc-sections,--entry=${entry})
  set_target_properties(${name} PROPERTIES
    SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

ferrule_add_guest(decrypting_guest set_key
  SOURCES crypto/modular/guest/decrypt.cpp kernel/block_ciphers/guest/padded_cbc.cpp
  ALSO_CALLED decrypt_oaep decrypt_pkcs1 decrypt_cbc)
ferrule_add_guest(budget_guest act SOURCES crypto/budget/guest/operations.cpp)
ferrule_add_guest(verifying_guest begin SOURCES pki/cycles/guest/verify.cpp
  ALSO_CALLED place_for spare_size start_add poll_add poll_verdict read_file)
ferrule_add_guest(receiving_guest begin SOURCES tls/cycles/guest/receive.cpp
  ALSO_CALLED memory_size receive)
ferrule_add_guest(small_guest hash_text SOURCES kernel/small/guest/engines.cpp
  ALSO_CALLED seal_ccm open_ccm seal_gcm)
