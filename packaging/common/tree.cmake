# Lays out the library in `folder` as the IDEs' packages have it:
#   include/   The public headers         psa/   Those of PSA Crypto, which are optional
#   src/       The files of units.cmake, and the private headers
# `prelude` is put before every file's text, and before the settings of ferrule/base/config.h.
# Sets NAME_units and NAME_headers, relative to their folders, for the lists below.
function(ferrule_write_tree folder prelude)
  file(COPY ${ferrule_root}/include/ferrule DESTINATION ${folder}/include)
  file(COPY ${ferrule_root}/include/psa DESTINATION ${folder}/psa)
  file(GLOB_RECURSE private RELATIVE ${ferrule_root}/src ${ferrule_root}/src/*)
  list(FILTER private EXCLUDE REGEX "\\.(cpp|S|inc)$|/x86")
  foreach(header IN LISTS private)
    configure_file(${ferrule_root}/src/${header} ${folder}/src/${header} COPYONLY)
  endforeach()
  file(READ ${ferrule_root}/include/ferrule/base/config.h config)
  file(WRITE ${folder}/include/ferrule/base/config.h "${prelude}\n${config}")
  ferrule_write_units(${folder}/src "${prelude}")

  set(tls "pki|tls|c")
  set(psa "psa")
  set(selftest "selftest")
  foreach(component IN ITEMS tls psa selftest)
    set(units ${ferrule_units})
    list(FILTER units INCLUDE REGEX "^ferrule_(${${component}})[._]")
    list(REMOVE_ITEM ferrule_units ${units})
    set(${component}_units ${units} PARENT_SCOPE)
  endforeach()
  set(crypto_units ${ferrule_units} PARENT_SCOPE)

  file(GLOB_RECURSE include RELATIVE ${folder}/include ${folder}/include/*)
  file(GLOB_RECURSE psa RELATIVE ${folder}/psa ${folder}/psa/*)
  set(include_headers ${include} PARENT_SCOPE)
  set(psa_headers ${psa} PARENT_SCOPE)
  set(src_headers ferrule_build.h ${private} PARENT_SCOPE)
endfunction()

# Appends a line to `result` for each further argument, which takes the place of % in `pattern`.
function(ferrule_lines result pattern)
  set(text "${${result}}")
  foreach(item IN LISTS ARGN)
    string(REPLACE "%" "${item}" line "${pattern}")
    string(APPEND text "${line}\n")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(ferrule_add_documents folder)
  file(COPY ${ferrule_root}/LICENSE ${ferrule_root}/README.md ${ferrule_root}/SECURITY.md
    ${ferrule_root}/docs DESTINATION ${folder})
endfunction()

set(example_source ${CMAKE_CURRENT_LIST_DIR}/example/ferrule_example.c)
set(example_header ${CMAKE_CURRENT_LIST_DIR}/example/ferrule_example.h)
