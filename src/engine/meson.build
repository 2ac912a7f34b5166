embed = executable('embed', 'embed.c', 'tables/slice.c', 'tables/solve.c', c_args: isa_args['portable'],
  include_directories: src_include, native: meson.is_cross_build())
builtin_sources = [
  custom_target(output: 'builtin-tables.c', command: [embed, 'tables', '@OUTPUT@']),
  custom_target(input: 'book.bin',
    output: 'builtin-book.c', command: [embed, 'book', '@OUTPUT@', '@INPUT@']),
  custom_target(input: 'network.bin',
    output: 'builtin-network.c', command: [embed, 'weights', '@OUTPUT@', '@INPUT@']),
]

engine_deps = [base_dep, rules_dep, gio_dep]
search_libs = []
foreach isa, args : isa_args
  search_libs += static_library('search-' + isa, 'hunt.c', 'search.c', 'tables/solve.c',
    c_args: args, dependencies: engine_deps)
endforeach

engine_dep = declare_dependency(
  link_with: static_library('engine',
    'book.c', 'engine.c', 'exact.c', 'glance.c', 'hash.c', 'levels.c', 'root.c', 'timing.c',
    'tables/file.c', 'tables/probe.c', 'tables/released.c', 'tables/slice.c',
    'tables/tables.c', builtin_sources,
    link_whole: search_libs, dependencies: engine_deps),
  dependencies: engine_deps,
)
