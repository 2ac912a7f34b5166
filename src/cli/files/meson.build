cli_sources += files('games.c')
