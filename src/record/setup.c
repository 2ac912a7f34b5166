#include "record/setup.h"

#include <stdlib.h>

static const char *const name_tags[2] = {"White", "Black"};

/* Men are left out of the back row, from the edges inward, which keeps the front line whole. */
static DamaPosition handicap_position(DamaRules rules, int32_t handicap) {
  static const int32_t files[DAMA_MAX_HANDICAP] = {0, 7, 1, 6, 2, 5, 3, 4};
  const DamaSide side = handicap > 0 ? DAMA_WHITE : DAMA_BLACK;
  DamaPosition position = dama_position_start(rules);
  for (int32_t i = 0; i < MIN(abs(handicap), DAMA_MAX_HANDICAP); i++)
    position.pieces[side] &= ~dama_bit(dama_square(files[i], side == DAMA_WHITE ? 1 : 6));
  return position;
}

DamaRecord *dama_setup_begin(const DamaSetup *setup) {
  const DamaPosition start =
      setup->start ? *setup->start : handicap_position(setup->rules, setup->handicap);
  DamaRecord *record = dama_record_new(&start);
  DamaDetails details = {
      .mode = setup->mode,
      .own_side = setup->own_side,
      .handicap = setup->start ? 0 : setup->handicap,
      .touch_move = setup->touch_move && setup->mode != DAMA_MODE_WATCH,
      .touched = DAMA_NO_SQUARE,
      .base_ms = setup->base_ms,
      .increment_ms = setup->base_ms > 0 ? setup->increment_ms : 0,
      .clocks_ms = {setup->base_ms, setup->base_ms},
  };
  dama_record_stamp(record);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const bool computer = setup->mode == DAMA_MODE_WATCH ||
                          (setup->mode == DAMA_MODE_COMPUTER && side != setup->own_side);
    g_autofree char *name = g_strstrip(g_strdup(setup->names[side] ? setup->names[side] : ""));
    if (computer) {
      details.levels[side] = setup->levels[side];
      details.elos[side] = setup->elos[side];
    } else if (*name) {
      dama_record_set_tag(record, name_tags[side], name);
    }
  }
  dama_record_set_details(record, &details);
  return record;
}

bool dama_setup_is_composed(const DamaRecord *record) {
  const DamaPosition *start = &dama_record_root(record)->position;
  const DamaPosition usual = handicap_position(start->rules, dama_record_details(record).handicap);
  return !dama_position_equal(start, &usual);
}

DamaSetup dama_setup_rematch(const DamaRecord *record) {
  const DamaDetails details = dama_record_details(record);
  const DamaPosition *start = &dama_record_root(record)->position;
  const bool composed = dama_setup_is_composed(record);
  DamaSetup setup = {
      .mode = details.mode,
      .own_side = composed ? details.own_side : dama_opponent(details.own_side),
      .handicap = -details.handicap,
      .rules = start->rules,
      .touch_move = details.touch_move,
      .base_ms = details.base_ms,
      .increment_ms = details.increment_ms,
      .start = composed ? start : NULL,
  };
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const DamaSide before = composed ? side : dama_opponent(side);
    setup.levels[side] = details.levels[before];
    setup.elos[side] = details.elos[before];
    setup.names[side] = dama_record_tag(record, name_tags[before]);
  }
  return setup;
}
