river_layer(river_lang .)
target_link_libraries(river_lang PRIVATE fmt::fmt taocpp::pegtl PkgConfig::utf8proc)
