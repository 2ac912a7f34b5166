cli_sources += files('database.c', 'games.c')
