/* The player's record as the pages show it. These need no store. */
#pragma once

#include "store/profiles.h"

enum {
  DAMA_STORED_LEVELS = 8,
  DAMA_STORED_MISTAKE_KINDS = 32,
  DAMA_LENGTH_CLASSES = 6,
  DAMA_LENGTH_CLASS_MOVES = 15, /* the last class has all that are longer */
  DAMA_MAX_TREND_POINTS = 200,
  DAMA_MAX_RIVALS = 20,
};

typedef enum { DAMA_GAMES_ALL, DAMA_GAMES_UNAIDED, DAMA_GAMES_HELPED } DamaHelpFilter;

typedef struct {
  uint32_t wins;
  uint32_t draws;
  uint32_t losses;
} DamaTally;

static inline uint32_t dama_tally_games(DamaTally tally) {
  return tally.wins + tally.draws + tally.losses;
}

/* A value after each game, oldest first. Of many games, evenly spaced ones are kept. */
typedef struct {
  uint32_t games;
  uint32_t count;
  struct {
    double value;
    int32_t date; /* YYYYMMDD, or 0 */
  } points[DAMA_MAX_TREND_POINTS];
} DamaTrend;

/* Someone met at the board, and the player's results against them. */
typedef struct {
  char name[DAMA_NAME_SIZE];
  DamaTally tally;
} DamaRival;

/* What a finished game has changed. */
typedef struct {
  bool rated; /* else the next three are not set */
  bool provisional;
  int32_t rating_before;
  int32_t rating_after;
  DamaTally tally; /* of its White against its Black, in all their games; none without names */
} DamaStanding;

typedef struct {
  /* These do not depend on the filter. */
  uint32_t stored; /* every game in the library */
  DamaTally unaided;
  DamaTally helped;  /* in any way, or played for practice */
  DamaTrend ratings; /* from unaided games that began in the usual position */
  double rating;     /* this and the level are 0 without such a game */
  uint32_t next_level;
  bool provisional;
  uint32_t rival_count;
  DamaRival rivals[DAMA_MAX_RIVALS]; /* the most often met first */

  DamaTally total;
  DamaTally by_level[DAMA_STORED_LEVELS]; /* level 1 is at 0 */
  DamaTally other_strengths;              /* against a rating, not a level */
  DamaTally by_side[2];
  DamaTally by_ending[DAMA_ENDING_TIME + 1];
  DamaTally by_length[DAMA_LENGTH_CLASSES];
  uint32_t current_streak; /* wins in a row */
  uint32_t longest_streak;
  uint32_t shortest_moves;
  uint32_t longest_moves;
  double mean_moves;
  uint32_t longest_capture; /* pieces that the player took in one move */
  DamaTrend accuracies;     /* of the reviewed games */
  double mean_accuracy;
  uint32_t mistakes[DAMA_STORED_MISTAKE_KINDS];
} DamaStatistics;
