/* What makes a level weaker than the engine. */
#pragma once

#include "engine/engine.h"
#include "rules/board.h"

/* How much of the game tree a player sees. */
typedef struct {
  /* If not 0, it sees every line this far and none further, even where captures are pending. */
  int32_t plies;
  int32_t horizon;          /* `plies`, or the search's own limit */
  bool misses_far_captures; /* overlooks a king's capture that begins at a distance or backward */
} DamaSight;

typedef struct {
  int32_t rating;
  uint32_t depth;
  uint64_t nodes;
  int32_t plies; /* see DamaSight */
  bool misses_far_captures;
  bool uses_network;
  bool uses_tables; /* those for three pieces, which every machine has */
  int32_t whim;     /* the most by which chance changes a move's score */
} DamaLevel;

/* For 1 to DAMA_LEVELS; other numbers give the nearest. */
const DamaLevel *dama_level(uint32_t level);

/* The level's liking for a move at the root, the same for the same seed. */
int32_t dama_level_bias(const DamaLevel *self, uint64_t seed, DamaBoard board, DamaMove move);
