/* A task while it is being solved: the game so far, and the moves that remain. */
#pragma once

#include "learn/puzzles.h"

typedef struct {
  GArray *history; /* of DamaPosition, up to the present one */
  uint32_t length; /* 0 once it is solved */
  DamaMove moves[DAMA_PUZZLE_MAX_PLIES];
} DamaSolving;

/* `self` is zeroed, or has been started before. */
void dama_solving_start(DamaSolving *self, const DamaPuzzle *task);
void dama_solving_clear(DamaSolving *self);

const DamaPosition *dama_solving_position(const DamaSolving *self);

/* Makes the first of the remaining moves, and returns it. */
DamaMove dama_solving_step(DamaSolving *self);

/* Goes on with a move that the judge has accepted, given the line that it begins. Where that is a
 * combination, the player still has to carry it out; otherwise the move ends the task. */
void dama_solving_divert(DamaSolving *self, const DamaLine *accepted);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaSolving, dama_solving_clear)
