# river_embed(TARGET NAME FILE...) puts files into a program. It writes NAME, which the target's sources
# can include between braces: one {"file name", std::string_view} pair for each file, in the order given.
function(river_embed target name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  # Configuring writes it, rather than building, so that the linter finds it in a tree never built.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(pairs "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME file_name)
    file(SIZE ${path} size)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND pairs "{\"${file_name}\", std::string_view(\"${bytes}\", ${size})},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "@pairs@" @ONLY)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
