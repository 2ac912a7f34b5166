/* Values are found in the order of their plies. A board is won once a move leads to a lost one, and
 * lost once all its moves lead to won ones. Both steps take a whole row at a time: a move of any
 * piece but the runner joins two rows, for all the runner's squares that are not in its way.
 * Compiled once for each instruction set. */
#include "engine/tables/solve.h"

#include "engine/tables/index.h"

#include <stdatomic.h>
#include <string.h>

enum { REPORT_EVERY = 4096, BATCH_ROWS = 1024, MOST_LINKS = 2 * 4 * 14 };

/* The share of the time that goes to captures and crownings. */
#define SET_UP_SHARE 0.6

/* Rows are counted through both halves. */
typedef struct {
  const DamaSolveTask *task;
  const DamaSlice *slice;
  DamaBitboard *sets[DAMA_KINDS]; /* by rank */
  /* While a board is open, this is what its best crowning is worth, or else DAMA_VALUE_LOST. */
  DamaTableValue *values;
  DamaBitboard *quiet;
  DamaBitboard *open;
  DamaBitboard *won;   /* by the ply in hand */
  DamaTableValue *due; /* a row's least value that is yet to be passed on, or 0 */
  uint8_t *doubted;    /* whether a move of an open board was just found to lose */
  /* One more than each four-piece value that was looked up: captures ask for each many times. */
  _Atomic uint8_t *four_pieces;
  _Atomic uint32_t rows_taken; /* by the threads that set them up */
  _Atomic DamaSolveStatus status;
  uint32_t work;
  double fraction;
} Solver;

/* A row in the other half that one move leads to or from. */
typedef struct {
  uint32_t row;
  bool mirrored;
  DamaBitboard path; /* where the runner would be in the way */
} Link;

static bool goes_on(Solver *self) {
  return ++self->work % REPORT_EVERY || !self->task->progress ||
         self->task->progress(self->fraction, self->task->progress_data);
}

static DamaTableValue *values_of(const Solver *self, uint32_t row) {
  return self->values + (size_t)row * DAMA_ROW_VALUES;
}

static DamaPieceSets pieces_of(const Solver *self, uint32_t row) {
  DamaPieceSets others;
  for (uint32_t kind = 0; kind < DAMA_KINDS; kind++)
    others.sets[kind] =
        self->sets[kind][row / self->slice->strides[kind] % self->slice->ranks[kind]];
  return others;
}

static DamaBitboard occupied_by(const DamaPieceSets *pieces) {
  return pieces->sets[0] | pieces->sets[1] | pieces->sets[2] | pieces->sets[3];
}

static uint32_t other_half(const Solver *self, uint32_t row) {
  return row < self->slice->rows ? row + self->slice->rows : row - self->slice->rows;
}

static DamaDirection way_of(uint32_t kind, bool backward) {
  return (kind >> 1) ^ backward ? DAMA_SOUTH : DAMA_NORTH;
}

/* The squares from which a plain move of the runner reaches one of `targets`. */
static DamaBitboard runner_origins(const Solver *self, DamaBitboard targets, DamaBitboard empty) {
  const uint32_t kind = self->slice->runner;
  if (!(kind & 1))
    return empty & (dama_step(targets, DAMA_EAST) | dama_step(targets, DAMA_WEST) |
                    dama_step(targets, way_of(kind, true)));
  DamaBitboard origins = 0;
#pragma GCC unroll 4
  for (DamaDirection direction = DAMA_EAST; direction < DAMA_NO_DIRECTION; direction++) {
    DamaBitboard ray = targets;
#pragma GCC unroll 7
    for (int32_t i = 0; i < 7; i++)
      origins |= ray = dama_step(ray, direction) & empty;
  }
  return origins;
}

/* Adds the link for a piece of `kind` that has moved to give `others`. `base` is the row before,
 * less that kind's digit. */
DAMA_INLINE size_t link_move(const Solver *self, const DamaPieceSets *others, uint32_t kind,
                             uint32_t base, DamaBitboard path, Link *links) {
  const DamaSlice *slice = self->slice;
  const DamaBitboard set = others->sets[kind];
  if (kind != slice->lead) {
    links[0] = (Link){base + dama_set_rank(set, kind) * slice->strides[kind], false, path};
    return 1;
  }
  const uint32_t half = base < slice->rows ? 0 : slice->rows;
  const DamaBitboard mirror = dama_flip_files(set);
  size_t count = 0;
  if (set <= mirror)
    links[count++] = (Link){base + dama_set_rank(set, kind) * slice->strides[kind], false, path};
  if (mirror <= set)
    links[count++] = (Link){half + dama_slice_row(slice, others, true), true, path};
  return count;
}

/* The plain moves from a row, or `backward` those into it, but for the runner's and crownings. */
static size_t find_links(const Solver *self, uint32_t row, DamaPieceSets others, bool backward,
                         Link *links) {
  const DamaBitboard occupied = occupied_by(&others);
  const uint32_t men = 2 * ((row >= self->slice->rows) ^ backward);
  size_t count = 0;
  for (uint32_t kind = men; kind <= men + 1; kind++) {
    const DamaBitboard set = others.sets[kind];
    const DamaBitboard empty = ~occupied & dama_kind_squares(kind);
    const uint32_t base =
        other_half(self, row) - dama_set_rank(set, kind) * self->slice->strides[kind];
    DAMA_FOR_EACH_SQUARE (from, set) {
#pragma GCC unroll 4
      for (DamaDirection direction = DAMA_EAST; direction < DAMA_NO_DIRECTION; direction++) {
        if (kind == men && direction == way_of(kind, !backward))
          continue;
        DamaBitboard path = 0;
        for (DamaBitboard to = dama_step(dama_bit(from), direction); to & empty;
             to = kind == men ? 0 : dama_step(to, direction)) {
          path |= to;
          others.sets[kind] = set ^ dama_bit(from) ^ to;
          count += link_move(self, &others, kind, base, path, links + count);
        }
      }
    }
    others.sets[kind] = set;
  }
  return count;
}

static void make_due(Solver *self, uint32_t row, DamaTableValue value) {
  if (!self->due[row] || value < self->due[row])
    self->due[row] = value;
}

static void find_next_due(Solver *self, uint32_t row, DamaTableValue after) {
  const DamaTableValue *values = values_of(self, row);
  /* Those that are not above `after` wrap round to the top. */
  uint8_t least = UINT8_MAX - after;
  for (size_t i = 0; i < DAMA_ROW_VALUES; i++) {
    const uint8_t distance = values[i] - after - 1;
    least = distance < least ? distance : least;
  }
  self->due[row] = least + after + 1;
}

DAMA_INLINE bool look_up_smaller(void *data, DamaBoard board, DamaTableValue *value) {
  const Solver *self = data;
  const DamaSolveTask *task = self->task;
  if (!board.us || dama_count(board.us | board.them) < 4)
    return task->look_up(task->look_up_data, board, value);
  _Atomic uint8_t *known = &self->four_pieces[dama_table_index(board)];
  *value = atomic_load_explicit(known, memory_order_relaxed) - 1;
  if (*value != UINT8_MAX)
    return true;
  if (!task->look_up(task->look_up_data, board, value))
    return false;
  atomic_store_explicit(known, *value + 1, memory_order_relaxed);
  return true;
}

static bool crowning_value(const DamaSolveTask *task, DamaBoard board, DamaTableValue *value) {
  const DamaBitboard ends = dama_step(board.us & ~board.kings, DAMA_NORTH) & DAMA_TOP_RANK;
  *value = DAMA_VALUE_LOST;
  DAMA_FOR_EACH_SQUARE (to, ends & ~(board.us | board.them)) {
    DamaTableValue reply = 0;
    if (!task->look_up(task->look_up_data, dama_board_play(board, (DamaMove){0, to - 8, to, true}),
                       &reply))
      return false;
    *value = dama_value_choose(*value, reply);
  }
  return true;
}

/* Captures and crownings leave the slice, so what they are worth is known from the start. */
static bool set_up(Solver *self, uint32_t row) {
  const DamaSolveTask *task = self->task;
  const DamaPieceSets others = pieces_of(self, row);
  const DamaBitboard squares = dama_slice_runner_squares(self->slice, &others);
  if (!squares)
    return true;
  DamaTableValue *values = values_of(self, row);
  DamaBitboard quiet = 0;
  DAMA_FOR_EACH_SQUARE (runner, squares) {
    const DamaBoard board = dama_slice_board(self->slice, others, runner, row >= self->slice->rows);
    const DamaBitboard capturers = dama_capturers(board);
    quiet |= capturers ? 0 : dama_bit(runner);
    if (!(capturers ? dama_capture_value(board, task->rules, capturers, look_up_smaller, self,
                                         &values[runner])
                    : crowning_value(task, board, &values[runner])))
      return false;
  }
  self->open[row] = self->quiet[row] = quiet;
  self->doubted[row] = true;
  find_next_due(self, row, DAMA_VALUE_LOST);
  return true;
}

static void set_up_rows(uint32_t thread, void *data) {
  Solver *self = data;
  const DamaSolveTask *task = self->task;
  const uint32_t rows = 2 * self->slice->rows;
  while (self->status == DAMA_SOLVE_DONE) {
    const uint32_t first = atomic_fetch_add(&self->rows_taken, BATCH_ROWS);
    if (first >= rows)
      return;
    for (uint32_t row = first; row < first + BATCH_ROWS && row < rows; row++)
      if (!set_up(self, row)) {
        self->status = DAMA_SOLVE_NO_VALUE;
        return;
      }
    if (thread == 0 && task->progress &&
        !task->progress(SET_UP_SHARE * first / rows, task->progress_data))
      self->status = DAMA_SOLVE_CANCELLED;
  }
}

/* Gives `value`, an odd one, to the open boards of a row whose plain moves all lose. */
static void find_losses(Solver *self, uint32_t row, DamaTableValue value) {
  self->doubted[row] = false;
  const DamaPieceSets others = pieces_of(self, row);
  DamaBitboard lost = self->open[row];
  if (self->slice->runner >> 1 == (row >= self->slice->rows)) {
    const DamaBitboard empty = ~occupied_by(&others) & dama_kind_squares(self->slice->runner);
    lost &= ~runner_origins(self, empty & ~self->won[other_half(self, row)], empty);
  }
  Link links[MOST_LINKS];
  const size_t count = lost ? find_links(self, row, others, false, links) : 0;
  for (size_t i = 0; i < count && lost; i++) {
    const DamaBitboard won = self->won[links[i].row];
    lost &= (links[i].mirrored ? dama_flip_files(won) : won) | links[i].path;
  }
  DamaTableValue *values = values_of(self, row);
  DAMA_FOR_EACH_SQUARE (runner, lost)
    if (values[runner] % 2) {
      values[runner] = values[runner] > value ? values[runner] : value;
      self->open[row] ^= dama_bit(runner);
      make_due(self, row, values[runner]);
    }
}

/* Tells the boards at `places` in a row that one of their moves leads to `value`. */
DAMA_INLINE void inform(Solver *self, uint32_t row, DamaBitboard places, DamaTableValue value) {
  places &= self->open[row];
  if (!places)
    return;
  if (dama_value_wins(value)) {
    self->doubted[row] = true;
    return;
  }
  self->open[row] ^= places;
  DamaTableValue *values = values_of(self, row);
  DAMA_FOR_EACH_SQUARE (runner, places)
    values[runner] = value + 1;
  make_due(self, row, value + 1);
}

static DamaBitboard places_of(const DamaTableValue *values, DamaTableValue value) {
  DamaBitboard places = 0;
  for (size_t rank = 0; rank < 8; rank++) {
    uint64_t equal = 0;
#pragma GCC unroll 8
    for (size_t file = 0; file < 8; file++)
      equal |= (uint64_t)values[8 * rank + file] << 8 * file;
    equal ^= value * DAMA_FILE_A;
    /* Sets the top bit of each byte that is 0, then gathers those bits. */
    equal = ~(((equal & ~DAMA_FILE_H) + ~DAMA_FILE_H) | equal) & DAMA_FILE_H;
    places |= equal * UINT64_C(0x0002040810204081) >> 56 << 8 * rank;
  }
  return places;
}

/* Passes `value` on from the boards of a row that have it to those one move earlier. */
static void pass_on(Solver *self, uint32_t row, DamaTableValue value) {
  DamaBitboard places = places_of(values_of(self, row), value);
  find_next_due(self, row, value);
  if (dama_value_wins(value)) {
    self->won[row] |= places;
    self->open[row] &= ~places;
  }
  places &= ~self->open[row];
  if (!places)
    return;
  const DamaPieceSets others = pieces_of(self, row);
  if (self->slice->runner >> 1 != (row >= self->slice->rows))
    inform(self, other_half(self, row), runner_origins(self, places, ~occupied_by(&others)), value);
  Link links[MOST_LINKS];
  const size_t count = find_links(self, row, others, true, links);
  for (size_t i = 0; i < count; i++)
    __builtin_prefetch(&self->open[links[i].row]);
  for (size_t i = 0; i < count; i++) {
    const DamaBitboard clear = places & ~links[i].path;
    inform(self, links[i].row, links[i].mirrored ? dama_flip_files(clear) : clear, value);
  }
}

/* Calls `visit` for each row that has `mark` in `marks`. */
DAMA_INLINE bool sweep(Solver *self, const uint8_t *marks, uint8_t mark,
                       void (*visit)(Solver *, uint32_t, DamaTableValue), DamaTableValue value) {
  const uint8_t *const end = marks + 2 * (size_t)self->slice->rows;
  for (const uint8_t *at = marks; at < end; at++) {
    if (*at != mark && !(at = memchr(at, mark, end - at)))
      break;
    visit(self, at - marks, value);
    if (!goes_on(self))
      return false;
  }
  return true;
}

static DamaSolveStatus solve(Solver *self) {
  const uint32_t rows = 2 * self->slice->rows;
  if (self->task->threads > 1)
    self->task->parallel(self->task->threads, set_up_rows, self);
  else
    set_up_rows(0, self);
  if (self->status != DAMA_SOLVE_DONE)
    return self->status;
  self->fraction = SET_UP_SHARE;
  /* The last value stays free, so that one more ply can be added to any other. */
  for (uint32_t value = 1; value < UINT8_MAX; value++) {
    if (value % 2 && !sweep(self, self->doubted, true, find_losses, value))
      return DAMA_SOLVE_CANCELLED;
    if (!sweep(self, self->due, value, pass_on, value))
      return DAMA_SOLVE_CANCELLED;
    self->fraction += (1 - self->fraction) / 16;
  }
  if (memchr(self->due, UINT8_MAX, rows) || memchr(self->doubted, true, rows))
    return DAMA_SOLVE_TOO_LONG;
  for (uint32_t row = 0; row < rows; row++)
    DAMA_FOR_EACH_SQUARE (runner, self->open[row])
      values_of(self, row)[runner] = DAMA_VALUE_DRAW;
  return DAMA_SOLVE_DONE;
}

DamaSolveStatus DAMA_ISA_NAME(dama_solve)(const DamaSolveTask *task, DamaSolution *solution) {
  const DamaSlice *slice = &task->slice;
  const size_t rows = 2 * (size_t)slice->rows;
  /* Half of the rows are unused. Their pages are never written, and so take no memory. */
  Solver self = {task,
                 slice,
                 .values = calloc(rows, DAMA_ROW_VALUES),
                 .quiet = calloc(rows, sizeof(DamaBitboard)),
                 .open = calloc(rows, sizeof(DamaBitboard)),
                 .won = calloc(rows, sizeof(DamaBitboard)),
                 .due = calloc(rows, 1),
                 .doubted = calloc(rows, 1),
                 .four_pieces = calloc(DAMA_FOUR_PIECE_ENTRIES, 1)};
  bool fits = self.values && self.quiet && self.open && self.won && self.due && self.doubted &&
              self.four_pieces;
  for (uint32_t kind = 0; kind < DAMA_KINDS && fits; kind++) {
    self.sets[kind] = calloc(slice->ranks[kind], sizeof(DamaBitboard));
    fits = self.sets[kind] != NULL;
    for (uint32_t rank = 0; fits && rank < slice->ranks[kind]; rank++)
      self.sets[kind][rank] = dama_slice_set(slice, kind, rank);
  }
  const DamaSolveStatus status = fits ? solve(&self) : DAMA_SOLVE_NO_MEMORY;
  *solution = (DamaSolution){self.values, self.quiet};
  for (uint32_t kind = 0; kind < DAMA_KINDS; kind++)
    free(self.sets[kind]);
  free(self.open);
  free(self.won);
  free(self.due);
  free(self.doubted);
  free((void *)self.four_pieces);
  return status;
}
