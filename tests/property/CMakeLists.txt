river_tests(property river_compiler river_runtime fmt::fmt)
# Unlike other test code, the naive search spends its time running.
set_source_files_properties(naive.cpp crossings.cpp arithmetic.cpp arrangements.cpp terms.cpp
                            PROPERTIES COMPILE_OPTIONS -O1)
set_tests_properties(property PROPERTIES TIMEOUT 300)
