ui_sources += files(
  'graph.c',
  'retry-card.c',
  'review-panel.c',
  'verdict-card.c',
)
ui_sources += gnome.compile_resources('review-resources', 'review.gresource.xml', c_name: 'dama_review')
