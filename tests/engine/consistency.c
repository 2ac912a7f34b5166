#include "engine/consistency.h"

#include "engine/tables/solve.h"

static int32_t look_up(const DamaTables *tables, const DamaPosition *position, int32_t ply) {
  const DamaBoard board = dama_board_of(position);
  int32_t score = ply - DAMA_SCORE_WIN;
  g_assert_true(!board.us || dama_tables_score(tables, board, ply, &score));
  return score;
}

uint64_t check_table(const DamaTables *tables, int32_t pieces, DamaRules rules, uint32_t stride,
                     int32_t *longest) {
  const uint32_t entries = pieces == 3 ? DAMA_THREE_PIECE_ENTRIES : DAMA_FOUR_PIECE_ENTRIES;
  uint64_t checked = 0;
  *longest = 0;
  for (uint32_t index = 0; index < entries; index += stride) {
    DamaBoard board;
    if (!dama_table_board(pieces, index, &board))
      continue;
    const DamaPosition position = dama_board_position(board, DAMA_WHITE, rules);
    const DamaPosition mirrored = dama_position_mirror(&position);
    g_assert_cmpuint(dama_table_index(dama_board_of(&mirrored)), ==, index);
    DAMA_LEGAL_MOVES(legal, &position);
    int32_t best = -DAMA_SCORE_WIN;
    for (size_t i = 0; i < legal.count; i++) {
      const DamaPosition next = dama_play(&position, legal.moves[i]);
      const int32_t score = -look_up(tables, &next, 1);
      best = MAX(best, score);
    }
    g_assert_cmpint(look_up(tables, &position, 0), ==, best);
    *longest = MAX(*longest, best > 0 ? DAMA_SCORE_WIN - best : 0);
    checked++;
  }
  return checked;
}
