river_layer(river_compiler .)
target_link_libraries(river_compiler PUBLIC river_lang river_model PRIVATE river_stdlib fmt::fmt)
