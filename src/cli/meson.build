cli_sources = files(
  'analyze.c',
  'bench.c',
  'book.c',
  'check.c',
  'command.c',
  'export.c',
  'import.c',
  'io.c',
  'main.c',
  'moves.c',
  'perft.c',
  'puzzles.c',
  'render.c',
  'review.c',
  'stats.c',
  'tables.c',
)
subdir('hub')

dama_cli = executable('dama-cli', cli_sources,
  dependencies: [base_dep, rules_dep, engine_dep, record_dep, review_dep, learn_dep, store_dep, gio_dep,
    render_dep, hub_text_dep],
  install: true,
)
