# firmware/size compiles the copy that it preloads. This one is for the warnings, and for ./run lint.
add_library(repeatable_openssl OBJECT repeatable_openssl.cpp)
ferrule_own_code(repeatable_openssl)
target_link_libraries(repeatable_openssl PRIVATE OpenSSL::Crypto)
