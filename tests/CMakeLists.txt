# tests/ mirrors src/. Each folder with a CMakeLists.txt makes its own programs.
find_package(doctest REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
include(${doctest_DIR}/doctest.cmake)
enable_testing()

# Linking sanitised programs is most of an incremental build.
find_program(FERRULE_MOLD mold)
if(FERRULE_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(ferrule_test_support STATIC ${support_sources})
ferrule_own_code(ferrule_test_support)
target_include_directories(ferrule_test_support PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ferrule_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(ferrule_test_support PUBLIC doctest::doctest OpenSSL::Crypto)
# Tests compile several times faster unoptimised; the library under test stays optimised.
target_compile_options(ferrule_test_support PUBLIC -O0)

# Makes NAME_tests from the calling folder's .cpp files. It links LIBRARIES, or else the host library.
function(ferrule_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  if(NOT arg_LIBRARIES)
    set(arg_LIBRARIES ferrule)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  ferrule_own_code(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE ferrule_test_support ${arg_LIBRARIES})
  target_link_options(${name}_tests PRIVATE -Wl,--gc-sections)
  # A name that CTest cannot pass back, such as one with a semicolon, would select no case and pass.
  doctest_discover_tests(${name}_tests TEST_PREFIX "${name}: " ADD_LABELS OFF
    PROPERTIES FAIL_REGULAR_EXPRESSION "test.cases:.0.[|]")
endfunction()

# A test must never pass on yesterday's code, so building USER first brings TARGET up to date in the
# tree of PRESET. build_preset locks that tree, which other targets may want at the same time.
function(ferrule_build_for_rig user preset target)
  if(NOT TARGET ${target}_${preset})
    add_custom_target(${target}_${preset}
      COMMAND bash -c "source scripts/lib.sh && build_preset ${preset} ${target}"
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
  endif()
  add_dependencies(${user} ${target}_${preset})
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM folders ${CMAKE_CURRENT_LIST_FILE})
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
