/* What stands in for the outside world: a time that moves only when told to, and an engine that
 * plays the first legal move and can be held in mid-thought. */
#pragma once

#include "session/environment.h"
#include "session/game/game.h"

typedef struct {
  int64_t now_ms;
  bool real_engine;
  atomic_bool held;
  atomic_bool thinking;
  atomic_int searches; /* that the opponent has begun */
  atomic_int score;
  atomic_int proof;
  _Atomic uint32_t choice; /* which of the legal moves it plays instead */
} Script;

DamaEnvironment *script_environment(Script *self);

/* Lets time pass, and handles all that is due by then. */
void script_pass(Script *self, int64_t ms);

/* Runs the main loop until `condition` holds. */
#define SCRIPT_AWAIT(condition)                                                                    \
  while (!(condition))                                                                             \
  script_turn()
void script_turn(void);

DamaGame *script_game(const char *pdn);
DamaMove script_move(const DamaNode *from, const char *text);
/* The moves of the game, with its annotations and result, as in PDN on one line. */
void script_assert_moves(DamaGame *game, const char *expected);

/* For g_signal_connect_swapped(). */
void script_count(uint32_t *counter);
