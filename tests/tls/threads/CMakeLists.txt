# A program of its own, so that ./run threads builds little more than the library.
find_package(Threads REQUIRED)
ferrule_add_tests(tls_threads
  LIBRARIES ferrule_mock_board ferrule_test_certificates Threads::Threads)
