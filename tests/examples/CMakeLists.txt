# The examples, by their own build files, under the sanitizers and the project's warnings.
set(CMAKE_C_FLAGS "${CMAKE_CXX_FLAGS} -std=c99")
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-O0 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
add_link_options(-Wl,--gc-sections)

foreach(example first_client)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/${example} ${example})
endforeach()
