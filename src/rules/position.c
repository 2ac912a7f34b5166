#include "ascii.h"
#include "board.h"

DamaPosition dama_position_start(DamaRules rules) {
  const DamaBitboard white = UINT64_C(0xffff00);
  return (DamaPosition){{white, dama_flip_ranks(white)}, 0, DAMA_WHITE, rules};
}

bool dama_position_equal(const DamaPosition *a, const DamaPosition *b) {
  return a->pieces[DAMA_WHITE] == b->pieces[DAMA_WHITE] &&
         a->pieces[DAMA_BLACK] == b->pieces[DAMA_BLACK] && a->kings == b->kings &&
         a->turn == b->turn && a->rules == b->rules;
}

uint64_t dama_position_hash(const DamaPosition *position) {
  uint64_t hash = dama_mix(position->turn + UINT64_C(0x9e3779b97f4a7c15));
  hash = dama_mix(hash ^ position->pieces[DAMA_WHITE]);
  hash = dama_mix(hash ^ position->pieces[DAMA_BLACK]);
  return dama_mix(hash ^ position->kings);
}

DamaPosition dama_position_mirror(const DamaPosition *position) {
  return (DamaPosition){{dama_flip_files(position->pieces[DAMA_WHITE]),
                         dama_flip_files(position->pieces[DAMA_BLACK])},
                        dama_flip_files(position->kings),
                        position->turn,
                        position->rules};
}

DamaPosition dama_position_swap_sides(const DamaPosition *position) {
  return dama_board_position(dama_board_of(position), dama_opponent(position->turn),
                             position->rules);
}

const char *dama_rules_name(DamaRules rules) {
  return dama_rules_traits(rules)->name;
}

bool dama_rules_parse(const char *name, DamaRules *rules) {
  for (DamaRules candidate = 0; candidate < DAMA_RULE_SETS; candidate++) {
    const char *known = dama_rules_name(candidate);
    size_t i = 0;
    while (known[i] && dama_ascii_lower(name[i]) == known[i])
      i++;
    if (!known[i] && !name[i]) {
      *rules = candidate;
      return true;
    }
  }
  return false;
}
