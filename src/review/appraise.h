/* The engine's search, made safe against long combinations: those of either side are found by
 * review/shot.h, and the engine then values the positions in which they end. */
#pragma once

#include "engine/engine.h"
#include "review/shot.h"

typedef struct {
  DamaEngine *engine;
  DamaShotMemory *memory;
  const DamaPosition *history; /* the last is the position to search */
  size_t count;
  const atomic_bool *stop;
} DamaAppraiser;

/* With an engine of its own, and no position yet. */
DamaAppraiser dama_appraiser_new(uint32_t hash_mb);
void dama_appraiser_free(DamaAppraiser *self);
/* After this, results do not depend on what was searched before. */
void dama_appraiser_forget(const DamaAppraiser *self);

/* A view of the same appraiser, for a position with no past. */
DamaAppraiser dama_appraiser_at(const DamaAppraiser *self, const DamaPosition *position);

/* The best line that begins with one of `only`, or with any move if there are none. It searches
 * about `nodes`, and no deeper than `*depth`, which it sets to the depth
 * finished. There must be a legal move. */
DamaLine dama_appraise(const DamaAppraiser *self, const DamaMove *only, size_t only_count,
                       uint32_t *depth, uint64_t nodes);

/* The same by the engine alone. */
DamaLine dama_appraise_plainly(const DamaAppraiser *self, const DamaMove *only, size_t only_count,
                               uint32_t *depth, uint64_t nodes);

/* A depth that sets no limit. */
enum { DAMA_ANY_DEPTH = 40 };

/* For making `only`. Returns whether the move was in the list. */
bool dama_leave_out_move(DamaMoveList *list, DamaMove move);
