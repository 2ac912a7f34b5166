#include "engine/consistency.h"

typedef struct {
  const DamaTables *tables;
  DamaSlice slice;
  Checked checked;
} Check;

static int32_t look_up(const DamaTables *tables, const DamaPosition *position, int32_t ply) {
  const DamaBoard board = dama_board_of(position);
  int32_t score = ply - DAMA_SCORE_WIN;
  g_assert_true(!board.us || dama_tables_score(tables, board, ply, &score));
  return score;
}

static void check_board(DamaBoard board, uint64_t index, void *data) {
  Check *check = data;
  /* A board whose runner has a twin comes twice. */
  if (dama_slice_index(&check->slice, board, index / DAMA_ROW_VALUES >= check->slice.rows) != index)
    return;
  const DamaPosition position = dama_board_position(board, DAMA_WHITE, check->tables->rules);
  const DamaPosition mirrored = dama_position_mirror(&position);
  DAMA_LEGAL_MOVES(legal, &position);
  int32_t best = -DAMA_SCORE_WIN;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition next = dama_play(&position, legal.moves[i]);
    const int32_t score = -look_up(check->tables, &next, 1);
    best = MAX(best, score);
  }
  g_assert_cmpint(look_up(check->tables, &position, 0), ==, best);
  g_assert_cmpint(look_up(check->tables, &mirrored, 0), ==, best);
  check->checked.longest = MAX(check->checked.longest, best > 0 ? DAMA_SCORE_WIN - best : 0);
  check->checked.boards++;
}

Checked check_slice(const DamaTables *tables, DamaMaterial material, uint32_t stride) {
  Check check = {tables, dama_slice_new(material)};
  dama_slice_foreach(&check.slice, stride, check_board, &check);
  return check.checked;
}
