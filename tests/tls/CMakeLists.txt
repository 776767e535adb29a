ferrule_add_library(ferrule_slow_board HEADER ${CMAKE_CURRENT_SOURCE_DIR}/slow_board.hpp COUNTERS ON)
ferrule_add_tests(tls LIBRARIES ferrule_slow_board ferrule_test_certificates)
target_compile_definitions(tls_tests PRIVATE
  FERRULE_SAVED_SESSIONS="${CMAKE_CURRENT_SOURCE_DIR}/saved_sessions/")
