#include "engine/tables/solve.h"

#include "rules/generator.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT_EVERY = 1 << 18, MAX_CAPTURES = 64 };

typedef struct {
  DamaRules rules;
  int32_t pieces;
  uint32_t entries;
  const DamaTableValue *three;
  DamaTableValue *values;
  uint8_t *open_moves; /* not yet known to lose; 0 once the entry's value is final */
  DamaSolveProgressFunc progress;
  void *data;
  uint64_t work;
} Solver;

static void place(uint32_t code, bool ours, DamaBoard *board) {
  const uint32_t half = code % DAMA_HALF_CODES;
  const uint32_t square = (half % 32 / 4 * 8 + half % 4) ^ (code < DAMA_HALF_CODES ? 0 : 7);
  const DamaBitboard bit = dama_bit(ours ? square : square ^ 56);
  *(ours ? &board->us : &board->them) |= bit;
  board->kings |= half < 32 ? bit : 0;
}

static void place_combination(uint32_t rank, int32_t count, bool ours, DamaBoard *board) {
  for (; count > 1; count--) {
    uint32_t code = 0;
    uint32_t skipped = 0;
    for (uint32_t step = 64; step; step /= 2) {
      const uint32_t n = code + step;
      const uint32_t below = count == 3 ? n * (n - 1) * (n - 2) / 6 : n * (n - 1) / 2;
      code = below <= rank ? n : code;
      skipped = below <= rank ? below : skipped;
    }
    place(code, ours, board);
    rank -= skipped;
  }
  place(rank, ours, board);
}

bool dama_table_board(int32_t pieces, uint32_t index, DamaBoard *board) {
  *board = (DamaBoard){0};
  if (index < DAMA_LONE_PIECE_ENTRIES) {
    const uint32_t combinations = pieces == 3 ? DAMA_CODE_PAIRS : DAMA_CODE_TRIPLES;
    const bool we_are_many = index / combinations >= DAMA_HALF_CODES;
    place(index / combinations % DAMA_HALF_CODES, !we_are_many, board);
    place_combination(index % combinations, pieces - 1, we_are_many, board);
    return dama_count(board->us | board->them) == pieces;
  }
  const uint32_t pair = (index - DAMA_LONE_PIECE_ENTRIES) / DAMA_CODE_PAIRS;
  const uint32_t first = pair / DAMA_HALF_CODES;
  const uint32_t second = pair % DAMA_HALF_CODES;
  place(first > second ? first : first + DAMA_HALF_CODES, true, board);
  place(second, true, board);
  place_combination((index - DAMA_LONE_PIECE_ENTRIES) % DAMA_CODE_PAIRS, 2, false, board);
  return dama_count(board->us | board->them) == pieces &&
         (first != second || dama_two_each_index(*board) == index);
}

static bool is_symmetric(DamaBoard board) {
  return dama_flip_files(board.us) == board.us && dama_flip_files(board.them) == board.them &&
         dama_flip_files(board.kings) == board.kings;
}

static DamaTableValue best_capture(const Solver *self, DamaBoard board, DamaBitboard capturers) {
  DamaMove moves[MAX_CAPTURES];
  const size_t count =
      dama_generate_captures(board, self->rules, capturers, moves, MAX_CAPTURES).count;
  DamaTableValue best = 1;
  for (size_t i = 0; i < count; i++) {
    const DamaBoard next = dama_board_play(board, moves[i]);
    DamaTableValue value = next.us ? 0 : 1;
    if (next.us && dama_count(next.us | next.them) == 3)
      value = self->three[dama_table_index(next)];
    else if (next.us && dama_wins_last_capture(next, self->rules))
      value = 2;
    if (dama_value_better(dama_value_before(value), best))
      best = dama_value_before(value);
  }
  return best;
}

/* Each entry is visited once to be set up, and once more if it is not a draw. */
static bool count_work(Solver *self) {
  if (++self->work % REPORT_EVERY || !self->progress)
    return true;
  const double rounds = (double)self->work / self->entries;
  const double fraction = rounds < 1 ? 0.15 * rounds : 0.15 + 1.3 * (rounds - 1);
  return self->progress(fraction < 0.99 ? fraction : 0.99, self->data);
}

/* A capture leaves the table, so its value is known at once. */
static DamaTableValue set_up(Solver *self, uint32_t index) {
  DamaBoard board;
  if (!dama_table_board(self->pieces, index, &board))
    return 0;
  const DamaBitboard capturers = dama_capturers(board);
  if (capturers)
    return best_capture(self, board, capturers);
  /* On a symmetric board, a move and its mirror image lead to one entry. */
  self->open_moves[index] = dama_count_quiet(board) >> is_symmetric(board);
  return self->open_moves[index] ? 0 : 1;
}

/* The entries from which a plain move leads to `board`. Those where a capture was due instead are
 * among them, but are already final. */
static size_t find_predecessors(DamaBoard board, uint32_t *indices) {
  const DamaBoard mover = dama_board_turn(board);
  const DamaBitboard occupied = mover.us | mover.them;
  const DamaBitboard left_half = DAMA_FILE_A * 0x0f;
  size_t count = 0;
  DAMA_FOR_EACH_SQUARE (to, is_symmetric(mover) ? mover.us & left_half : mover.us) {
    const DamaBitboard piece = dama_bit(to);
    DamaBitboard as_man = dama_step(piece, DAMA_SOUTH);
    if (mover.kings & piece) {
      as_man = piece & DAMA_TOP_RANK ? as_man : 0;
      DAMA_FOR_EACH_SQUARE (from, dama_king_reach(to, occupied))
        indices[count++] = dama_table_index((DamaBoard){
            mover.us ^ piece ^ dama_bit(from), mover.them, mover.kings ^ piece ^ dama_bit(from)});
    } else {
      as_man |= dama_step(piece, DAMA_EAST) | dama_step(piece, DAMA_WEST);
    }
    DAMA_FOR_EACH_SQUARE (from, as_man & ~occupied)
      indices[count++] = dama_table_index(
          (DamaBoard){mover.us ^ piece ^ dama_bit(from), mover.them, mover.kings & ~piece});
  }
  return count;
}

/* Returns whether it gave some entry the next value. */
static bool spread(Solver *self, uint32_t index, DamaTableValue value) {
  DamaBoard board;
  dama_table_board(self->pieces, index, &board);
  uint32_t indices[DAMA_MAX_QUIET_MOVES];
  const size_t count = find_predecessors(board, indices);
  for (size_t i = 0; i < count; i++)
    __builtin_prefetch(&self->open_moves[indices[i]]);
  bool found = false;
  for (size_t i = 0; i < count; i++) {
    uint8_t *open = &self->open_moves[indices[i]];
    if (!*open)
      continue;
    *open = dama_value_wins(value) ? *open - 1 : 0;
    if (!*open) {
      assert(value < UINT8_MAX);
      self->values[indices[i]] = value + 1;
      found = true;
    }
  }
  return found;
}

static bool solve(Solver *self) {
  uint32_t longest = 0;
  for (uint32_t index = 0; index < self->entries; index++) {
    self->values[index] = set_up(self, index);
    longest = self->values[index] > longest ? self->values[index] : longest;
    if (!count_work(self))
      return false;
  }
  const DamaTableValue *const end = self->values + self->entries;
  for (uint32_t value = 1; value <= longest; value++)
    for (const DamaTableValue *at = self->values; (at = memchr(at, (int)value, end - at)); at++) {
      if (spread(self, at - self->values, value) && value == longest)
        longest++;
      if (!count_work(self))
        return false;
    }
  return true;
}

DamaTableValue *dama_table_solve(int32_t pieces, DamaRules rules, const DamaTableValue *three,
                                 DamaSolveProgressFunc progress, void *data) {
  const uint32_t entries = pieces == 3 ? DAMA_THREE_PIECE_ENTRIES : DAMA_FOUR_PIECE_ENTRIES;
  Solver self = {rules,    pieces, entries, three, malloc(entries), calloc(entries, 1),
                 progress, data};
  const bool solved = self.values && self.open_moves && solve(&self);
  free(self.open_moves);
  if (solved)
    return self.values;
  free(self.values);
  return NULL;
}
