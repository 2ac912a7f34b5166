web_files = gnome.compile_resources('web-files', 'web/web.gresource.xml',
  source_dir: 'web', c_name: 'dama_web')

render_deps = [record_dep, pango_dep, png_dep, gif_dep, math_dep]
render_dep = declare_dependency(
  link_with: static_library('render',
    'animation.c',
    'art.c',
    'card.c',
    'flight.c',
    'gif.c',
    'look.c',
    'output.c',
    'pages.c',
    'palette.c',
    'picture.c',
    'print-game.c',
    'print-sheets.c',
    'sign.c',
    'web-page.c',
    'web-parts.c',
    'wording.c',
    web_files,
    dependencies: render_deps,
  ),
  dependencies: render_deps,
)
