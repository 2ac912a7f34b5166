/* The steps that the full search and the hunt both take along a line of play. Like them, it is
 * compiled once for each instruction set. */
#pragma once

#include "engine/search.h"

/* The room on the move stack that any node may need. */
enum { DAMA_STACK_RESERVE = 2048 };

/* Negamax with a fail-soft score. At depth 0 it may still hunt, and below that it only captures. */
int32_t DAMA_ISA_NAME(dama_search_node)(DamaSearcher *self, const DamaBoard *board, int32_t ply,
                                        int32_t depth, int32_t alpha, int32_t beta);

/* A search in which one side plays only captures and moves that force one. */
typedef struct {
  DamaSearcher *searcher;
  int32_t goal;       /* the lead in material at which a line ends, and is worth a full search */
  int32_t depth;      /* of that search */
  uint64_t last_node; /* it gives up here: with many kings, most moves force a capture */
  uint32_t leaves;    /* how many lines reached the goal */
} DamaHunt;

/* Both return what the hunter can force with so many sacrifices, which is a lower bound of its
 * score, or -DAMA_INFINITE. The first tries all its moves, and the second one. */
int32_t DAMA_ISA_NAME(dama_hunt)(DamaHunt *hunt, const DamaBoard *board, int32_t ply,
                                 int32_t sacrifices, int32_t alpha, int32_t beta);
int32_t DAMA_ISA_NAME(dama_hunt_move)(DamaHunt *hunt, DamaMove move, int32_t sacrifices,
                                      int32_t alpha, int32_t beta);

/* Counts a node. Returns false once the search must end. */
DAMA_INLINE bool dama_path_visit(DamaSearcher *self, int32_t ply) {
  self->frames[ply].line_length = 0;
  if (++self->nodes >= self->next_poll)
    dama_searcher_poll(self);
  return !self->stopped;
}

DAMA_INLINE bool dama_path_is_full(const DamaSearcher *self, int32_t ply) {
  return ply >= DAMA_MAX_PLY || self->stack_used > DAMA_MOVE_STACK - DAMA_STACK_RESERVE;
}

/* Prepares the next ply's frame, and returns its board. */
DAMA_INLINE DamaBoard dama_path_enter(DamaSearcher *self, DamaBoard board, int32_t ply,
                                      DamaMove move) {
  DamaFrame *next = &self->frames[ply + 1];
  next->idle = dama_board_is_progress(board, move) ? 0 : self->frames[ply].idle + 1;
  next->accumulated = false;
  next->after_capture = move.captured;
  return dama_board_play(board, move);
}

/* Makes `move` and the next ply's best line this ply's. */
DAMA_INLINE void dama_path_keep(DamaFrame *frame, DamaMove move) {
  const DamaFrame *next = frame + 1;
  frame->line[0] = move;
  frame->line_length = 1 + MIN(next->line_length, DAMA_MAX_LINE_PLIES - 1);
  memcpy(frame->line + 1, next->line, (frame->line_length - 1) * sizeof move);
}

/* Writes them to the top of the move stack, without claiming it. */
DAMA_INLINE size_t dama_path_captures(DamaSearcher *self, DamaBoard board, DamaBitboard capturers) {
  return dama_generate_captures(board, self->search->rules, capturers,
                                self->stack + self->stack_used, DAMA_STACK_RESERVE)
      .count;
}
