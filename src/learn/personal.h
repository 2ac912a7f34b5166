/* Tasks made of the player's own mistakes. They have no rating and no alternatives: other moves are
 * for the engine to judge. Each array frees the pasts of its tasks. */
#pragma once

#include "learn/puzzles.h"
#include "record/details.h"
#include "review/review.h"

/* An empty array of DamaPuzzle. */
GArray *dama_personal_puzzles_new(void);
/* Appends one for each missed combination and blunder of `side`, unless that position is there. */
void dama_personal_puzzles_add(GArray *puzzles, const DamaReview *review, DamaSide side);

typedef struct {
  DamaPuzzle task; /* to find one better move */
  uint32_t ply;
  DamaMove played;
} DamaMistake;

/* A new array of DamaMistake: a game's mistakes and blunders, or if it has none, its inaccuracies.
 * Against the computer only the player's own count. */
GArray *dama_mistakes_to_retry(const DamaReview *review, const DamaDetails *details);
bool dama_has_mistakes_to_retry(const DamaReview *review, const DamaDetails *details);
