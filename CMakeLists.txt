cmake_minimum_required(VERSION 3.20)
project(river VERSION 0.1.0 DESCRIPTION "Describe a puzzle, get its provably best solution" LANGUAGES CXX)

option(RIVER_WERROR "Treat compiler warnings as errors" OFF)
option(RIVER_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The hot loops are explicit vector code, so -O3 would only make the build slower.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(cmake/dependencies.cmake)
include(cmake/layer.cmake)

add_subdirectory(text)
add_subdirectory(lang)
add_subdirectory(runtime)
add_subdirectory(stdlib)
add_subdirectory(compiler)
add_subdirectory(cli)

if(RIVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
