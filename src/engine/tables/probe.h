/* Exact scores from the tables. */
#pragma once

#include "engine/engine.h"
#include "engine/tables/index.h"
#include "engine/tables/slice.h"

/* One rule set's files in a folder. */
typedef struct DamaTableFiles DamaTableFiles;

/* It keeps at most `memory` bytes of unpacked values, and knows no others once that is full. */
DamaTableFiles *dama_table_files_new(const char *dir, DamaRules rules, int64_t memory);
void dama_table_files_free(DamaTableFiles *self);

/* Opens what is now in the folder, and frees memory if little is left. No other thread may be
 * reading. Returns whether there is any file. */
bool dama_table_files_refresh(DamaTableFiles *self);

/* For a board of up to five pieces on which the opponent has some; from any thread. */
DamaValueFunc dama_table_files_value;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaTableFiles, dama_table_files_free)

/* What one search may look up. Either table may be NULL. */
typedef struct {
  DamaRules rules;
  const DamaTableValue *three;
  DamaTableFiles *files;
} DamaTables;

/* For a board on which both sides have pieces, `ply` plies from the root. */
DAMA_INLINE bool dama_tables_score(const DamaTables *self, DamaBoard board, int32_t ply,
                                   int32_t *score) {
  const int32_t pieces = dama_count(board.us | board.them);
  DamaTableValue value = 0;
  if (pieces > DAMA_MOST_TABLE_PIECES)
    return false;
  if (pieces == 2)
    value = dama_final_value(board, self->rules);
  else if (pieces == 3 && self->three)
    value = self->three[dama_table_index(board)];
  else if (!self->files || !dama_table_files_value(self->files, board, &value))
    return false;
  const int32_t win = DAMA_SCORE_WIN - ply - (value - 1);
  *score = !value ? 0 : dama_value_wins(value) ? win : -win;
  return true;
}
