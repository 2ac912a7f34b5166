store_sources = files(
  'auto-backup.c',
  'backup.c',
  'collections.c',
  'cross-table.c',
  'export.c',
  'finding.c',
  'game-set.c',
  'games.c',
  'import.c',
  'learning.c',
  'listing.c',
  'names.c',
  'players.c',
  'positions.c',
  'profiles.c',
  'puzzle-sets.c',
  'reviews.c',
  'schema.c',
  'search.c',
  'sql.c',
  'statistics.c',
  'store.c',
  'system.c',
  'verify.c',
)

# What is built on the store links SQLite, and does not see it.
store_deps = [base_dep, record_dep]
store_dep = declare_dependency(
  link_with: static_library('store', store_sources, dependencies: [store_deps, sqlite_dep]),
  include_directories: src_include,
  dependencies: store_deps,
)
