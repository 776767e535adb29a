# The ferrule command. Every .cpp file here is part of it.
find_package(CLI11 REQUIRED)

# The vector runner uses this too.
add_library(ferrule_tool_io STATIC io.cpp)
ferrule_own_code(ferrule_tool_io)
target_include_directories(ferrule_tool_io PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/io.cpp)
add_executable(ferrule_tool ${sources})
ferrule_own_code(ferrule_tool)
target_compile_definitions(ferrule_tool PRIVATE FERRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferrule_tool PRIVATE ferrule::ferrule ferrule_apps ferrule_tool_io CLI11::CLI11)
target_link_options(ferrule_tool PRIVATE -Wl,--gc-sections)
# Optimising CLI11 would take longer than building the whole library.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(ferrule_tool PROPERTIES
  OUTPUT_NAME ferrule RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
