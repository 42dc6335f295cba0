# The Model stands alone, so that the compiler can build one without linking the searches.
river_layer(river_model model)
target_link_libraries(river_model PUBLIC river_text PRIVATE fmt::fmt)

river_layer(river_runtime kernels batch store search paths estimate guided solve map output)
target_link_libraries(river_runtime PUBLIC river_model PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                      Boost::headers Threads::Threads)
# Highway's headers only: loading version 1.0.3 of its library calibrates a timer for 5 ms.
target_include_directories(river_runtime SYSTEM PRIVATE
                           $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
# Highway includes this file again for each instruction set, so it must be compiled alone.
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
set(page ${PROJECT_SOURCE_DIR}/page)
file(GLOB page_parts CONFIGURE_DEPENDS ${page}/style/*.css ${page}/script/*.js)
river_embed(river_runtime page_files.inc ${page}/index.html ${page_parts})

# Watching the scope of each unrolled temporary in the kernels would take clang a quarter of an hour or more.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  set_property(SOURCE kernels/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
endif()
