ferrule_add_tests(lattice)
