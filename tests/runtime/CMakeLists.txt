river_tests(runtime river_runtime)
