ferrule_add_tests(x25519)
