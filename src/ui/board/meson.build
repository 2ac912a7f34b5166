board_sounds_source = files('sounds.c')
ui_sources += board_sounds_source + files(
  'board-input.c',
  'board-squares.c',
  'board.c',
  'diagram.c',
  'overlays.c',
  'refusal-toast.c',
  'scene.c',
  'theme.c',
)

board_sounds = custom_target('sounds',
  output: ['move.wav', 'capture.wav', 'crown.wav', 'win.wav', 'loss.wav', 'draw.wav'],
  command: [find_program('python3'), files('make-sounds.py'), '@OUTDIR@'],
)
ui_sources += gnome.compile_resources('board-resources', 'board.gresource.xml',
  c_name: 'dama_board', dependencies: board_sounds)
