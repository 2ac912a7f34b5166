#include "engine/levels.h"

#include "engine/hash.h"

enum { OPENING_WHIM = 12, FIRST_LEVEL_WITH_TABLES = 3, LAPSES = 3 };

static const DamaCare lapses[LAPSES] = {
    {.depth = 1, .nodes = 2000, .sight = 2, .misses_far_captures = true, .whim = 150},
    {.depth = 2, .nodes = 2000, .sight = 3, .misses_far_captures = true, .whim = 80},
    {.depth = 2, .nodes = 4000, .sight = 4, .whim = 50},
};

/* The ratings come from the ladder in docs/performance.md. */
static const struct {
  int32_t rating;
  uint32_t lapse_percents[LAPSES];
  uint32_t nodes; /* this and `whim` are for the other moves */
  int32_t whim;
} levels[DAMA_LEVELS] = {
    {600, {100, 0, 0}, 0, 0},      {790, {62, 17, 11}, 1000, 30}, {990, {34, 14, 10}, 3000, 20},
    {1190, {16, 8, 7}, 10000, 10}, {1440, {4, 3, 4}, 25000, 5},   {1710, {1, 1, 1}, 50000, 5},
    {1920, {0, 0, 0}, 100000, 0},  {2210, {0, 0, 0}, 0, 0},
};

static size_t place_of(uint32_t level) {
  return CLAMP(level, 1, DAMA_LEVELS) - 1;
}

static uint64_t roll(uint64_t seed, DamaBoard board) {
  return dama_mix(dama_mix(seed) ^ dama_board_key(board, DAMA_RULES_CASUAL));
}

int32_t dama_level_rating(uint32_t level) {
  return levels[place_of(level)].rating;
}

DamaCare dama_level_care(uint32_t level, uint64_t seed, DamaBoard board) {
  const size_t place = place_of(level);
  DamaCare care = {.nodes = levels[place].nodes, .whim = levels[place].whim};
  uint32_t percentile = roll(seed, board) % 100;
  for (size_t i = 0; i < LAPSES; i++) {
    if (percentile < levels[place].lapse_percents[i]) {
      care = lapses[i];
      break;
    }
    percentile -= levels[place].lapse_percents[i];
  }
  care.ignores_tables = level < FIRST_LEVEL_WITH_TABLES;
  return care;
}

int32_t dama_care_bias(const DamaCare *self, uint64_t seed, DamaBoard board, DamaMove move) {
  const DamaBitboard home = dama_position_start(DAMA_RULES_CASUAL).pieces[DAMA_WHITE];
  const bool opening = dama_count(board.us & home) > 12;
  const int32_t whim = opening ? MAX(self->whim, OPENING_WHIM) : self->whim;
  const uint64_t chance = roll(seed, dama_board_play(board, move));
  /* The difference of two dice: small slips are common and large ones rare. */
  const int32_t slip =
      (int32_t)((uint32_t)chance % (whim + 1)) - (int32_t)((chance >> 32) % (whim + 1));
  /* Left to chance, two moves in three would be sideways, which no person plays. */
  const bool aimless =
      !move.captured && !(board.kings & dama_bit(move.from)) && move.to != move.from + 8;
  return aimless ? slip - self->whim / 3 : slip;
}
