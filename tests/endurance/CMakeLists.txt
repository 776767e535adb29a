ferrule_add_tests(endurance LIBRARIES ferrule_slow_board ferrule_test_certificates)
target_sources(endurance_tests PRIVATE
  ${PROJECT_SOURCE_DIR}/tests/tls/pair.cpp
  ${PROJECT_SOURCE_DIR}/tests/tls/scripted_peer.cpp
  ${PROJECT_SOURCE_DIR}/tests/tls/session.cpp)
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  # It touches every byte of a gibibyte.
  set_source_files_properties(volume_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
