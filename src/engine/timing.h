/* How long a search may take. */
#pragma once

#include "engine/engine.h"

/* In microseconds; a span of 0 is no limit. */
typedef struct {
  int64_t start;
  int64_t least; /* what even a clear move takes */
  int64_t usual; /* what a move of ordinary difficulty should take */
  int64_t most;
} DamaTiming;

/* Starts the clock. */
DamaTiming dama_timing_new(const DamaLimits *limits);

int64_t dama_timing_elapsed_ms(const DamaTiming *self);
bool dama_timing_is_over(const DamaTiming *self);

/* Whether to begin no further depth. `best_share` is the part of the nodes that went to the best
 * move, and `score_drop` is how much the last depth lowered the score. */
bool dama_timing_is_enough(const DamaTiming *self, double best_share, int32_t score_drop);
