# Only ./run builds these, with clang.
foreach target : ['pdn', 'fen']
  executable('fuzz-' + target, 'fuzz-' + target + '.c', dependencies: record_dep,
    link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach
