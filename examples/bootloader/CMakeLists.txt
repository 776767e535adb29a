# cmake -B build --toolchain cortex-m4.cmake -DFERRULE_SOURCE=... -DPUBLIC_KEY=...
cmake_minimum_required(VERSION 3.21)
project(bootloader CXX)

set(FERRULE_SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "Ferrule's source")
set(PUBLIC_KEY "" CACHE FILEPATH "The maker's P-256 key, from `openssl pkey -pubout -outform DER`")

if(NOT TARGET ferrule::ferrule)
  set(FERRULE_SMALL ON CACHE BOOL "")
  add_subdirectory(${FERRULE_SOURCE} ferrule EXCLUDE_FROM_ALL)
endif()

# The point is the last 65 of the file's 91 bytes.
if(EXISTS "${PUBLIC_KEY}")
  file(READ ${PUBLIC_KEY} point OFFSET 26 HEX)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PUBLIC_KEY})
endif()
string(LENGTH "${point}" digits)
if(NOT digits EQUAL 130 OR NOT point MATCHES "^04")
  message(FATAL_ERROR "Set PUBLIC_KEY to the path of a P-256 public key in DER")
endif()
string(REGEX REPLACE "(..)" "0x\\1," point ${point})
file(GENERATE OUTPUT public_key.inc CONTENT "${point}\n")

set(script ${CMAKE_CURRENT_SOURCE_DIR}/bootloader.ld)
add_executable(bootloader bootloader.cpp)
set_target_properties(bootloader PROPERTIES SUFFIX .elf LINK_DEPENDS ${script})
target_include_directories(bootloader PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(bootloader PRIVATE -fno-exceptions -fno-rtti -ffunction-sections)
target_link_libraries(bootloader PRIVATE ferrule::ferrule)
target_link_options(bootloader PRIVATE -nostartfiles --specs=nano.specs -Wl,--gc-sections -T${script})
