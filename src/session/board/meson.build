session_sources += files('board-model.c', 'move-entry.c', 'refusal.c')
