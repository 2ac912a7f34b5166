ui_sources += files('job.c', 'printing.c', 'share-actions.c')
