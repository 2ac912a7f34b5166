/* A player's rating against the computer, by Glicko's method, on the scale of the levels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double value;
  double deviation; /* how far off the value may well be */
  uint32_t games;
} DamaRating;

/* The rating of the computer at a level, from 1. */
typedef int32_t (*DamaLevelRatingFunc)(uint32_t level);

/* Low and uncertain. */
DamaRating dama_rating_start(void);

/* `score` is 1, 0.5 or 0. */
void dama_rating_add_game(DamaRating *self, double opponent, double score);

/* True until enough games against fitting opponents have settled it. */
bool dama_rating_is_provisional(DamaRating self);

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
