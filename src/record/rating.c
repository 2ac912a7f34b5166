#include "record/rating.h"

#include <math.h>

/* The rating moves fast at first and then settles. The level to try is a little above it. */
enum { FIRST_STEP = 240, SETTLED_STEP = 32, STEP_HALVED_AFTER = 3, AMBITION = 40 };

enum { FIRST_MATCH = 300, MATCH_STEP = 160, MATCH_UNIT = 10 };

static double expected_score(double rating, double opponent) {
  return 1 / (1 + exp((opponent - rating) * M_LN10 / 400));
}

void dama_rating_add_game(DamaRating *self, double opponent, double score) {
  if (self->games == 0)
    self->value = opponent;
  const double expected = expected_score(self->value, opponent);
  const double step = (double)FIRST_STEP * STEP_HALVED_AFTER / (STEP_HALVED_AFTER + self->games);
  self->value += fmax(step, SETTLED_STEP) * (score - expected);
  self->games++;
}

uint32_t dama_rating_next_level(DamaRating self, DamaLevelRatingFunc level_rating,
                                uint32_t levels) {
  const double wanted = self.value + AMBITION;
  uint32_t best = 1;
  for (uint32_t level = 2; level <= levels; level++)
    if (fabs(level_rating(level) - wanted) < fabs(level_rating(best) - wanted))
      best = level;
  return self.games > 0 ? best : 0;
}

int32_t dama_matched_strength(const DamaRatedGame *games, uint32_t count, int32_t strongest) {
  /* Once older games are left out, the first opponent here is what they had led to. */
  double strength = count < DAMA_MATCHED_GAMES ? FIRST_MATCH : games[0].opponent;
  for (uint32_t i = 0; i < count; i++) {
    strength += MATCH_STEP * (games[i].score - expected_score(strength, games[i].opponent));
    strength = fmin(fmax(strength, 0), strongest);
  }
  return (int32_t)fmin(round(strength / MATCH_UNIT) * MATCH_UNIT, strongest);
}
