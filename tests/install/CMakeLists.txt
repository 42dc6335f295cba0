if(NOT RIVER_INSTALL)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME install COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py)
# A user's program is compiled as the library was, which matters under a sanitizer.
set(environment RIVER_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS} LDFLAGS=${CMAKE_EXE_LINKER_FLAGS})
set_tests_properties(install PROPERTIES ENVIRONMENT "${environment}")
