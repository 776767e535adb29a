# Gives an example the small Cortex-M4 library that is already built, in place of building its own.
add_library(ferrule::ferrule STATIC IMPORTED)
set_target_properties(ferrule::ferrule PROPERTIES
  IMPORTED_LOCATION ${CMAKE_CURRENT_LIST_DIR}/../../build/cortex-m4-small/libferrule.a
  INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/../../include
  INTERFACE_COMPILE_DEFINITIONS "FERRULE_SMALL=1;FERRULE_DEVICES=0"
  INTERFACE_COMPILE_FEATURES cxx_std_20)
