ferrule_add_library(ferrule_faulty HEADER ${CMAKE_CURRENT_SOURCE_DIR}/faulty_board.hpp COUNTERS OFF)
ferrule_add_tests(selftest LIBRARIES ferrule_faulty)
