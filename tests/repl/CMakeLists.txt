find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS *.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_test(NAME repl_transcripts COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_transcripts.py
                                       --river $<TARGET_FILE:river> ${pages})
add_test(NAME repl_terminal COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/terminal_test.py
                                    $<TARGET_FILE:river>)
