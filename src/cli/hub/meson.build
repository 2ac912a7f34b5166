# Both ends of the protocol use its words: this engine, and the match tool as a client.
hub_text_dep = declare_dependency(
  link_with: static_library('hub-text', 'text.c', dependencies: [glib_dep, rules_dep]))
cli_sources += files('hub.c', 'search.c')
