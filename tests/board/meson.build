test('board-model', executable('test-board-model', 'test-board-model.c', dependencies: session_dep),
  env: test_env, protocol: 'tap', suite: 'board')
test('sounds', executable('test-sounds', 'test-sounds.c',
    objects: dama_exe.extract_objects(board_sounds_source), dependencies: [base_dep, adwaita_dep]),
  env: test_env, protocol: 'tap', suite: 'board')
