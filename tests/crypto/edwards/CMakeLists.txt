ferrule_add_tests(eddsa)
