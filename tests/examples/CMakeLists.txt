# The examples, by their own build files, under the sanitizers and the project's warnings.

# The library as the secure element's example builds it. tests/c uses it too.
ferrule_add_library(ferrule_attached HEADER board/host.hpp COUNTERS ON C_DEVICE ON)
target_compile_options(ferrule_attached PRIVATE -O0)

set(CMAKE_C_FLAGS "${CMAKE_CXX_FLAGS} -std=c99")
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-O0 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
add_link_options(-Wl,--gc-sections)

foreach(example first_client https_download mqtt_client coap_client echo_server secure_element)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/${example} ${example})
endforeach()
set_target_properties(secure_element PROPERTIES LINK_LIBRARIES "ferrule_attached;OpenSSL::Crypto")

add_custom_target(examples)
add_dependencies(examples first_client_c first_client_cpp https_download mqtt_client coap_client
  echo_server secure_element)
