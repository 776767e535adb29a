# The ferrule command. Every .cpp file here is part of it.
find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ferrule_tool ${sources})
ferrule_own_code(ferrule_tool)
target_include_directories(ferrule_tool PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(ferrule_tool PRIVATE FERRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferrule_tool PRIVATE ferrule::ferrule CLI11::CLI11)
target_link_options(ferrule_tool PRIVATE -Wl,--gc-sections)
# Optimising CLI11 would take longer than building the whole library.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(ferrule_tool PROPERTIES
  OUTPUT_NAME ferrule RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
