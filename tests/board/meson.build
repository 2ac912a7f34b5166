test('board-model', executable('test-board-model', 'test-board-model.c', dependencies: session_dep),
  env: test_env, protocol: 'tap', suite: 'board')
