ui_sources += files(
  'board-layout.c',
  'desk-box.c',
  'figures.c',
  'narrow-bin.c',
  'rule-sets.c',
  'toast.c',
  'widgets.c',
)
