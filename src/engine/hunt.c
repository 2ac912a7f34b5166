/* The search for combinations. One side plays only captures and moves that force one, and nothing
 * is evaluated until it has won material, so a node costs a fraction of the full search's. Compiled
 * once for each instruction set. */
#include "engine/path.h"

/* Without a king, a hunter that is far from its goal must first crown a man and then lay out a long
 * capture. That is taken to need a sacrifice for each man that is missing, up to this many, less
 * one for each rank that the foremost man is past the middle. */
enum { CROWNING_SACRIFICES = 6 };

/* An entry of the barren table is part of a key, and in its low bits the sacrifices that failed. */
enum { SACRIFICE_BITS = 5, MOST_SACRIFICES = (1 << SACRIFICE_BITS) - 1 };

enum { FAILED = -DAMA_INFINITE };

DAMA_INLINE bool is_out_of_reach(DamaBoard board, int32_t missing, int32_t sacrifices) {
  if (sacrifices <= 0)
    return true;
  const int32_t foremost_rank = (63 - __builtin_clzll(board.us)) / 8;
  return !(board.us & board.kings) &&
         sacrifices < MIN(missing, CROWNING_SACRIFICES) - MAX(0, foremost_rank - 3);
}

DAMA_INLINE size_t generate_forcing(DamaBoard board, DamaMove *moves) {
  const DamaExposure exposure = dama_exposure(board);
  const DamaBitboard occupied = board.us | board.them;
  size_t count = 0;
#pragma GCC unroll 3
  for (DamaDirection way = DAMA_EAST; way <= DAMA_NORTH; way++) {
    const int32_t step = way == DAMA_EAST ? 1 : way == DAMA_WEST ? -1 : 8;
    const DamaBitboard ends = dama_step(board.us & ~board.kings, way) & ~occupied;
    DAMA_FOR_EACH_SQUARE (to, ends & (exposure.to | dama_step(exposure.from, way))) {
      moves[count] = (DamaMove){0, to - step, to, to >= 56};
      count += dama_capturers(dama_board_play(board, moves[count])) != 0;
    }
  }
  DAMA_FOR_EACH_SQUARE (from, board.us & board.kings)
    DAMA_FOR_EACH_SQUARE (to, dama_king_reach(from, occupied)) {
      moves[count] = (DamaMove){0, from, to, false};
      count += dama_move_forces(board, exposure, moves[count]);
    }
  return count;
}

DAMA_INLINE int32_t search_leaf(DamaHunt *hunt, const DamaBoard *board, int32_t ply, int32_t alpha,
                                int32_t beta) {
  hunt->leaves++;
  return DAMA_ISA_NAME(dama_search_node)(hunt->searcher, board, ply, hunt->depth, alpha, beta);
}

/* One piece each can end the game, which only the full search knows. */
DAMA_INLINE bool is_last_pair(DamaBoard board) {
  return dama_count(board.us | board.them) <= 2;
}

/* The hunted side's score. It escapes by any one of its captures, or by having none to make. */
DAMA_INLINE int32_t defend(DamaHunt *hunt, DamaBoard board, int32_t ply, int32_t sacrifices,
                           int32_t alpha, int32_t beta) {
  DamaSearcher *self = hunt->searcher;
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers || is_last_pair(board))
    return !board.us || -dama_board_lead(board) >= hunt->goal
               ? search_leaf(hunt, &board, ply, alpha, beta)
               : -FAILED;
  if (!dama_path_visit(self, ply) || dama_path_is_full(self, ply))
    return -FAILED;

  const DamaMove *moves = self->stack + self->stack_used;
  const size_t count = dama_path_captures(self, board, capturers);
  int32_t best = -DAMA_INFINITE;
  self->stack_used += count;
  for (size_t i = 0; i < count && best < beta; i++) {
    const DamaBoard next = dama_path_enter(self, board, ply, moves[i]);
    const int32_t score =
        -DAMA_ISA_NAME(dama_hunt)(hunt, &next, ply + 1, sacrifices, -beta, -MAX(alpha, best));
    if (score > MAX(alpha, best) && score < beta)
      dama_path_keep(&self->frames[ply], moves[i]);
    best = MAX(best, score);
  }
  self->stack_used -= count;
  return best;
}

/* Tries the `count` moves on top of the stack. */
DAMA_INLINE int32_t attack(DamaHunt *hunt, DamaBoard board, int32_t ply, size_t count,
                           int32_t sacrifices, int32_t alpha, int32_t beta) {
  DamaSearcher *self = hunt->searcher;
  const DamaMove *moves = self->stack + self->stack_used;
  int32_t best = FAILED;
  self->stack_used += count;
  for (size_t i = 0; i < count && best < beta && !self->stopped; i++) {
    const DamaBoard next = dama_path_enter(self, board, ply, moves[i]);
    const int32_t score = -defend(hunt, next, ply + 1, sacrifices, -beta, -MAX(alpha, best));
    if (score > MAX(alpha, best))
      dama_path_keep(&self->frames[ply], moves[i]);
    best = MAX(best, score);
  }
  self->stack_used -= count;
  return best;
}

int32_t DAMA_ISA_NAME(dama_hunt)(DamaHunt *hunt, const DamaBoard *board, int32_t ply,
                                 int32_t sacrifices, int32_t alpha, int32_t beta) {
  DamaSearcher *self = hunt->searcher;
  if (!dama_path_visit(self, ply) || !board->us || is_last_pair(*board) ||
      dama_path_is_full(self, ply))
    return FAILED;
  const DamaBitboard capturers = dama_capturers(*board);
  if (capturers)
    return attack(hunt, *board, ply, dama_path_captures(self, *board, capturers), sacrifices, alpha,
                  beta);
  const int32_t missing = hunt->goal - dama_board_lead(*board);
  if (missing <= 0)
    return search_leaf(hunt, board, ply, alpha, beta);
  if (is_out_of_reach(*board, missing, sacrifices) || self->nodes > hunt->last_node)
    return FAILED;

  /* Sacrifices can come in many orders. Where no line reached the goal, none will in any window. */
  const uint64_t key = dama_board_key(*board, self->search->rules) +
                       (uint64_t)missing * UINT64_C(0x9e3779b97f4a7c15);
  uint32_t *barren = &self->history.barren[key >> (64 - DAMA_BARREN_BITS)];
  const uint32_t stamp = (uint32_t)key << SACRIFICE_BITS;
  if (*barren - stamp <= MOST_SACRIFICES && *barren - stamp >= (uint32_t)sacrifices)
    return FAILED;
  const uint32_t leaves = hunt->leaves;
  const size_t count = generate_forcing(*board, self->stack + self->stack_used);
  const int32_t best = attack(hunt, *board, ply, count, sacrifices - 1, alpha, beta);
  if (hunt->leaves == leaves && !self->stopped && self->nodes <= hunt->last_node)
    *barren = stamp + MIN(sacrifices, MOST_SACRIFICES);
  return best;
}

int32_t DAMA_ISA_NAME(dama_hunt_move)(DamaHunt *hunt, DamaMove move, int32_t sacrifices,
                                      int32_t alpha, int32_t beta) {
  DamaSearcher *self = hunt->searcher;
  self->stack[self->stack_used] = move;
  return attack(hunt, dama_board_of(self->search->position), 0, 1, sacrifices - 1, alpha, beta);
}
