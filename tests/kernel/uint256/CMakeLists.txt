ferrule_add_tests(uint256)
