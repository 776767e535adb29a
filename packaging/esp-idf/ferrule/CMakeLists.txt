# Ferrule as an ESP-IDF component. This file is first run as a script, for its requirements alone,
# and those cannot depend on the configuration.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
if(NOT CMAKE_BUILD_EARLY_EXPANSION)
  include(${root}/cmake/sources.cmake)
  # Wi-Fi and esp-tls call Mbed TLS's PSA Crypto.
  include(${root}/cmake/without_psa.cmake)
  list(FILTER ferrule_sources EXCLUDE REGEX "/src/psa/")
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
  ferrule_headers_without_psa(${headers})
endif()

idf_component_register(
  SRCS ${ferrule_sources} ${ferrule_bind_sources}
    ${root}/ports/esp_idf/port.cpp ${root}/ports/esp_idf/system.cpp
  INCLUDE_DIRS ${headers}
  PRIV_INCLUDE_DIRS ${root} ${root}/src
  PRIV_REQUIRES bootloader_support esp_wifi mbedtls)

target_compile_definitions(${COMPONENT_LIB} PRIVATE
  FERRULE_BOARD_HEADER="ports/esp_idf/board.hpp"
  FERRULE_COUNTERS=$<BOOL:${CONFIG_FERRULE_COUNTERS}>
  FERRULE_C_DEVICE=$<BOOL:${CONFIG_FERRULE_C_DEVICE}>
  FERRULE_IDF_AES=$<BOOL:${CONFIG_FERRULE_AES}>
  FERRULE_IDF_SHA=$<BOOL:${CONFIG_FERRULE_SHA}>
  FERRULE_IDF_BIG_NUMBERS=$<BOOL:${CONFIG_FERRULE_BIG_NUMBERS}>
  $<$<BOOL:${CONFIG_IDF_TARGET_ESP32}>:FERRULE_XTENSA_HAS_MULUH>)
# ESP-IDF's default is -Og. The kernels' speed, and the stack that they wipe, are known for -O2.
target_compile_options(${COMPONENT_LIB} PRIVATE -O2 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
