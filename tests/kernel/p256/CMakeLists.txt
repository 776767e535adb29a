ferrule_add_tests(p256)
