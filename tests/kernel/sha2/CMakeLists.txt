ferrule_add_tests(sha2)
