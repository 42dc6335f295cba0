river_tests(cli river_cli)
