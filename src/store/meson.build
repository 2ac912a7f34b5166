store_sources = files(
  'backup.c',
  'export.c',
  'fold.c',
  'games.c',
  'import.c',
  'learning.c',
  'listing.c',
  'positions.c',
  'replacement.c',
  'reviews.c',
  'schema.c',
  'sql.c',
  'statistics.c',
  'store.c',
)

store_deps = [base_dep, record_dep, sqlite_dep]
store_dep = declare_dependency(
  link_with: static_library('store', store_sources, dependencies: store_deps),
  include_directories: src_include,
  dependencies: store_deps,
)
