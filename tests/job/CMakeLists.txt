ferrule_add_library(ferrule_mock_board HEADER ${CMAKE_CURRENT_SOURCE_DIR}/mock_board.hpp COUNTERS ON)
ferrule_add_tests(job LIBRARIES ferrule_mock_board)
