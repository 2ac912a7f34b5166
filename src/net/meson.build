subdir('web')

net_sources = page_sources + files(
  'addresses.c',
  'message.c',
  'meter.c',
  'secret.c',
)

net_deps = [session_dep, render_dep, soup_dep, json_dep]
net_dep = declare_dependency(
  link_with: static_library('net', net_sources, dependencies: net_deps),
  dependencies: net_deps,
)
