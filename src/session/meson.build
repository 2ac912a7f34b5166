session_sources = files('environment.c', 'session.c', 'thinker.c')
subdir('board')
subdir('library')
subdir('people')
subdir('review')
subdir('game')
subdir('learn')
session_sources += files('endgames.c')

session_deps = [base_dep, rules_dep, engine_dep, record_dep, review_dep, learn_dep, store_dep, gio_dep]
session_dep = declare_dependency(
  link_with: static_library('session', session_sources, dependencies: session_deps),
  dependencies: session_deps,
)
