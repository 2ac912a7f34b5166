/* Which games reached a position on their main line, and what was played there. */
#pragma once

#include "record/record.h"
#include "store/store.h"

typedef struct {
  DamaMove move;
  uint32_t games;
  uint32_t results[DAMA_RESULT_DRAW + 1]; /* by DamaResult */
} DamaContinuation;

typedef struct {
  uint32_t games;
  GArray *moves;  /* of DamaContinuation, the most played first */
  GArray *latest; /* the ids (int64_t) of the last games added, the latest first */
  bool complete;  /* false while many games still wait for the index */
} DamaExploration;

void dama_exploration_clear(DamaExploration *self);

/* Games of all rule sets count, each once, with the move played at the first visit; a move that
 * the position's own rules forbid is not listed. The game `except` is left out. */
bool dama_store_explore(DamaStore *self, const DamaPosition *position, int64_t except,
                        uint32_t max_latest, DamaExploration *found, GError **error);

/* Brings one batch of games into the index, and tells whether there is `more` to do. It leaves
 * alone the few that a look-up can read directly, such as the game being played. */
bool dama_store_index(DamaStore *self, bool *more, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaExploration, dama_exploration_clear)
