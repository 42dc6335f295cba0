find_package(Catch2 REQUIRED)

add_library(river_catch STATIC support/catch_main.cpp)
target_link_libraries(river_catch PUBLIC Catch2::Catch2)
# Test code spends its time compiling, not running.
target_compile_options(river_catch PUBLIC -O0)
target_compile_definitions(river_catch PUBLIC RIVER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A Catch2 program of the source files in the calling folder, linked with the given libraries.
function(river_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  river_target(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE river_catch ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
