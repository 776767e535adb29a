cmake_minimum_required(VERSION 3.21)
project(secure_element C)

# The list of engines is fixed when the library is built, so this one is built from its source.
set(FERRULE_SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "Ferrule's source")
if(NOT TARGET ferrule::ferrule)
  set(FERRULE_C_DEVICE ON)
  add_subdirectory(${FERRULE_SOURCE} ferrule EXCLUDE_FROM_ALL)
endif()
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto) # Only for chip.c.

add_executable(secure_element main.c driver.c chip.c ../posix/posix.c)
target_include_directories(secure_element PRIVATE ../posix)
target_link_libraries(secure_element PRIVATE ferrule::ferrule OpenSSL::Crypto)
