ferrule_add_tests(sm2)
