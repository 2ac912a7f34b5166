render_deps = [record_dep, pango_dep, math_dep]
render_dep = declare_dependency(
  link_with: static_library('render',
    'art.c',
    'flight.c',
    'look.c',
    'picture.c',
    'sign.c',
    dependencies: render_deps,
  ),
  dependencies: render_deps,
)
