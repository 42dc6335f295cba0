# What is installed beside the program, and the Debian package.

# The templates take their lists from the program's own tables, so that none can drift.
file(GLOB sources CONFIGURE_DEPENDS generate/*.cpp)
add_executable(river_generate ${sources})
river_target(river_generate)
target_link_libraries(river_generate PRIVATE river_stdlib fmt::fmt)
target_compile_definitions(river_generate PRIVATE RIVER_VERSION="${PROJECT_VERSION}")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATADIR})
set(generated "")

# Fills in the template NAME.in, and installs it as FOLDER/FILE_NAME.
function(river_install_template name folder file_name)
  string(REPLACE "/" "-" output ${name})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${output} COMMAND river_generate ${CMAKE_CURRENT_SOURCE_DIR}/${name}.in ${output}
                     DEPENDS river_generate ${name}.in VERBATIM)
  install(FILES ${output} DESTINATION ${folder} RENAME ${file_name})
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

# Under /usr, Debian's zsh reads a folder of its own. The prefix is final only when installing.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
]])

river_install_template(man/river.1 ${CMAKE_INSTALL_MANDIR}/man1 river.1)
river_install_template(completions/river.bash ${share}/bash-completion/completions river)
river_install_template(completions/river.zsh "${share}/zsh/\${zsh_folder}" _river)
river_install_template(completions/river.fish ${share}/fish/vendor_completions.d river.fish)
river_install_template(vim/syntax/river.vim ${share}/vim/vimfiles/syntax river.vim)
river_install_template(vscode/package.json ${share}/river/vscode package.json)
river_install_template(vscode/river.tmLanguage.json ${share}/river/vscode river.tmLanguage.json)
add_custom_target(river_packaging ALL DEPENDS ${generated})

install(TARGETS river)
# The program finds libraries that are not the system's where it was linked with them.
set_target_properties(river PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(DIRECTORY vim/ftdetect vim/ftplugin DESTINATION ${share}/vim/vimfiles)
install(FILES vscode/language-configuration.json DESTINATION ${share}/river/vscode)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_VENDOR "The river project")
  set(CPACK_PACKAGE_CONTACT "The river project")
  set(CPACK_PACKAGE_DESCRIPTION
      "river solves river crossings, and any other puzzle of variables and moves,
from a short description. It prints a best solution or proves that there is
none, draws maps, and judges other people's solutions. A C++ library does
the solving for other programs.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
  include(CPack)
endif()
