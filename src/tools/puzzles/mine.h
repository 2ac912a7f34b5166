/* Finds puzzles in games that the engine plays against itself. */
#pragma once

#include "engine/engine.h"

/* Adds DamaPuzzle items to `puzzles` from so many games. Returns false once each kind of puzzle has
 * its share. */
bool dama_puzzles_mine(DamaEngine *engine, GRand *random, uint32_t games, GArray *puzzles);
