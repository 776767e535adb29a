# Stands in for ESP-IDF on an ESP32-C3, around the component in COMPONENT.
cmake_minimum_required(VERSION 3.21)
project(idf C CXX ASM)
include(${RIG}/rig.cmake)
include(${RIG}/kconfig.cmake)
include(${checkout}/cmake/unity.cmake)

file(WRITE ${CMAKE_BINARY_DIR}/choices
  "CONFIG_IDF_TARGET_ESP32C3=y\nCONFIG_MBEDTLS_HARDWARE_MPI=y\nCONFIG_FERRULE_COUNTERS=y\n")
rig_write_kconfig(${COMPONENT}/Kconfig IDF_TARGET_ESP32C3 MBEDTLS_HARDWARE_MPI)
rig_kconfig(Kconfig choices)
foreach(header IN ITEMS aes/esp_aes bootloader_random esp_system esp_wifi freertos/FreeRTOS
    freertos/task sha/sha_core soc/dport_access)
  file(CONFIGURE OUTPUT ${header}.h CONTENT "#include \"${RIG}/stand_in/esp_idf.hpp\"\n")
endforeach()

include_directories(${CMAKE_BINARY_DIR})
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-std=gnu++2b;-fno-exceptions;-fno-rtti>")
macro(idf_component_register)
  cmake_parse_arguments(arg "" "" "SRCS;INCLUDE_DIRS;PRIV_INCLUDE_DIRS;PRIV_REQUIRES" ${ARGN})
  set(COMPONENT_LIB component)
  add_library(component STATIC ${arg_SRCS})
  target_include_directories(component PUBLIC ${arg_INCLUDE_DIRS} PRIVATE ${arg_PRIV_INCLUDE_DIRS})
  ferrule_group_by_folder(component)
endmacro()
add_subdirectory(${COMPONENT} component)

file(GLOB example ${checkout}/packaging/common/example/*.c*)
rig_program(example component ${example})
rig_program(all_selftests component ${RIG}/all_selftests.cpp)
