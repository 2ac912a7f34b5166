session_sources = []
session_deps = [base_dep, gio_dep]
foreach layer : ['rules', 'engine', 'record', 'review', 'learn', 'store']
  session_deps += get_variable(layer + '_dep', [])
endforeach

foreach part : ['board', 'library', 'review', 'game', 'learn', 'tables']
  if fs.is_file(part / 'meson.build')
    subdir(part)
  endif
endforeach

if session_sources.length() > 0
  session_dep = declare_dependency(
    link_with: static_library('session', session_sources, dependencies: session_deps),
    dependencies: session_deps,
  )
endif
