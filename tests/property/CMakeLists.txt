river_tests(property river_compiler river_runtime fmt::fmt)
set_tests_properties(property PROPERTIES TIMEOUT 900)

# Unlike other test code, the naive search spends its time running. A unity build leaves out files with
# options of their own, which would slow the lint.
if(NOT CMAKE_UNITY_BUILD)
  set_source_files_properties(naive.cpp crossings.cpp arithmetic.cpp arrangements.cpp terms.cpp teams.cpp
                              orbits.cpp twists.cpp warehouses.cpp
                              PROPERTIES COMPILE_OPTIONS -O1)
endif()
