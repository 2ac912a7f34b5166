/* A session on a library of its own, with a time that moves only when told to and an engine that
 * can be held in mid-thought. */
#pragma once

#include "session/game/session.h"
#include "support/scratch.h"

typedef struct {
  char *path;
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaSession *session;
  int64_t now_ms;
  uint32_t endings;
  uint32_t notices;

  /* The scripted opponent plays the first legal move, with this opinion. */
  bool real_engine;
  atomic_bool held;
  atomic_bool thinking;
  atomic_int score;
  atomic_int proof;
} Fixture;

typedef void (*FixtureTest)(Fixture *f, const void *unused);
void fixture_add(const char *path, FixtureTest test);

/* Ends the session, cleanly or as if the program had died, and begins another on the same library.
 */
void fixture_reopen(Fixture *f, bool cleanly);
void fixture_close(Fixture *f);
void fixture_open(Fixture *f);

/* `fen` may be NULL for the usual position. */
void fixture_start(Fixture *f, DamaSetup setup, const char *fen);

/* Enters moves on the board, as a player types them; they are separated by spaces. */
void fixture_play(Fixture *f, const char *moves);
void fixture_do(Fixture *f, DamaSessionCommand command);

/* Lets time pass, and handles all that is due by then. */
void fixture_pass(Fixture *f, int64_t ms);
/* Waits until the opponent has answered, with the time standing still. */
void fixture_await_opponent(Fixture *f);
/* The same, and then lets the reply be shown. */
void fixture_reply(Fixture *f);

/* Runs the main loop until `condition` holds. */
#define FIXTURE_AWAIT(condition)                                                                   \
  while (!(condition))                                                                             \
  fixture_turn()
void fixture_turn(void);

const DamaSessionState *fixture_state(const Fixture *f);
const DamaNode *fixture_shown(const Fixture *f);
uint32_t fixture_plies(const Fixture *f);
const DamaBoardState *fixture_view(const Fixture *f);

/* The moves of the game, with its annotations and result, as in PDN on one line. */
void fixture_assert_moves(const Fixture *f, const char *expected);
void fixture_assert_ended(const Fixture *f, DamaEnding ending, DamaResult result);

extern const DamaSetup two_players, against_computer;
