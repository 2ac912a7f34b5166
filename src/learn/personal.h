/* Puzzles made of the player's own missed combinations and blunders. */
#pragma once

#include "learn/puzzles.h"
#include "review/review.h"

/* Appends a DamaPuzzle for each such move of `side`, unless `puzzles` has that position. They have
 * no rating and no alternatives: other moves are for the engine to judge. */
void dama_personal_puzzles_add(GArray *puzzles, const DamaReview *review, DamaSide side);
