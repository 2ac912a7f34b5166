/* Retrograde analysis of all boards with three or four pieces. */
#pragma once

#include "engine/tables/index.h"

/* Return false to cancel. */
typedef bool (*DamaSolveProgressFunc)(double fraction, void *data);

/* Returns the table, to be freed with free(), or NULL if cancelled or out of memory. Four pieces
 * need `three`, the same rule set's smaller table. `progress` may be NULL. */
DamaTableValue *dama_table_solve(int32_t pieces, DamaRules rules, const DamaTableValue *three,
                                 DamaSolveProgressFunc progress, void *data);

/* The board of an entry. Returns false for the entries that no board uses. */
bool dama_table_board(int32_t pieces, uint32_t index, DamaBoard *board);

/* Of two values for the side to move, whether it prefers the first. */
DAMA_INLINE bool dama_value_better(DamaTableValue a, DamaTableValue b) {
  if (dama_value_wins(a) || dama_value_wins(b))
    return dama_value_wins(a) && (!dama_value_wins(b) || a < b);
  return b && (!a || a > b);
}

/* What a move is worth that leaves the opponent with `value`. */
DAMA_INLINE DamaTableValue dama_value_before(DamaTableValue value) {
  return value ? value + 1 : 0;
}
