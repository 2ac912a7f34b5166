# For developers; nothing here is installed.
subdir('training')
subdir('match')
foreach part : ['review', 'puzzles', 'library']
  if fs.is_file(part / 'meson.build')
    subdir(part)
  endif
endforeach
