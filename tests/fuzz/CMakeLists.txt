# The fuzzer, which ./run fuzz builds in the clang preset. The layers that read input are compiled
# again with sanitizers and libFuzzer's counters. The rest comes from that preset's library.
set(src ${PROJECT_SOURCE_DIR}/src)
set(sanitizers -fsanitize=address,undefined)
set(reading_sources ${ferrule_sources} ${ferrule_kernel_sources})
list(FILTER reading_sources INCLUDE REGEX "/src/(base|crypto|kernel/ml_dsa|pki|tls)/")
file(GLOB harness_sources CONFIGURE_DEPENDS *.cpp)

function(ferrule_fuzzed_code target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  ferrule_library_code(${target})
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(${target} PRIVATE -O1 -gline-tables-only ${sanitizers}
    -fno-sanitize-recover=all -fsanitize=fuzzer-no-link)
endfunction()

add_library(ferrule_fuzz_harness OBJECT EXCLUDE_FROM_ALL ${harness_sources}
  ../pki/support/certificates.cpp ../pki/support/keys.cpp ../support/testing.cpp)
ferrule_own_code(ferrule_fuzz_harness)
target_include_directories(ferrule_fuzz_harness PRIVATE .. ${PROJECT_SOURCE_DIR}/include ${src})
target_compile_options(ferrule_fuzz_harness PRIVATE -O1 -gline-tables-only)
target_compile_definitions(ferrule_fuzz_harness PRIVATE DOCTEST_CONFIG_DISABLE)

# Other presets know the harness only so that clang-tidy finds its flags.
if(NOT FERRULE_BUILD_FUZZER)
  return()
endif()
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

ferrule_fuzzed_code(ferrule_fuzzed ${reading_sources})
add_library(ferrule_fuzz_board OBJECT EXCLUDE_FROM_ALL ${ferrule_bind_sources})
ferrule_library_code(ferrule_fuzz_board)
target_compile_definitions(ferrule_fuzz_board PRIVATE
  FERRULE_BOARD_HEADER="${CMAKE_CURRENT_SOURCE_DIR}/transparent_board.hpp" FERRULE_COUNTERS=0)

# Of two definitions the linker keeps the first, so instrumented ones lead.
function(ferrule_add_fuzzer target)
  add_executable(${target} EXCLUDE_FROM_ALL ${ARGN} $<TARGET_OBJECTS:ferrule_fuzzed>
    $<TARGET_OBJECTS:ferrule_fuzz_board> $<TARGET_OBJECTS:ferrule_fuzz_harness>)
  target_link_libraries(${target} PRIVATE ferrule OpenSSL::Crypto)
  target_link_options(${target} PRIVATE ${sanitizers} -fsanitize=fuzzer -fuse-ld=mold
    -Wl,--allow-multiple-definition,--gc-sections)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()
ferrule_add_fuzzer(ferrule-fuzz)

# fuzz.bats shows that this one finds a fault which lies behind the encryption: a ticket's nonce is
# no longer held to the room for it.
add_custom_command(OUTPUT planted.cpp DEPENDS ${src}/tls/v13/ticket_reader.cpp
  COMMAND sed "s/size <= arriving.nonce_storage.size()/true/" ${src}/tls/v13/ticket_reader.cpp > planted.cpp
  VERBATIM)
ferrule_fuzzed_code(ferrule_planted ${CMAKE_CURRENT_BINARY_DIR}/planted.cpp)
ferrule_add_fuzzer(ferrule-fuzz-planted $<TARGET_OBJECTS:ferrule_planted>)
