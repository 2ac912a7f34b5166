/* One side of a match: our engine in this process, random moves, or any program that speaks Hub. */
#pragma once

#include "engine/engine.h"

typedef struct DamaContestant DamaContestant;

#define DAMA_CONTESTANT_HELP                                                                       \
  "A player is a list such as level=3 or hub=./engine,ms=100. Its keys:\n"                         \
  "  hub=COMMAND     a Hub engine; without this, the engine of this build\n"                       \
  "  random=1        random moves\n"                                                               \
  "  weights=FILE, level=N, elo=N, threads=N, hash=MB, tables=DIR\n"                               \
  "  ms=N, nodes=N, depth=N   limits for each move\n"                                              \
  "  cpu=MS          about this much processor time a move, however busy the machine is\n"         \
  "  time=MS, inc=MS          a clock, on which games can be lost"

DamaContestant *dama_contestant_new(const char *description, GError **error);
void dama_contestant_free(DamaContestant *self);

/* The limits of the first move of a game. */
DamaLimits dama_contestant_limits(const DamaContestant *self);

void dama_contestant_begin_game(DamaContestant *self, DamaRules rules, uint64_t seed);

/* The move for the last of `plies + 1` positions, between which `moves` were played. `score` is 0
 * where the player gives none. Fails if a program ends or answers with an illegal move. */
bool dama_contestant_choose(DamaContestant *self, const DamaPosition *history,
                            const DamaMove *moves, size_t plies, DamaLimits limits, DamaMove *move,
                            int32_t *score, GError **error);

/* The mean processor time of its moves so far. */
double dama_contestant_cpu_ms(const DamaContestant *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaContestant, dama_contestant_free)
