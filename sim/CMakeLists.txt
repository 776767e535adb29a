find_package(PkgConfig REQUIRED)
pkg_check_modules(emulation REQUIRED IMPORTED_TARGET GLOBAL unicorn capstone)

# A processor with its memory and timing, but no board.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(ferrule_sim_core STATIC ${core_sources})
ferrule_own_code(ferrule_sim_core)
target_include_directories(ferrule_sim_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ferrule_sim_core PRIVATE PkgConfig::emulation)
# Only Unicorn calls what core/quick_stores.cpp defines.
target_link_options(ferrule_sim_core INTERFACE -Wl,--undefined=page_collection_lock_arm)

add_subdirectory(models)

# ferrule-sim: the processor on a board, with the models and a serial console and link.
find_package(CLI11 REQUIRED)
file(GLOB board_sources CONFIGURE_DEPENDS board/*.cpp)
add_executable(ferrule-sim main.cpp ${board_sources})
ferrule_own_code(ferrule-sim)
target_link_libraries(ferrule-sim PRIVATE ferrule_sim_core ferrule_models CLI11::CLI11)
set_target_properties(ferrule-sim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Optimising CLI11 would take longer than building all the rest.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(FERRULE_BUILD_TESTS)
  set_target_properties(ferrule-sim PROPERTIES EXCLUDE_FROM_ALL ON) # Tests run the sim preset's.
endif()
