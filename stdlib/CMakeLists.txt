include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

river_layer(river_stdlib .)
file(GLOB modules CONFIGURE_DEPENDS *.river)
river_embed(river_stdlib modules.inc ${modules})
