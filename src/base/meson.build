base_deps = [glib_dep, threads_dep, math_dep]
base_dep = declare_dependency(
  link_with: static_library('base', 'alarm.c', 'fold.c', 'i18n.c', 'json.c', 'replacement.c', 'threads.c',
    include_directories: src_include, dependencies: base_deps),
  include_directories: src_include,
  dependencies: base_deps,
)
