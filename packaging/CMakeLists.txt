# Configuring this lays out each vendor's package in a folder of `stage`. ./run package archives them.
cmake_minimum_required(VERSION 3.21)
include(../cmake/version.cmake)
set(version ${ferrule_version})
project(ferrule_packages VERSION ${version} LANGUAGES NONE)

set(stage ${PROJECT_BINARY_DIR}/stage)
file(REMOVE_RECURSE ${stage})
file(WRITE ${stage}/version "${version}\n")

include(../cmake/units.cmake)
include(common/settings.cmake)
include(common/tree.cmake)
foreach(package IN ITEMS esp-idf platformio slc stm32cube)
  include(${package}/package.cmake)
endforeach()
