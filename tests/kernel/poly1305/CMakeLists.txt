ferrule_add_tests(poly1305)
