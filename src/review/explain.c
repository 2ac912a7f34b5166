#include "review/explain.h"

#include "review/trade.h"

/* What a line wins later than this is too remote to be the move's fault, and the least certain. */
enum { NEAR_PLIES = 6, THROUGH_PLIES = 12, ENDING_PIECES = 8 };

uint32_t dama_line_calm_length(const DamaLine *line, uint32_t plies) {
  uint32_t length = MIN(plies, line->length);
  while (length < line->length && (line->moves[length].captured ||
                                   (line->moves[length - 1].captured && length + 1 < line->length &&
                                    line->moves[length + 1].captured)))
    length++;
  return length;
}

static uint32_t up_to_last_capture(const DamaLine *line, uint32_t length) {
  while (length > 1 && !line->moves[length - 1].captured)
    length--;
  return length;
}

static int32_t gain_within(const DamaPosition *before, const DamaLine *line, uint32_t length) {
  const DamaTrade trade = dama_trade_of(before, line->moves, length);
  return dama_trade_gain(&trade);
}

static int32_t men_within(const DamaPosition *before, const DamaLine *line, uint32_t length) {
  const DamaTrade trade = dama_trade_of(before, line->moves, length);
  return (int32_t)trade.takes - (int32_t)trade.gives;
}

/* The length of the line up to the opponent's first crowning, or 0. */
static uint32_t breakthrough(const DamaLine *line) {
  for (uint32_t i = 1; i < MIN(line->length, THROUGH_PLIES); i += 2)
    if (line->moves[i].crowns &&
        !(i + 1 < line->length && line->moves[i + 1].captured & dama_bit(line->moves[i].to)))
      return i + 1;
  return 0;
}

static bool spoils_ending(const DamaVerdict *self, const DamaPosition *before) {
  if (dama_count(dama_position_occupied(before)) > ENDING_PIECES)
    return false;
  if (self->best.proof == DAMA_PROOF_WIN)
    return self->played.proof == DAMA_PROOF_DRAW || self->played.score == 0;
  return self->best.proof == DAMA_PROOF_DRAW && self->played.proof == DAMA_PROOF_LOSS;
}

static bool explain_combination(DamaVerdict *self, const DamaPosition *before,
                                uint32_t *best_length, uint32_t *played_length) {
  const DamaLine *played = &self->played;
  const DamaPosition after = dama_play(before, played->moves[0]);
  const uint32_t missed = dama_combination_length(before, self->best.moves, self->best.length);
  const uint32_t allowed = dama_combination_length(&after, played->moves + 1, played->length - 1);
  const int32_t missed_gain = gain_within(before, &self->best, missed);
  const int32_t allowed_gain = allowed ? -gain_within(before, played, allowed + 1) : 0;
  if (allowed_gain > 0 && allowed_gain >= missed_gain) {
    self->kind = DAMA_MISTAKE_ALLOWS_COMBINATION;
    self->trade = dama_trade_of(&after, played->moves + 1, allowed);
    *played_length = allowed + 1;
  } else if (missed) {
    self->kind = DAMA_MISTAKE_MISSES_COMBINATION;
    self->trade = dama_trade_of(before, self->best.moves, missed);
  } else {
    return false;
  }
  if (missed)
    *best_length = missed;
  return true;
}

static void explain_material(DamaVerdict *self, const DamaPosition *before, uint32_t best_length,
                             uint32_t *played_length) {
  const int32_t best_men = men_within(before, &self->best, best_length);
  const int32_t played_men = men_within(before, &self->played, *played_length);
  const DamaTrade best = dama_trade_of(before, self->best.moves, best_length);
  const DamaTrade played = dama_trade_of(before, self->played.moves, *played_length);
  const bool loses_king = played.gives_king && !played.takes_king && !best.gives_king;
  const uint32_t through = breakthrough(&self->played);
  if (loses_king || played_men < MIN(best_men, 0)) {
    self->kind = DAMA_MISTAKE_LOSES_MAN;
    self->trade = (DamaTrade){.takes = MAX(-played_men, 0), .takes_king = loses_king};
    *played_length = up_to_last_capture(&self->played, *played_length);
  } else if (through && !breakthrough(&self->best)) {
    self->kind = DAMA_MISTAKE_LETS_THROUGH;
    *played_length = through;
  } else if (self->best.proof == DAMA_PROOF_WIN ||
             dama_trade_gain(&best) > MAX(dama_trade_gain(&played), 0)) {
    self->kind = DAMA_MISTAKE_MISSES_WIN;
  } else {
    self->kind = DAMA_MISTAKE_POSITIONAL;
  }
}

void dama_verdict_explain(DamaVerdict *self, const DamaPosition *before) {
  uint32_t best_length = dama_line_calm_length(&self->best, NEAR_PLIES);
  uint32_t played_length = dama_line_calm_length(&self->played, NEAR_PLIES);
  if (spoils_ending(self, before))
    self->kind = DAMA_MISTAKE_SPOILS_ENDING;
  else if (!explain_combination(self, before, &best_length, &played_length))
    explain_material(self, before, best_length, &played_length);
  if (self->best.proof != DAMA_PROOF_WIN || self->kind == DAMA_MISTAKE_MISSES_COMBINATION)
    self->best.length = best_length;
  self->played.length = played_length;
}
