# The page speaks the browser's language, whichever locales the host has. So it cannot use gettext.
translation_files = []
foreach language : fs.read('../../../po/LINGUAS').split()
  translation_files += files(f'../../../po/@language@.po')
endforeach
page_words = custom_target('page-words',
  input: ['../page.c', 'page.js', 'panels.js', 'play-board.js', 'sentences.js'],
  output: 'words.json',
  command: [find_program('python3'), files('../../../build-aux/translations'), 'json', '@OUTPUT@',
    '@INPUT@'],
  depend_files: translation_files,
)

page_sources = files('../page.c') + gnome.compile_resources('guest-files', 'guest.gresource.xml',
  source_dir: meson.project_source_root() / 'data/icons', c_name: 'dama_guest',
  dependencies: page_words)
