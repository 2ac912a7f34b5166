sample_dep = declare_dependency(
  link_with: static_library('sample', 'sample.c', dependencies: store_dep),
  dependencies: store_dep,
)
executable('library-bench', 'bench.c', dependencies: [sample_dep, session_dep, engine_dep])
