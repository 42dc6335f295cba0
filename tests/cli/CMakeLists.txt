river_tests(cli river_cli)

# It sets limits on the address space, of which a sanitizer needs terabytes.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  add_test(NAME running_out COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/running_out_test.py
                                    $<TARGET_FILE:river>)
endif()

# CTest reads this before it runs any test of any suite, so that none touches the user's own tables.
set(cache_home ${CMAKE_CURRENT_BINARY_DIR}/cache_home.cmake)
file(CONFIGURE OUTPUT ${cache_home} CONTENT "set(ENV{XDG_CACHE_HOME} [[@PROJECT_BINARY_DIR@/test-cache]])\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${cache_home})
