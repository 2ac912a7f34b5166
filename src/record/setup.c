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
      .help = setup->practice && setup->mode == DAMA_MODE_COMPUTER ? DAMA_HELP_PRACTICE : 0,
      .draw_limit = setup->draw_limit,
      .score = setup->score,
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
    details.profiles[side] = computer ? 0 : setup->profiles[side];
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

static DamaScore score_after(const DamaRecord *earlier, bool exchanged) {
  const DamaScore score = dama_record_score(earlier);
  return (DamaScore){{score.wins[exchanged], score.wins[!exchanged]}, score.draws};
}

static bool is_evening_game(const DamaRecord *record) {
  return dama_record_details(record).mode == DAMA_MODE_TWO_PLAYERS && dama_record_is_recent(record);
}

/* A friend's table may stand for days. */
static bool keeps_score(const DamaRecord *record) {
  return is_evening_game(record) || dama_record_details(record).mode == DAMA_MODE_FRIEND;
}

static bool has_name(const DamaRecord *record, DamaSide side, const char *typed) {
  const char *name = dama_record_tag(record, name_tags[side]);
  g_autofree char *stripped = g_strstrip(g_strdup(typed ? typed : ""));
  return g_str_equal(name ? name : "", stripped);
}

bool dama_setup_continue_score(DamaSetup *self, const DamaRecord *earlier) {
  const char *white = self->names[DAMA_WHITE], *black = self->names[DAMA_BLACK];
  const bool kept = has_name(earlier, DAMA_WHITE, white) && has_name(earlier, DAMA_BLACK, black);
  const bool exchanged =
      has_name(earlier, DAMA_WHITE, black) && has_name(earlier, DAMA_BLACK, white);
  /* Where both fit, the names do not tell the two apart. */
  if (self->mode != DAMA_MODE_TWO_PLAYERS || kept == exchanged || !is_evening_game(earlier))
    return false;
  self->score = score_after(earlier, exchanged);
  return true;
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
      .practice = details.help & DAMA_HELP_PRACTICE,
      .touch_move = details.touch_move,
      .draw_limit = details.draw_limit,
      .score = keeps_score(record) ? score_after(record, !composed) : (DamaScore){.draws = 0},
      .base_ms = details.base_ms,
      .increment_ms = details.increment_ms,
      .start = composed ? start : NULL,
  };
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const DamaSide before = composed ? side : dama_opponent(side);
    setup.levels[side] = details.levels[before];
    setup.profiles[side] = details.profiles[before];
    setup.elos[side] = details.elos[before];
    setup.names[side] = dama_record_tag(record, name_tags[before]);
  }
  return setup;
}
