ferrule_add_tests(aes)
