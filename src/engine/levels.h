/* What makes a level weaker than the engine. Like a person, it gives some moves less care than
 * others; the lower the level, the more often. */
#pragma once

#include "engine/engine.h"
#include "rules/board.h"

/* How one move is chosen. All zeros is the engine's full strength. */
typedef struct {
  uint32_t depth;
  uint64_t nodes;
  /* If not 0, it sees every line this far and none further, even where captures are pending, and
   * judges by the linear terms alone. */
  int32_t sight;
  bool misses_far_captures; /* overlooks a king's capture that begins at a distance or backward */
  bool ignores_tables;
  int32_t whim; /* the most by which chance changes a move's score */
} DamaCare;

/* For a level from 1 to DAMA_LEVELS. The same seed and board give the same care. */
DamaCare dama_level_care(uint32_t level, uint64_t seed, DamaBoard board);

/* The liking for a move at the root, likewise fixed by the seed. */
int32_t dama_care_bias(const DamaCare *self, uint64_t seed, DamaBoard board, DamaMove move);
