cmake_minimum_required(VERSION 3.21)
project(river VERSION 0.1.0 DESCRIPTION "Describe a puzzle, get its provably best solution" LANGUAGES CXX)

# Inside another project, river is only its library unless more is asked for.
option(RIVER_PROGRAM "Build the river program" ${PROJECT_IS_TOP_LEVEL})
option(RIVER_TESTS "Build the tests, which need the program" ${PROJECT_IS_TOP_LEVEL})
option(RIVER_INSTALL "Let cmake --install install river" ${PROJECT_IS_TOP_LEVEL})
option(RIVER_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # The hot loops are explicit vector code, so -O3 would only make the build slower.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
elseif(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  # The other project may link river into a shared library.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

include(cmake/dependencies.cmake)
include(cmake/layer.cmake)
if(RIVER_INSTALL)
  include(GNUInstallDirs)
endif()

add_subdirectory(text)
add_subdirectory(lang)
add_subdirectory(runtime)
add_subdirectory(stdlib)
add_subdirectory(compiler)
add_subdirectory(library)

if(RIVER_PROGRAM)
  add_subdirectory(cli)
  if(RIVER_INSTALL)
    add_subdirectory(packaging)
  endif()
  if(RIVER_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
