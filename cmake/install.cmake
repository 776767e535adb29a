# `cmake --install`: the library and its headers, the command if it is built, and the files for
# find_package and pkg-config. Both carry the settings that change layouts. The tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(ferrule_definitions "$<TARGET_PROPERTY:ferrule,INTERFACE_COMPILE_DEFINITIONS>")
set(ferrule_definitions "$<FILTER:${ferrule_definitions},EXCLUDE,^FERRULE_PSA_CONFIG_FILE=>")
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
if(FERRULE_PSA_CONFIG_FILE)
  # The file itself must travel, so the installed headers name a copy of it.
  set(ferrule_reader ${PROJECT_SOURCE_DIR}/include/psa/detail/settings.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ferrule_reader})
  file(READ ${ferrule_reader} ferrule_reader)
  file(WRITE ${ferrule_installed}/settings.h
    "#define FERRULE_PSA_CONFIG_FILE \"psa/settings/installed.h\"\n${ferrule_reader}")
  install(FILES ${ferrule_installed}/settings.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/psa/detail)
  install(FILES ${FERRULE_PSA_CONFIG_FILE} RENAME installed.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/psa/settings)
  set(ferrule_replaced_headers REGEX "/psa/detail/settings\\.h$" EXCLUDE)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE ${ferrule_replaced_headers})
install(FILES ${ferrule_installed}/$<CONFIG>/ferrule-config.cmake
  ${ferrule_installed}/ferrule-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/ferrule)
install(FILES ${ferrule_installed}/$<CONFIG>/ferrule.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
if(TARGET ferrule_tool)
  install(TARGETS ferrule_tool)
endif()
