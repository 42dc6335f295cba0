add_test(NAME page COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/page.test.mjs)
set_tests_properties(page PROPERTIES ENVIRONMENT RIVER=$<TARGET_FILE:river>)
