river_tests(library river::river)
