# The Simplicity SDK extension.
set(extension ${stage}/slc/ferrule_extension)
ferrule_write_tree(${extension} "#include \"ferrule_config.h\"")
ferrule_add_documents(${extension})
ferrule_write_settings(${extension}/config "")
file(COPY_FILE ${ferrule_root}/ports/silabs/board.hpp ${extension}/src/board/silabs.hpp)
file(COPY_FILE ${ferrule_root}/ports/silabs/se_manager.cpp ${extension}/src/ferrule_se_manager.cpp)

foreach(component IN ITEMS crypto tls psa selftest)
  ferrule_lines(slc_${component}_sources "  - path: src/%" ${${component}_units})
endforeach()
foreach(folder IN ITEMS include src psa)
  ferrule_lines(slc_${folder}_headers "      - path: %" ${${folder}_headers})
endforeach()

file(GLOB_RECURSE templates RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.in)
foreach(template IN LISTS templates)
  string(REGEX REPLACE "\\.in$" "" name ${template})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${template} ${extension}/${name} @ONLY)
endforeach()
file(COPY ${CMAKE_CURRENT_LIST_DIR}/example/main.c ${example_source} ${example_header}
  DESTINATION ${extension}/example)
