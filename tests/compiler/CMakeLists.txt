river_tests(compiler river_compiler)
