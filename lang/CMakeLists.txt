river_layer(river_lang .)
target_link_libraries(river_lang PUBLIC river_text PRIVATE fmt::fmt taocpp::pegtl)
