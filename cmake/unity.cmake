# With FERRULE_UNITY, a target's sources compile a folder at a time. Most of a small file's time goes
# into the headers, so that is several times quicker from cold, and slower after one edit.
function(ferrule_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# For a target whose files each have their own `rows`, or their own `control` register.
function(ferrule_compile_apart target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()
