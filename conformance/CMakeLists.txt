# The program behind `./run vectors`. Every .cpp file here and below is part of it.
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ferrule_vectors ${sources})
ferrule_own_code(ferrule_vectors)
target_include_directories(ferrule_vectors PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ferrule_vectors PRIVATE ferrule::ferrule ferrule_tool_io
  nlohmann_json::nlohmann_json ZLIB::ZLIB)
# The time goes into the library, so optimising the runner would only slow its build.
target_compile_options(ferrule_vectors PRIVATE -O0)
set_target_properties(ferrule_vectors PROPERTIES
  OUTPUT_NAME ferrule-vectors RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
