river_tests(lang river_lang taocpp::pegtl fmt::fmt)
