ui_sources += files('job.c', 'printing.c', 'puzzle-commands.c', 'share-actions.c')
