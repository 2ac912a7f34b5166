/* What makes a position a puzzle. Mining asks for wider margins than verifying does, so that a
 * puzzle does not hang on one engine's opinion. */
#pragma once

#include "learn/puzzles.h"
#include "review/appraise.h"

/* With no more pieces than this, a proven win makes a puzzle. */
enum { DAMA_ENDING_PUZZLE_PIECES = 5 };

/* Works out the solution, its alternatives and a rating. False if the position is no puzzle that
 * begins with `first`. */
bool dama_puzzle_compose(const DamaAppraiser *appraiser, const DamaPosition *position,
                         DamaMove first, DamaPuzzle *puzzle);

/* What is wrong with a puzzle in either rule set, or NULL. */
const char *dama_puzzle_verify(const DamaAppraiser *appraiser, const DamaPuzzle *puzzle);
