cmake_minimum_required(VERSION 3.21)
project(mqtt_client C)

if(NOT TARGET ferrule::ferrule)
  find_package(ferrule REQUIRED)
endif()

add_executable(mqtt_client main.c ../posix/posix.c)
target_include_directories(mqtt_client PRIVATE ../posix)
target_link_libraries(mqtt_client PRIVATE ferrule::ferrule)
