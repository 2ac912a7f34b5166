/* Finds puzzles in games that the engine plays against itself. */
#pragma once

#include "review/appraise.h"

/* Adds DamaPuzzle items to `puzzles` until each kind has its share, or `games` games are played. */
void dama_puzzles_mine(const DamaAppraiser *appraiser, uint32_t seed, uint32_t games,
                       GArray *puzzles);
