#include "learn/solving.h"

#include "review/trade.h"

void dama_solving_start(DamaSolving *self, const DamaPuzzle *task) {
  dama_solving_clear(self);
  self->history =
      task->past ? g_array_copy(task->past) : g_array_new(FALSE, FALSE, sizeof(DamaPosition));
  g_array_append_val(self->history, task->position);
  self->length = task->length;
  memcpy(self->moves, task->moves, sizeof self->moves);
}

void dama_solving_clear(DamaSolving *self) {
  g_clear_pointer(&self->history, g_array_unref);
}

const DamaPosition *dama_solving_position(const DamaSolving *self) {
  return &g_array_index(self->history, DamaPosition, self->history->len - 1);
}

DamaMove dama_solving_step(DamaSolving *self) {
  const DamaMove move = self->moves[0];
  const DamaPosition after = dama_play(dama_solving_position(self), move);
  g_array_append_val(self->history, after);
  memmove(self->moves, self->moves + 1, --self->length * sizeof move);
  return move;
}

void dama_solving_divert(DamaSolving *self, const DamaLine *accepted) {
  const uint32_t plies = self->length == 1 ? 1 : MIN(accepted->length, DAMA_PUZZLE_MAX_PLIES);
  const uint32_t combination =
      dama_combination_length(dama_solving_position(self), accepted->moves, plies);
  self->length = MAX(combination, 1);
  memcpy(self->moves, accepted->moves, self->length * sizeof *self->moves);
}
