# A vendor's SDK has a PSA Crypto of its own, which its radio stacks call. Ferrule's must then stay
# out of the link, and off the include path.

# Copies the other public headers to `folder`.
function(ferrule_headers_without_psa folder)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  file(GLOB_RECURSE headers RELATIVE ${root}/include CONFIGURE_DEPENDS ${root}/include/ferrule/*)
  foreach(header IN LISTS headers)
    configure_file(${root}/include/${header} ${folder}/${header} COPYONLY)
  endforeach()
endfunction()
