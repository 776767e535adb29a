ferrule_add_tests(chacha20)
