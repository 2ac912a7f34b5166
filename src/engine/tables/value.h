/* What the tables say about a board. */
#pragma once

#include "rules/generator.h"

/* 0 is a draw. Any other is one more than the plies to the end, which are odd where the side to
 * move wins. */
typedef uint8_t DamaTableValue;

enum { DAMA_VALUE_DRAW, DAMA_VALUE_LOST, DAMA_VALUE_WINS_AT_ONCE };

/* Gives the value of a board, or false if it is not to be had. */
typedef bool DamaValueFunc(void *data, DamaBoard board, DamaTableValue *value);

DAMA_INLINE bool dama_value_wins(DamaTableValue value) {
  return value && value % 2 == 0;
}

/* The better of `best` and a move that leaves the opponent with `reply`. */
DAMA_INLINE DamaTableValue dama_value_choose(DamaTableValue best, DamaTableValue reply) {
  const DamaTableValue value = reply ? reply + 1 : DAMA_VALUE_DRAW;
  if (dama_value_wins(value) || dama_value_wins(best))
    return dama_value_wins(value) && (!dama_value_wins(best) || value < best) ? value : best;
  return best && (!value || value > best) ? value : best;
}

/* For a board on which the side to move has no piece, or each side has one. */
DAMA_INLINE DamaTableValue dama_final_value(DamaBoard board, DamaRules rules) {
  if (!board.us)
    return DAMA_VALUE_LOST;
  return dama_wins_last_capture(board, rules) ? DAMA_VALUE_WINS_AT_ONCE : DAMA_VALUE_DRAW;
}

/* The value of a board on which a capture is due, from those of the smaller boards after it. */
DAMA_INLINE bool dama_capture_value(DamaBoard board, DamaRules rules, DamaBitboard capturers,
                                    DamaValueFunc *look_up, void *data, DamaTableValue *value) {
  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  const size_t count =
      dama_generate_captures(board, rules, capturers, moves, DAMA_MAX_QUIET_MOVES).count;
  DamaTableValue best = DAMA_VALUE_LOST;
  for (size_t i = 0; i < count; i++) {
    DamaTableValue reply = 0;
    if (!look_up(data, dama_board_play(board, moves[i]), &reply))
      return false;
    best = dama_value_choose(best, reply);
  }
  *value = best;
  return true;
}
