ui_sources = []
foreach part : ['compat', 'common', 'board', 'editor', 'play', 'review', 'games', 'statistics', 'learn', 'app']
  if fs.is_file(part / 'meson.build')
    subdir(part)
  endif
endforeach
