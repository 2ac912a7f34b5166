session_sources += files('profiles.c')
