/* Exact scores from the tables. */
#pragma once

#include "engine/engine.h"
#include "engine/tables/file.h"
#include "rules/generator.h"

/* What one search may look up. Either table may be NULL. */
typedef struct {
  DamaRules rules;
  const DamaTableValue *three;
  DamaTableFile *four;
} DamaTables;

/* For a board on which both sides have pieces, `ply` plies from the root. */
DAMA_INLINE bool dama_tables_score(const DamaTables *self, DamaBoard board, int32_t ply,
                                   int32_t *score) {
  const int32_t pieces = dama_count(board.us | board.them);
  DamaTableValue value = 0;
  if (pieces > 4)
    return false;
  if (pieces == 4 &&
      !(self->four && dama_table_file_read(self->four, dama_table_index(board), &value)))
    return false;
  if (pieces == 3) {
    if (!self->three)
      return false;
    value = self->three[dama_table_index(board)];
  }
  if (pieces == 2 && dama_wins_last_capture(board, self->rules))
    value = 2;
  const int32_t win = DAMA_SCORE_WIN - ply - (value - 1);
  *score = !value ? 0 : dama_value_wins(value) ? win : -win;
  return true;
}
