/* The player's Elo rating against the computer's levels. */
#pragma once

#include <stdint.h>

/* All zeros before the first game. */
typedef struct {
  double value;
  uint32_t games;
} DamaRating;

/* The rating of the computer at a level, from 1. */
typedef int32_t (*DamaLevelRatingFunc)(uint32_t level);

/* `score` is 1, 0.5 or 0. The first game starts from its opponent's rating. */
void dama_rating_add_game(DamaRating *self, double opponent, double score);

/* The level to try, from 1 to `levels`; 0 before the first game. */
uint32_t dama_rating_next_level(DamaRating self, DamaLevelRatingFunc level_rating, uint32_t levels);

typedef struct {
  int32_t opponent;
  double score;
} DamaRatedGame;

enum { DAMA_MATCHED_GAMES = 30 };

/* The strength, from 0 to `strongest` and in tens, that suits a player after these games, the
 * oldest first. It follows the results much faster than the rating does, and starts gently. */
int32_t dama_matched_strength(const DamaRatedGame *games, uint32_t count, int32_t strongest);
