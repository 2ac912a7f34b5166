#include "record/rating.h"

#include <math.h>

enum {
  FIRST_RATING = 400,
  LOWEST_RATING = 100,
  FIRST_DEVIATION = 300,
  SETTLED_DEVIATION = 125,
  LEAST_DEVIATION = 75, /* people improve, so a game always moves it by up to 32 points */
  AMBITION = 40,        /* the level to try is a little above the rating */
};

enum { FIRST_MATCH = 300, MATCH_STEP = 160, MATCH_UNIT = 10 };

static double expected_score(double rating, double opponent) {
  return 1 / (1 + exp((opponent - rating) * M_LN10 / 400));
}

DamaRating dama_rating_start(void) {
  return (DamaRating){FIRST_RATING, FIRST_DEVIATION};
}

/* The computer's ratings are taken as exact. A result that was all but certain teaches nothing, and
 * so changes neither the value nor the deviation. */
void dama_rating_add_game(DamaRating *self, double opponent, double score) {
  const double slope = M_LN10 / 400;
  const double expected = expected_score(self->value, opponent);
  const double precision =
      1 / (self->deviation * self->deviation) + slope * slope * expected * (1 - expected);
  self->value = fmax(self->value + slope / precision * (score - expected), LOWEST_RATING);
  self->deviation = fmax(sqrt(1 / precision), LEAST_DEVIATION);
  self->games++;
}

bool dama_rating_is_provisional(DamaRating self) {
  return self.deviation > SETTLED_DEVIATION;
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
