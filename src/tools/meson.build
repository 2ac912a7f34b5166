# For developers; nothing here is installed.
foreach part : ['training', 'match', 'review', 'puzzles', 'library']
  subdir(part)
endforeach
