ferrule_add_tests(base)
