cmake_minimum_required(VERSION 3.21)
project(coap_client C)

if(NOT TARGET ferrule::ferrule)
  find_package(ferrule REQUIRED)
endif()

add_executable(coap_client main.c ../posix/posix.c)
target_include_directories(coap_client PRIVATE ../posix)
target_link_libraries(coap_client PRIVATE ferrule::ferrule)
