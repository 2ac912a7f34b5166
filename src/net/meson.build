subdir('web')

net_sources = page_sources + files(
  'addresses.c',
  'door.c',
  'guest.c',
  'host.c',
  'kept.c',
  'message.c',
  'meter.c',
  'private-file.c',
  'scene.c',
  'secret.c',
  'server.c',
  'table.c',
  'visit.c',
  'visit-audit.c',
  'visit-call.c',
  'visit-link.c',
  'visit-seats.c',
  'visit-state.c',
  'visitor.c',
)

net_deps = [session_dep, render_dep, soup_dep, json_dep]
net_dep = declare_dependency(
  link_with: static_library('net', net_sources, dependencies: net_deps),
  dependencies: net_deps,
)
