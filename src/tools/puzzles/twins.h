/* Puzzles that a player would take for one another. */
#pragma once

#include "learn/puzzles.h"

/* Whether one of the first `count` puzzles, mirrored or with the colours exchanged, has nearly the
 * same position as `puzzle`, or the same solution on other files. A solution of one move says too
 * little to be compared. */
bool dama_puzzle_has_twin(const DamaPuzzle *puzzle, const GArray *puzzles, guint count);
