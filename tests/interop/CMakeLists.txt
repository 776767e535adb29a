# Preloaded into partners that have no option for the address to listen on. It runs inside their
# processes, so it is built without the sanitizers.
add_library(loopback_only MODULE loopback_only.cpp)
ferrule_own_code(loopback_only)
target_compile_options(loopback_only PRIVATE -fno-sanitize=all)
target_link_options(loopback_only PRIVATE -fno-sanitize=all)
