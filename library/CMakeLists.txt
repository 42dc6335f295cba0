# One archive holds every layer below the program, so that a user links one file.
set(layers river_compiler river_runtime river_model river_stdlib river_lang river_text)
river_layer(river_library .)
add_library(river::river ALIAS river_library)
add_dependencies(river_library ${layers})
foreach(layer IN LISTS layers)
  target_sources(river_library PRIVATE $<TARGET_OBJECTS:${layer}>)
endforeach()

set(include ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_include_directories(river_library PRIVATE ${include})
target_compile_features(river_library INTERFACE cxx_std_17)
# Once installed, river-config.cmake finds these two.
target_link_libraries(river_library PRIVATE $<BUILD_INTERFACE:fmt::fmt> $<BUILD_INTERFACE:PkgConfig::utf8proc>
                                            Threads::Threads)
# Users see the public header, and none of the others.
set_target_properties(river_library PROPERTIES OUTPUT_NAME river EXPORT_NAME river
                      INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${include}>)

if(NOT RIVER_INSTALL)
  return()
endif()

# Gives the name that a library has at run time, such as libfmt.so.9, and its folder. By that name a user gets
# the version that river was compiled for, and needs no development package.
function(river_runtime_name path name_variable folder_variable)
  file(REAL_PATH ${path} real)
  cmake_path(GET real FILENAME name)
  cmake_path(GET real PARENT_PATH folder)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" name ${name})
  set(${name_variable} ${name} PARENT_SCOPE)
  set(${folder_variable} ${folder} PARENT_SCOPE)
endfunction()

get_target_property(fmt_path fmt::fmt LOCATION)
list(GET utf8proc_LINK_LIBRARIES 0 utf8proc_path)
river_runtime_name(${fmt_path} fmt_name fmt_folder)
river_runtime_name(${utf8proc_path} utf8proc_name utf8proc_folder)
configure_file(river-config.cmake.in river-config.cmake @ONLY)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(river-config-version.cmake COMPATIBILITY SameMinorVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/river)
install(TARGETS river_library EXPORT river-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT river-targets NAMESPACE river:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/river-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/river-config-version.cmake
        DESTINATION ${package_folder})
