/* The order in which a node's moves are tried, and what the search learns about it. */
#pragma once

#include "engine/path.h"

enum { DAMA_HISTORY_LIMIT = 8192, DAMA_TRIED = INT32_MIN, DAMA_REMEMBERED_TRIES = 32 };
enum { DAMA_MOST_PUT_OFF = 16 };

/* A priority is the network's logit for the move, in 1024ths, plus 256ths of its history and a
 * bonus for forcing a capture. */
enum { DAMA_HISTORY_WEIGHT = 36, DAMA_FORCING_BONUS = 500 };

/* A stored priority carries its move's place in its low bits, so one maximum finds both. */
enum { DAMA_PLACE_BITS = 12, DAMA_PICKER_LANES = 8 };

typedef struct {
  DamaSearcher *searcher;
  DamaBoard board;
  int32_t ply;
  const DamaMove *moves;
  int32_t *priorities;
  size_t count;
  size_t first;    /* the table's move, which is tried before the others are even ranked */
  bool sharp_only; /* leaves out the plain moves that neither force nor crown */
  bool ranked;
  int32_t top; /* the greatest priority, once ranked */
  int32_t gap; /* by how much the move last picked falls short of that */
  size_t tried;
  uint16_t order[DAMA_REMEMBERED_TRIES];
  bool closed; /* only the moves that were put off are left */
  size_t put_off_count;
  size_t resumed;
  struct {
    size_t index;
    int32_t gap;
  } put_off[DAMA_MOST_PUT_OFF];
} DamaPicker;

/* A man's move by its end and direction, a king's by its end and the line it came along. */
DAMA_INLINE uint32_t dama_move_slot(DamaBoard board, DamaMove move) {
  const bool sideways = (move.from ^ move.to) < 8;
  const uint32_t way = (board.kings >> move.from & 1) * 4 + sideways * 2 + (move.from > move.to);
  return way * DAMA_SQUARES + move.to;
}

/* The room that `count` moves take on the searcher's stacks: whole vectors of priorities. */
DAMA_INLINE size_t dama_picker_room(size_t count) {
  return (count + DAMA_PICKER_LANES - 1) / DAMA_PICKER_LANES * DAMA_PICKER_LANES;
}

/* `moves` is on the searcher's stack. Unless they are captures, the board has been evaluated. */
DAMA_INLINE void dama_picker_init(DamaPicker *self, DamaSearcher *searcher, DamaBoard board,
                                  int32_t ply, const DamaMove *moves, size_t count, uint8_t first,
                                  bool sharp_only) {
  self->searcher = searcher;
  self->board = board;
  self->ply = ply;
  self->moves = moves;
  self->priorities = searcher->priorities + (moves - searcher->stack);
  self->count = count;
  self->first = first == DAMA_NO_MOVE ? count : first;
  self->sharp_only = sharp_only;
  self->ranked = self->closed = false;
  self->top = self->gap = 0;
  self->tried = self->put_off_count = self->resumed = 0;
}

DAMA_INLINE int16_t *dama_picker_history(const DamaPicker *self, DamaMove move) {
  const uint32_t side = (self->searcher->search->position->turn + self->ply) & 1;
  return &self->searcher->history.moves[side][dama_move_slot(self->board, move)];
}

DAMA_INLINE int32_t dama_picker_priority(const DamaPicker *self, DamaMove move, bool forces) {
  const DamaSearcher *searcher = self->searcher;
  return dama_move_logit(&searcher->search->weights->policy,
                         &searcher->frames[self->ply].activations,
                         dama_move_traits(self->board, move, forces)) +
         *dama_picker_history(self, move) * DAMA_HISTORY_WEIGHT / 256 + forces * DAMA_FORCING_BONUS;
}

DAMA_INLINE void dama_picker_rank(DamaPicker *self) {
  const DamaBoard board = self->board;
  const bool captures = self->moves[0].captured;
  const DamaExposure exposure = captures ? (DamaExposure){0} : dama_exposure(board);
  int32_t *last = self->priorities + dama_picker_room(self->count) - DAMA_PICKER_LANES;
  for (size_t i = 0; i < DAMA_PICKER_LANES; i++)
    last[i] = DAMA_TRIED;
  int32_t top = DAMA_TRIED;
  for (size_t i = 0; i < self->count; i++) {
    const DamaMove move = self->moves[i];
    const bool forces = dama_move_forces(board, exposure, move);
    self->priorities[i] = DAMA_TRIED;
    if (self->sharp_only && !forces && !move.crowns)
      continue;
    const int32_t priority = captures ? move.crowns + 2 * dama_count(move.captured & board.kings)
                                      : dama_picker_priority(self, move, forces);
    top = MAX(top, priority);
    if (i != self->first)
      self->priorities[i] = (priority + 1) * (1 << DAMA_PLACE_BITS) - 1 - (int32_t)i;
  }
  self->top = top;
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

/* The place in `moves` of the best one that is still untried, then of those put off, or `count`. */
DAMA_INLINE size_t dama_picker_next(DamaPicker *self) {
  size_t best = self->first;
  if (self->tried > 0 || best >= self->count) {
    if (!self->ranked)
      dama_picker_rank(self);
    const int32_t greatest =
        self->closed ? DAMA_TRIED : dama_greatest(self->priorities, self->count);
    if (greatest != DAMA_TRIED) {
      self->gap = self->top - (greatest >> DAMA_PLACE_BITS);
      best = ~greatest & ((1 << DAMA_PLACE_BITS) - 1);
      self->priorities[best] = DAMA_TRIED;
    } else if (self->resumed < self->put_off_count) {
      self->closed = true;
      self->gap = self->put_off[self->resumed].gap;
      best = self->put_off[self->resumed++].index;
    } else {
      return self->count;
    }
  }
  if (self->tried < DAMA_REMEMBERED_TRIES)
    self->order[self->tried] = best;
  self->tried++;
  return best;
}

/* The move just picked was not searched after all. */
DAMA_INLINE void dama_picker_skip(DamaPicker *self) {
  self->tried--;
}

/* Neither the move just picked nor any less liked is worth a search. */
DAMA_INLINE void dama_picker_close(DamaPicker *self) {
  self->closed = true;
  dama_picker_skip(self);
}

DAMA_INLINE bool dama_picker_can_put_off(const DamaPicker *self) {
  return self->tried > 1 && !self->closed && self->put_off_count < DAMA_MOST_PUT_OFF;
}

/* The move just picked comes again after all others. */
DAMA_INLINE void dama_picker_put_off(DamaPicker *self, size_t index) {
  self->put_off[self->put_off_count].index = index;
  self->put_off[self->put_off_count++].gap = self->gap;
  dama_picker_skip(self);
}

DAMA_INLINE void dama_picker_learn(const DamaPicker *self, DamaMove move, int32_t bonus) {
  int16_t *entry = dama_picker_history(self, move);
  *entry += bonus - *entry * ABS(bonus) / DAMA_HISTORY_LIMIT;
}

/* Notes that the plain move just picked refuted the node, and those before it did not. */
DAMA_INLINE void dama_picker_reward(const DamaPicker *self, size_t index, int32_t depth) {
  const int32_t bonus = 140 * MIN(depth, 10);
  dama_picker_learn(self, self->moves[index], bonus);
  for (size_t i = 0; i < MIN(self->tried - 1, DAMA_REMEMBERED_TRIES); i++)
    dama_picker_learn(self, self->moves[self->order[i]], -bonus);
}
