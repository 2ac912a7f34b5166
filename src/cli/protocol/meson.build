hub_text_source = files('hub-text.c')
cli_sources += hub_text_source + files('hub-search.c', 'input.c')
