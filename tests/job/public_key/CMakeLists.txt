ferrule_add_library(ferrule_late_board HEADER ${CMAKE_CURRENT_SOURCE_DIR}/late_board.hpp COUNTERS ON)
ferrule_add_tests(public_key_jobs LIBRARIES ferrule_late_board)
target_include_directories(public_key_jobs_tests PRIVATE ${PROJECT_SOURCE_DIR})
