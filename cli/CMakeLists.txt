river_layer(river_cli arguments commands play repl session)
target_link_libraries(river_cli PUBLIC river_compiler river_runtime river_lang
                      PRIVATE river_stdlib fmt::fmt CLI11::CLI11 ${libedit_LINK_LIBRARIES})
set_source_files_properties(arguments/help.cpp PROPERTIES COMPILE_DEFINITIONS RIVER_VERSION="${PROJECT_VERSION}")
set_source_files_properties(repl/terminal_input.cpp PROPERTIES INCLUDE_DIRECTORIES "${libedit_INCLUDE_DIRS}")
set_source_files_properties(session/disk_cache.cpp PROPERTIES INCLUDE_DIRECTORIES "${xxhash_INCLUDE_DIRS}")

add_executable(river main.cpp)
river_target(river)
target_link_libraries(river PRIVATE river_cli)
set_target_properties(river PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
