/* One side of a match: our engine in this process, random moves, or any program that speaks Hub. */
#pragma once

#include "engine/engine.h"

typedef struct DamaPlayer DamaPlayer;

#define DAMA_PLAYER_HELP                                                                           \
  "A player is a list such as level=3 or hub=./engine,ms=100. Its keys:\n"                         \
  "  hub=COMMAND     a Hub engine; without this, the engine of this build\n"                       \
  "  random=1        random moves\n"                                                               \
  "  weights=FILE, level=N, threads=N, hash=MB, tables=DIR\n"                                      \
  "  ms=N, nodes=N, depth=N   limits for each move\n"                                              \
  "  time=MS, inc=MS          a clock, on which games can be lost"

DamaPlayer *dama_player_new(const char *description, GError **error);
void dama_player_free(DamaPlayer *self);

/* The limits of the first move of a game. */
DamaLimits dama_player_limits(const DamaPlayer *self);

void dama_player_begin_game(DamaPlayer *self, DamaRules rules, uint64_t seed);

/* The move for the last of `plies + 1` positions, between which `moves` were played. `score` is 0
 * where the player gives none. Fails if a program ends or answers with an illegal move. */
bool dama_player_choose(DamaPlayer *self, const DamaPosition *history, const DamaMove *moves,
                        size_t plies, DamaLimits limits, DamaMove *move, int32_t *score,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPlayer, dama_player_free)
