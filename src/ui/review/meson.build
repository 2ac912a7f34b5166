ui_sources += files(
  'graph.c',
  'guide-card.c',
  'guide-text.c',
  'highlights.c',
  'review-panel.c',
)
ui_sources += gnome.compile_resources('review-resources', 'review.gresource.xml', c_name: 'dama_review')
