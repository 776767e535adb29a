cmake_minimum_required(VERSION 3.21)
project(https_download C CXX)

if(NOT TARGET ferrule::ferrule)
  find_package(ferrule REQUIRED)
endif()

add_executable(https_download main.cpp ../posix/posix.c)
target_include_directories(https_download PRIVATE ../posix)
target_link_libraries(https_download PRIVATE ferrule::ferrule)
