/* The computer as an opponent: its strengths, and how it behaves at each. To choose a move, give a
 * strength to dama_engine_search(). All functions here depend on their arguments alone. */
#pragma once

#include "engine/engine.h"

/* The named strengths below level 1. */
enum { DAMA_BEGINNER_STEPS = 3 };

/* The rating of a step from 0 to DAMA_BEGINNER_STEPS - 1; the first is the weakest. */
int32_t dama_beginner_rating(uint32_t step);

/* Level 0 is plain analysis. */
DamaStrength dama_level_strength(uint32_t level);

static inline DamaStrength dama_elo_strength(int32_t elo) {
  return (DamaStrength){.plays = true, .elo = MAX(elo, 0)};
}

/* Whether it is the whole engine, with all its threads, memory and tables. */
bool dama_strength_is_full(DamaStrength strength);

/* Whether to resign instead of moving. `scores` are those of the computer's own choices in this
 * game, oldest first, up to the one in hand. Beginners' strengths never do. */
bool dama_should_resign(DamaStrength strength, const int32_t *scores, size_t count);

/* How long a person would have taken over `choice`, which `request` gave, the search included. With
 * a clock in the request's limits it is always a small part of what is left. */
int64_t dama_thinking_ms(const DamaSearchRequest *request, const DamaLine *choice);
