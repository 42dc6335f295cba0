# Every `expect` line of the project's puzzles: one test for each folder.
file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS entries ITEMS ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/stdlib)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME name)
    add_test(NAME puzzles/${name} COMMAND river test ${folder})
  endif()
endforeach()

river_tests(modules river_compiler river_stdlib)
