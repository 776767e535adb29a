cmake_minimum_required(VERSION 3.21)
project(echo_server C CXX)

if(NOT TARGET ferrule::ferrule)
  find_package(ferrule REQUIRED)
endif()

add_executable(echo_server main.cpp ../posix/posix.c)
target_include_directories(echo_server PRIVATE ../posix)
target_link_libraries(echo_server PRIVATE ferrule::ferrule)
