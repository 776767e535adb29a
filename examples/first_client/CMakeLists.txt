cmake_minimum_required(VERSION 3.21)
project(first_client C CXX)

if(NOT TARGET ferrule::ferrule)
  find_package(ferrule REQUIRED)
endif()

add_executable(first_client_c main.c fetch.c ../posix/posix.c)
target_include_directories(first_client_c PRIVATE ../posix)
target_link_libraries(first_client_c PRIVATE ferrule::ferrule)

add_executable(first_client_cpp main.cpp fetch.cpp ../posix/posix.c)
target_include_directories(first_client_cpp PRIVATE ../posix)
target_link_libraries(first_client_cpp PRIVATE ferrule::ferrule)
