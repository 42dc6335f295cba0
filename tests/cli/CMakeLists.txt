river_tests(cli river_cli)

# CTest reads this before it runs any test of any suite, so that none touches the user's own tables.
set(cache_home ${CMAKE_CURRENT_BINARY_DIR}/cache_home.cmake)
file(CONFIGURE OUTPUT ${cache_home} CONTENT "set(ENV{XDG_CACHE_HOME} [[@PROJECT_BINARY_DIR@/test-cache]])\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${cache_home})
