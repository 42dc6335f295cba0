river_layer(river_text .)
target_link_libraries(river_text PRIVATE PkgConfig::utf8proc)
