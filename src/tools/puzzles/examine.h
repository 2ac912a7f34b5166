/* What makes a position a puzzle. Mining asks for wider margins than verifying does, so that a
 * puzzle does not hang on one search's opinion. */
#pragma once

#include "engine/engine.h"
#include "learn/puzzles.h"

/* A glance of about a millisecond: the puzzle that the position seems to hold, if any. Its side to
 * move must have no capture. `first` is the winning move where that is known, or NULL. */
bool dama_puzzle_sketch_win(DamaEngine *engine, const DamaPosition *position, const DamaMove *first,
                            DamaPuzzle *puzzle);
bool dama_puzzle_sketch_defence(DamaEngine *engine, const DamaPosition *position,
                                DamaPuzzle *puzzle);

/* Makes a puzzle of a sketch by ever deeper searches, and rates it. False if it does not hold. */
bool dama_puzzle_compose(DamaEngine *engine, DamaPuzzle *puzzle);

/* What is wrong with a puzzle in either rule set, or NULL. `effort` multiplies the searches. */
const char *dama_puzzle_verify(DamaEngine *engine, const DamaPuzzle *puzzle, uint32_t effort);

/* Sets the themes that follow from the solution. */
void dama_puzzle_name_themes(DamaPuzzle *puzzle);
