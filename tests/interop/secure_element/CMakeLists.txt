add_executable(secure_element_publisher element.cpp publisher.cpp ${PROJECT_SOURCE_DIR}/tool/io.cpp)
ferrule_own_code(secure_element_publisher)
target_include_directories(secure_element_publisher PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_options(secure_element_publisher PRIVATE -O0)
target_link_libraries(secure_element_publisher PRIVATE ferrule_late_board)
target_link_options(secure_element_publisher PRIVATE -Wl,--gc-sections)
