#include "outcome.h"

#include "generator.h"

static DamaOutcome won(DamaOutcome outcome, DamaSide side, DamaSide *winner) {
  if (winner)
    *winner = side;
  return outcome;
}

DamaOutcome dama_outcome(const DamaPosition *history, size_t count, DamaSide *winner) {
  if (count == 0)
    return DAMA_OUTCOME_NONE;
  const DamaPosition *last = &history[count - 1];
  const DamaBoard board = dama_board_of(last);
  if (!board.us || !board.them)
    return won(DAMA_OUTCOME_NO_PIECES, board.us ? last->turn : dama_opponent(last->turn), winner);
  const int32_t pieces = dama_count(board.us | board.them);
  if (pieces == 2)
    return dama_wins_last_capture(board, last->rules) ? DAMA_OUTCOME_NONE : DAMA_OUTCOME_ONE_EACH;
  if (!dama_count_quiet(board) && !dama_capturers(board))
    return won(DAMA_OUTCOME_BLOCKED, dama_opponent(last->turn), winner);

  int32_t occurrences = 0;
  for (size_t i = count; i-- > 0 && dama_count(dama_position_occupied(&history[i])) == pieces;)
    if (dama_position_equal(&history[i], last) && ++occurrences == 3)
      return DAMA_OUTCOME_REPETITION;
  return DAMA_OUTCOME_NONE;
}
