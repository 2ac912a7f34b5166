# Only ./run builds these, with clang.
foreach target, dependency : {'pdn': record_dep, 'fen': record_dep, 'table': net_dep}
  executable('fuzz-' + target, 'fuzz-' + target + '.c', dependencies: dependency,
    link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach
