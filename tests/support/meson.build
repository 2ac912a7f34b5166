executable('planted-race', 'planted-race.c', dependencies: base_dep, build_by_default: false)

scratch_dep = declare_dependency(
  link_with: static_library('scratch', 'scratch.c',
    include_directories: test_include, dependencies: glib_dep),
  include_directories: test_include,
)
