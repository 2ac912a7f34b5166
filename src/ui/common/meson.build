ui_sources += files('board-layout.c', 'figures.c', 'narrow-bin.c', 'toast.c', 'widgets.c')
ui_sources += app_icon_resources
