# `cmake --install`: the library and its headers, the command if it is built, and the files for
# find_package and pkg-config. Both carry the settings that change layouts. The tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(ferrule_definitions "$<TARGET_PROPERTY:ferrule,INTERFACE_COMPILE_DEFINITIONS>")
set(ferrule_link_flags "")
if(FERRULE_PORT STREQUAL "posix")
  set(ferrule_link_flags -pthread)
endif()
file(RELATIVE_PATH ferrule_lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

foreach(name IN ITEMS ferrule-config.cmake ferrule.pc)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.in installed/${name}.in @ONLY)
  file(GENERATE OUTPUT installed/$<CONFIG>/${name} INPUT ${PROJECT_BINARY_DIR}/installed/${name}.in)
endforeach()
set(ferrule_installed ${PROJECT_BINARY_DIR}/installed)
write_basic_package_version_file(${ferrule_installed}/ferrule-config-version.cmake
  COMPATIBILITY SameMajorVersion)

install(TARGETS ferrule)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(FILES ${ferrule_installed}/$<CONFIG>/ferrule-config.cmake
  ${ferrule_installed}/ferrule-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/ferrule)
install(FILES ${ferrule_installed}/$<CONFIG>/ferrule.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
if(TARGET ferrule_tool)
  install(TARGETS ferrule_tool)
endif()
