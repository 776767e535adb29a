ferrule_add_tests(ghash)
