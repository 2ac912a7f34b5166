/* A position on its way to being a puzzle. The engine finds its solution; once the user plays moves
 * on the board, those are the solution, and the engine checks them instead. No call waits for it.
 *
 * Signals:
 *   "changed" ()  the line, the progress or the check */
#pragma once

#include "learn/own-puzzles.h"
#include "learn/puzzle-check.h"
#include "session/board/board-model.h"

#define DAMA_TYPE_PUZZLE_MAKER (dama_puzzle_maker_get_type())
G_DECLARE_FINAL_TYPE(DamaPuzzleMaker, dama_puzzle_maker, DAMA, PUZZLE_MAKER, GObject)

/* The game must not be over at `start`. The main continuation from there is taken as the user's
 * line if `follow` is set and it is short enough. The check begins at once. */
DamaPuzzleMaker *dama_puzzle_maker_new(const DamaNode *start, bool follow);

/* Lent for the maker's life. */
DamaBoardModel *dama_puzzle_maker_get_board(DamaPuzzleMaker *self);

/* How many plies the user has played. */
uint32_t dama_puzzle_maker_count_given(DamaPuzzleMaker *self);
/* Keeps so many of them, and checks again. */
void dama_puzzle_maker_check(DamaPuzzleMaker *self, uint32_t plies);
void dama_puzzle_maker_stop(DamaPuzzleMaker *self);

bool dama_puzzle_maker_is_checking(DamaPuzzleMaker *self);
/* From 0 to 1. */
double dama_puzzle_maker_get_progress(DamaPuzzleMaker *self);
/* NULL until a check has ended. Lent until "changed". */
const DamaPuzzleCheck *dama_puzzle_maker_get_check(DamaPuzzleMaker *self);

/* The puzzle as it stands: with the user's line, the engine's, or no moves. */
DamaRecord *dama_puzzle_maker_dup_record(DamaPuzzleMaker *self, const char *note);
