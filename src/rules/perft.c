#include "perft.h"

#include "generator.h"

#define count_lines DAMA_ISA_NAME(dama_perft)

/* For the composed positions whose captures outgrow the stack. */
static __attribute__((cold, noinline)) uint64_t count_crowded(DamaBoard board, DamaRules rules,
                                                              uint32_t depth) {
  const DamaPosition position = dama_board_position(board, DAMA_WHITE, rules);
  DAMA_LEGAL_MOVES(legal, &position);
  uint64_t total = 0;
  for (size_t i = 0; i < legal.count; i++)
    total += depth == 1 ? 1 : count_lines(dama_board_play(board, legal.moves[i]), rules, depth - 1);
  return total;
}

static __attribute__((noinline)) uint64_t count_captures(DamaBoard board, DamaRules rules,
                                                         DamaBitboard capturers) {
  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  const DamaCaptures captures =
      dama_generate_captures(board, rules, capturers, moves, DAMA_MAX_QUIET_MOVES);
  return captures.overflow ? count_crowded(board, rules, 1) : captures.count;
}

DAMA_INLINE uint64_t count_moves(DamaBoard board, DamaRules rules) {
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers)
    return dama_count_quiet(board);
  /* Most captures are a man's single jump, and can be counted by their landing squares. */
  const DamaBitboard empty = ~(board.us | board.them);
  DamaBitboard landings = 0;
  uint64_t count = 0;
#pragma GCC unroll 3
  for (DamaDirection direction = DAMA_EAST; direction <= DAMA_NORTH; direction++) {
    const DamaBitboard ends =
        dama_step(dama_step(capturers, direction) & board.them, direction) & empty;
    landings |= ends;
    count += dama_count(ends);
  }
  const DamaBitboard may_go_on = (capturers & board.kings) | (landings & DAMA_TOP_RANK) |
                                 dama_jumping_men(landings, board.them, empty);
  return may_go_on ? count_captures(board, rules, capturers) : count;
}

uint64_t count_lines(DamaBoard board, DamaRules rules, uint32_t depth) {
  if (depth == 1)
    return count_moves(board, rules);

  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  size_t count = 0;
  const DamaBitboard capturers = dama_capturers(board);
  if (capturers) {
    const DamaCaptures captures =
        dama_generate_captures(board, rules, capturers, moves, DAMA_MAX_QUIET_MOVES);
    if (captures.overflow)
      return count_crowded(board, rules, depth);
    count = captures.count;
  } else {
    count = dama_generate_quiet(board, moves);
  }

  uint64_t total = 0;
  if (depth == 2)
    for (size_t i = 0; i < count; i++)
      total += count_moves(dama_board_play(board, moves[i]), rules);
  else
    for (size_t i = 0; i < count; i++)
      total += count_lines(dama_board_play(board, moves[i]), rules, depth - 1);
  return total;
}
