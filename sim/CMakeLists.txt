find_package(PkgConfig REQUIRED)
pkg_check_modules(emulation REQUIRED IMPORTED_TARGET GLOBAL unicorn capstone)

# A Cortex-M processor with its memory and timing, but no board.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(ferrule_sim_core STATIC ${core_sources})
ferrule_own_code(ferrule_sim_core)
target_include_directories(ferrule_sim_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ferrule_sim_core PRIVATE PkgConfig::emulation)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/models/CMakeLists.txt)
  add_subdirectory(models)
endif()
