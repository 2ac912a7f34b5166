foreach name : ['tree', 'details', 'annotation', 'reading', 'typed', 'writing', 'limits',
                'correction']
  test('record-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: record_dep),
    env: test_env, protocol: 'tap', suite: 'record')
endforeach

test('pdn-suite', executable('test-pdn-suite', 'test-pdn-suite.c', dependencies: record_dep),
  env: test_env, protocol: 'tap', suite: 'shared')

test('check-command', find_program('/usr/bin/python3'), args: [files('test_check.py'), dama_cli],
  env: test_env, suite: 'record')

benchmark('pdn', executable('bench-pdn', 'bench-pdn.c', dependencies: record_dep))
