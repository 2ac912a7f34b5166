/* A session on a library of its own, in a scripted world. Whatever it opens is looked at. */
#pragma once

#include "script.h"
#include "session/board/commands.h"
#include "session/session.h"
#include "support/scratch.h"

typedef struct {
  Script script;
  char *path;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaSession *session;
  uint32_t endings;
  uint32_t notices;
  uint32_t failures;
} Fixture;

typedef void (*FixtureTest)(Fixture *f, const void *unused);
void fixture_add(const char *path, FixtureTest test);

/* Ends the session, cleanly or as if the program had died, and begins another on the same library.
 */
void fixture_reopen(Fixture *f, bool cleanly);
void fixture_close(Fixture *f);
void fixture_open(Fixture *f);
/* Waits for all that was asked of the library, and for its answers. */
void fixture_settle(Fixture *f);

/* `fen` may be NULL for the usual position. */
void fixture_start(Fixture *f, DamaSetup setup, const char *fen);
/* Stores a game, and opens it as from the list. */
void fixture_open_game(Fixture *f, const char *pdn);

/* All that follows is about the desk in view. */

/* Enters moves on the board, as a player types them; they are separated by spaces. */
void fixture_play(Fixture *f, const char *moves);
void fixture_do(Fixture *f, DamaDeskCommand command);
bool fixture_can(const Fixture *f, DamaDeskCommand command);
void fixture_show(Fixture *f, uint32_t ply);

void fixture_pass(Fixture *f, int64_t ms);
/* Waits until the computer has answered, with the time standing still. */
void fixture_await_opponent(Fixture *f);
/* The same, and then lets time pass until it has moved. */
void fixture_reply(Fixture *f);

DamaDesk *fixture_desk(const Fixture *f);
DamaGame *fixture_game(const Fixture *f);
const DamaDetails *fixture_details(const Fixture *f);
DamaStage fixture_stage(const Fixture *f);
const DamaNode *fixture_shown(const Fixture *f);
uint32_t fixture_plies(const Fixture *f);
DamaBoardModel *fixture_board(const Fixture *f);
const DamaBoardState *fixture_view(const Fixture *f);
int64_t fixture_clock(const Fixture *f, DamaSide side);

void fixture_assert_moves(const Fixture *f, const char *expected);
void fixture_assert_ended(const Fixture *f, DamaEnding ending, DamaResult result);

extern const DamaSetup two_players, against_computer;
