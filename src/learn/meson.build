learn_sources = files('help.c', 'lessons.c', 'own-puzzles.c', 'personal.c', 'playouts.c',
  'practice.c', 'puzzle-check.c', 'puzzles.c', 'solving.c', 'themes.c', 'worksheet.c')
learn_sources += gnome.compile_resources('puzzle-data', 'puzzles.gresource.xml',
  c_name: 'dama_puzzle_data')

learn_deps = [gio_dep, review_dep]
learn_dep = declare_dependency(
  link_with: static_library('learn', learn_sources, dependencies: learn_deps),
  dependencies: learn_deps,
)
