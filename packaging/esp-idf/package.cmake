# The ESP-IDF component, with all that it and its example take from the rest of the repository.
set(component ${stage}/esp-idf/ferrule)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/ferrule/ ${ferrule_root}/include ${ferrule_root}/src
  DESTINATION ${component} REGEX "/(src|include)/psa$" EXCLUDE)
file(COPY ${ferrule_root}/ports/esp_idf DESTINATION ${component}/ports)
foreach(name IN ITEMS kernels sources without_psa)
  file(COPY ${ferrule_root}/cmake/${name}.cmake DESTINATION ${component}/cmake)
endforeach()
ferrule_add_documents(${component})
file(APPEND ${component}/idf_component.yml "version: \"${version}\"\n")

file(COPY ${CMAKE_CURRENT_LIST_DIR}/example/ DESTINATION ${component}/examples/https
  REGEX "/(build|sdkconfig|root\\.pem)$" EXCLUDE)
foreach(name IN ITEMS apps.hpp bench common selftest)
  file(COPY ${ferrule_root}/firmware/apps/${name} DESTINATION ${component}/firmware/apps
    PATTERN CMakeLists.txt EXCLUDE)
endforeach()
file(COPY ${ferrule_root}/firmware/platform/platform.hpp DESTINATION ${component}/firmware/platform)

function(ferrule_move_path file old new)
  file(READ ${component}/${file} text)
  string(FIND "${text}" "LIST_DIR}/${old}" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "${file} no longer names ${old}")
  endif()
  string(REPLACE "LIST_DIR}/${old}" "LIST_DIR}/${new}" text "${text}")
  file(WRITE ${component}/${file} "${text}")
endfunction()
ferrule_move_path(CMakeLists.txt ../../.. .)
ferrule_move_path(examples/https/CMakeLists.txt ../ferrule ../../../ferrule)
ferrule_move_path(examples/https/main/CMakeLists.txt ../../../.. ../../..)
