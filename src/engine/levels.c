#include "engine/levels.h"

#include "engine/hash.h"

enum { OPENING_WHIM = 12 };

/* The ratings come from the ladder in docs/performance.md. */
static const DamaLevel levels[DAMA_LEVELS] = {
    {600, 1, 2000, 2, true, false, false, 150}, {800, 2, 2000, 3, true, false, false, 80},
    {1000, 2, 4000, 4, false, false, true, 50}, {1200, 3, 8000, 6, false, false, true, 30},
    {1400, 0, 500, 0, false, true, true, 30},   {1600, 0, 2000, 0, false, true, true, 15},
    {1800, 0, 20000, 0, false, true, true, 5},  {2000, 0, 0, 0, false, true, true, 0},
};

const DamaLevel *dama_level(uint32_t level) {
  return &levels[CLAMP(level, 1, DAMA_LEVELS) - 1];
}

int32_t dama_level_rating(uint32_t level) {
  return dama_level(level)->rating;
}

int32_t dama_level_bias(const DamaLevel *self, uint64_t seed, DamaBoard board, DamaMove move) {
  const DamaBitboard home = dama_position_start(DAMA_RULES_CASUAL).pieces[DAMA_WHITE];
  const bool opening = dama_count(board.us & home) > 12;
  const int32_t whim = opening ? MAX(self->whim, OPENING_WHIM) : self->whim;
  const uint64_t chance =
      dama_mix(dama_mix(seed) ^ dama_board_key(dama_board_play(board, move), DAMA_RULES_CASUAL));
  /* The difference of two dice: small slips are common and large ones rare. */
  const int32_t slip = (int32_t)((uint32_t)chance % (whim + 1) - (chance >> 32) % (whim + 1));
  /* Left to chance, two moves in three would be sideways, which no person plays. */
  const bool aimless =
      !move.captured && !(board.kings & dama_bit(move.from)) && move.to != move.from + 8;
  return aimless ? slip - self->whim / 3 : slip;
}
