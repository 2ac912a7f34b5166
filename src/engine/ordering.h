/* The order in which a node's moves are tried, and what the search learns about it. */
#pragma once

#include "engine/search.h"

enum { DAMA_HISTORY_LIMIT = 8192, DAMA_TRIED = INT32_MIN, DAMA_REMEMBERED_TRIES = 32 };

/* A stored priority carries its move's place in its low bits, so one maximum finds both. */
enum { DAMA_PLACE_BITS = 12, DAMA_PICKER_LANES = 8 };

typedef struct {
  DamaSearcher *searcher;
  DamaBoard board;
  int32_t ply;
  const DamaMove *moves;
  int32_t *priorities;
  size_t count;
  size_t first; /* the table's move, which is tried before the others are even ranked */
  bool ranked;
  size_t tried;
  uint16_t order[DAMA_REMEMBERED_TRIES];
} DamaPicker;

/* A man's move by its end and direction, a king's by its end and the line it came along. */
DAMA_INLINE uint32_t dama_move_slot(DamaBoard board, DamaMove move) {
  const bool sideways = (move.from ^ move.to) < 8;
  const uint32_t way = (board.kings >> move.from & 1) * 4 + sideways * 2 + (move.from > move.to);
  return (move.captured ? DAMA_FIRST_CAPTURE_SLOT : 0) + way * 64 + move.to;
}

/* A move together with the pieces near its end, which decide whether it hangs or threatens. */
DAMA_INLINE uint32_t dama_move_shape(DamaBoard board, DamaMove move, uint32_t slot) {
  const uint64_t near = UINT64_C(0x040e1f0e04);
  const uint32_t turn = (move.to - 18) & 63;
  const uint64_t us = (board.us >> turn | board.us << (-turn & 63)) & near;
  const uint64_t them = (board.them >> turn | board.them << (-turn & 63)) & near;
  const uint64_t mixed =
      (us + (them << 5 | them >> 59) * 3 + ((uint64_t)slot << 44)) * UINT64_C(0x9e3779b97f4a7c15);
  return (mixed >> 32) * (3 << 12) >> 32;
}

/* The room that `count` moves take on the searcher's stacks: whole vectors of priorities. */
DAMA_INLINE size_t dama_picker_room(size_t count) {
  return (count + DAMA_PICKER_LANES - 1) / DAMA_PICKER_LANES * DAMA_PICKER_LANES;
}

/* `moves` is on the searcher's stack. */
DAMA_INLINE void dama_picker_init(DamaPicker *self, DamaSearcher *searcher, DamaBoard board,
                                  int32_t ply, const DamaMove *moves, size_t count, uint8_t first) {
  self->searcher = searcher;
  self->board = board;
  self->ply = ply;
  self->moves = moves;
  self->priorities = searcher->priorities + (moves - searcher->stack);
  self->count = count;
  self->first = first == DAMA_NO_MOVE ? count : first;
  self->ranked = false;
  self->tried = 0;
}

DAMA_INLINE uint32_t dama_picker_side(const DamaPicker *self) {
  return (self->searcher->search->position->turn + self->ply) & 1;
}

DAMA_INLINE void dama_picker_rank(DamaPicker *self) {
  const DamaHistory *history = &self->searcher->history;
  const DamaFrame *frame = &self->searcher->frames[self->ply];
  const uint32_t side = dama_picker_side(self);
  const uint32_t reply = history->replies[side][frame[-1].slot];
  int32_t *last = self->priorities + dama_picker_room(self->count) - DAMA_PICKER_LANES;
  for (size_t i = 0; i < DAMA_PICKER_LANES; i++)
    last[i] = DAMA_TRIED;
  for (size_t i = 0; i < self->count; i++) {
    const DamaMove move = self->moves[i];
    int32_t priority = move.crowns * DAMA_HISTORY_LIMIT;
    if (move.captured) {
      priority += dama_count(move.captured & self->board.kings) * 2 * DAMA_HISTORY_LIMIT;
    } else {
      const uint32_t slot = dama_move_slot(self->board, move);
      priority += history->moves[side][slot] +
                  history->shapes[side][dama_move_shape(self->board, move, slot)] +
                  ((slot == frame->killer) + (slot == reply)) * DAMA_HISTORY_LIMIT / 2;
    }
    self->priorities[i] = (priority + 1) * (1 << DAMA_PLACE_BITS) - 1 - (int32_t)i;
  }
  if (self->first < self->count)
    self->priorities[self->first] = DAMA_TRIED;
  self->ranked = true;
}

DAMA_INLINE int32_t dama_greatest(const int32_t *priorities, size_t count) {
#ifdef __AVX2__
  __m256i eight = _mm256_set1_epi32(DAMA_TRIED);
  for (size_t i = 0; i < count; i += DAMA_PICKER_LANES)
    eight = _mm256_max_epi32(eight, _mm256_loadu_si256((const __m256i *)(priorities + i)));
  __m128i four = _mm_max_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  four = _mm_max_epi32(four, _mm_srli_si128(four, 8));
  return _mm_cvtsi128_si32(_mm_max_epi32(four, _mm_srli_si128(four, 4)));
#else
  int32_t greatest = DAMA_TRIED;
  for (size_t i = 0; i < count; i++)
    greatest = MAX(greatest, priorities[i]);
  return greatest;
#endif
}

/* The place in `moves` of the best one that is still untried. */
DAMA_INLINE size_t dama_picker_next(DamaPicker *self) {
  size_t best = self->first;
  if (self->tried > 0 || best >= self->count) {
    if (!self->ranked)
      dama_picker_rank(self);
    const int32_t greatest = dama_greatest(self->priorities, self->count);
    best = ~greatest & ((1 << DAMA_PLACE_BITS) - 1);
    self->priorities[best] = DAMA_TRIED;
  }
  if (self->tried < DAMA_REMEMBERED_TRIES)
    self->order[self->tried] = best;
  self->tried++;
  return best;
}

DAMA_INLINE void dama_picker_learn(const DamaPicker *self, DamaMove move, int32_t bonus) {
  DamaHistory *history = &self->searcher->history;
  const uint32_t side = dama_picker_side(self);
  const uint32_t slot = dama_move_slot(self->board, move);
  int16_t *entries[] = {&history->moves[side][slot],
                        &history->shapes[side][dama_move_shape(self->board, move, slot)]};
  for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
    *entries[i] += bonus - *entries[i] * ABS(bonus) / DAMA_HISTORY_LIMIT;
}

/* Notes that the plain move just picked refuted the node, and those before it did not. */
DAMA_INLINE void dama_picker_reward(const DamaPicker *self, size_t index, int32_t depth) {
  DamaFrame *frame = &self->searcher->frames[self->ply];
  const int32_t bonus = MIN(150 * depth, 1500);
  frame->killer = dama_move_slot(self->board, self->moves[index]);
  self->searcher->history.replies[dama_picker_side(self)][frame[-1].slot] = frame->killer;
  dama_picker_learn(self, self->moves[index], bonus);
  for (size_t i = 0; i < MIN(self->tried - 1, DAMA_REMEMBERED_TRIES); i++)
    dama_picker_learn(self, self->moves[self->order[i]], -bonus);
}
