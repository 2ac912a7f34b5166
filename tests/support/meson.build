executable('planted-race', 'planted-race.c', dependencies: base_dep, build_by_default: false)
