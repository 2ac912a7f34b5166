store_sources += files('learning.c')
