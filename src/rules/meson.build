# Hot files are compiled once for each of these; see isa.h.
isa_args = {'portable': ['-DDAMA_ISA=portable'], 'fast': ['-DDAMA_ISA=fast']}
if host_machine.cpu_family() == 'x86_64'
  isa_args += {'fast': isa_args['fast'] + ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']}
endif

perft_libs = []
foreach isa, args : isa_args
  perft_libs += static_library('perft-' + isa, 'perft.c', c_args: args, pic: true)
endforeach

# Our own programs link the static copy, so they run from any prefix.
rules_static = static_library('rules',
  'fen.c', 'move.c', 'notation.c', 'outcome.c', 'position.c', 'route.c',
  c_args: cc.get_supported_arguments('-fno-semantic-interposition'),
  link_whole: perft_libs, pic: true)
rules_dep = declare_dependency(link_with: rules_static, include_directories: src_include)

rules_shared = shared_library('dama-rules', link_whole: rules_static,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map', version: meson.project_version(), install: true)
install_headers('fen.h', 'move.h', 'notation.h', 'outcome.h', 'position.h', 'route.h', 'rules.h',
  subdir: 'dama')
import('pkgconfig').generate(rules_shared,
  name: 'dama-rules', description: 'The rules of Turkish draughts')
