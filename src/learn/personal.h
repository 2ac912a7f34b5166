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

/* Whether the move of `ply` is a bad one of the player's, who has one side against the computer
 * or a friend, and else both. */
bool dama_is_mistake_to_retry(const DamaReview *review, const DamaDetails *details, uint32_t ply);
/* A new array of their plies (uint32_t): the mistakes and blunders, or else the inaccuracies. */
GArray *dama_mistakes_to_retry(const DamaReview *review, const DamaDetails *details);
/* To find one better move than that of `ply`. The caller frees its past. */
DamaPuzzle dama_mistake_task(const DamaReview *review, uint32_t ply);
