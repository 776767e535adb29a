cmake_minimum_required(VERSION 3.21)
list(APPEND EXTRA_ZEPHYR_MODULES ${CMAKE_CURRENT_LIST_DIR}/../../..)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(ferrule_example)

set(example ${CMAKE_CURRENT_LIST_DIR}/../../common/example)
target_sources(app PRIVATE ${example}/main.c ${example}/ferrule_example.c)
