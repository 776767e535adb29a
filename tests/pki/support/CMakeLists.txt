# Keys and certificates made at test time with OpenSSL, for every test that needs a chain.
add_library(ferrule_test_certificates STATIC certificates.cpp keys.cpp requests.cpp)
ferrule_own_code(ferrule_test_certificates)
target_link_libraries(ferrule_test_certificates PUBLIC ferrule_test_support)
