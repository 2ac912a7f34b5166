/* A slice is all boards with the same material, and this is where each stands in it.
 *
 * A slice has two halves: the stronger side to move, then the weaker. Both are seen from the
 * stronger side. One piece, the runner, gives the place in a row of 64 values, so that the solver
 * can treat a row as a bitboard. The other pieces give the row: each kind's set of squares has a
 * rank, and the ranks are the digits of the row's number.
 *
 * Of a row and its mirror image only one is used: that in which the first digit's set, the lead, is
 * the smaller number. Where the lead is symmetric, both are. */
#pragma once

#include "engine/tables/value.h"

enum { DAMA_MOST_TABLE_PIECES = 5, DAMA_ROW_VALUES = 64 };

/* A kind's lowest bit is set for kings, and its next for the second side. */
enum { DAMA_OUR_MEN, DAMA_OUR_KINGS, DAMA_THEIR_MEN, DAMA_THEIR_KINGS, DAMA_KINDS };

typedef struct {
  uint8_t counts[DAMA_KINDS];
} DamaMaterial;

typedef struct {
  DamaBitboard sets[DAMA_KINDS];
} DamaPieceSets;

typedef struct {
  DamaMaterial material; /* the stronger side first */
  uint32_t runner;       /* a kind, as is `lead` */
  uint32_t lead;
  DamaMaterial others;        /* all but the runner */
  uint32_t ranks[DAMA_KINDS]; /* how many sets each kind has */
  uint32_t strides[DAMA_KINDS];
  uint32_t rows; /* in a half, unused ones included */
} DamaSlice;

DAMA_INLINE DamaPieceSets dama_piece_sets(DamaBoard board) {
  return (DamaPieceSets){{board.us & ~board.kings, board.us & board.kings,
                          board.them & ~board.kings, board.them & board.kings}};
}

/* Quicker than dama_count() for a few squares, where that is no single instruction. */
DAMA_INLINE uint8_t dama_count_few(DamaBitboard set) {
  uint8_t count = 0;
  for (; set; set &= set - 1)
    count++;
  return count;
}

DAMA_INLINE DamaMaterial dama_material_of(DamaBoard board) {
  const DamaPieceSets pieces = dama_piece_sets(board);
  return (DamaMaterial){{dama_count_few(pieces.sets[0]), dama_count_few(pieces.sets[1]),
                         dama_count_few(pieces.sets[2]), dama_count_few(pieces.sets[3])}};
}

DAMA_INLINE int32_t dama_material_side(DamaMaterial material, size_t side) {
  return material.counts[2 * side] + material.counts[2 * side + 1];
}

DAMA_INLINE int32_t dama_material_pieces(DamaMaterial material) {
  return dama_material_side(material, 0) + dama_material_side(material, 1);
}

/* Whether the first side has fewer pieces, or as many and fewer kings. */
DAMA_INLINE bool dama_material_is_behind(DamaMaterial material) {
  const int32_t lead = dama_material_side(material, 0) - dama_material_side(material, 1);
  return lead ? lead < 0 : material.counts[DAMA_OUR_KINGS] < material.counts[DAMA_THEIR_KINGS];
}

/* With the stronger side first. */
DAMA_INLINE DamaMaterial dama_material_sorted(DamaMaterial material) {
  const uint8_t *n = material.counts;
  return dama_material_is_behind(material) ? (DamaMaterial){{n[2], n[3], n[0], n[1]}} : material;
}

/* Materials of up to five pieces, of which both sides have some, have numbers below this. */
enum { DAMA_MATERIALS = 5 * 5 * 5 * 5 };

DAMA_INLINE uint32_t dama_material_number(DamaMaterial material) {
  const uint8_t *n = material.counts;
  return ((n[0] * 5U + n[1]) * 5 + n[2]) * 5 + n[3];
}

/* All the materials of so many pieces, each after those that a crowning turns it into. Returns how
 * many, which is at most DAMA_MOST_SLICES. */
enum { DAMA_MOST_SLICES = 22 };
size_t dama_materials_list(int32_t pieces, DamaMaterial *materials);

/* Whether captures and crownings can turn `from` into `to`, whichever side is which. */
bool dama_material_leads_to(DamaMaterial from, DamaMaterial to);

/* Such as "KKM-KM". */
enum { DAMA_MATERIAL_TEXT_SIZE = sizeof "KKKKMMMM-KKKKMMMM" };
char *dama_material_format(DamaMaterial material, char text[DAMA_MATERIAL_TEXT_SIZE]);

/* For a sorted material of three to five pieces. */
DamaSlice dama_slice_new(DamaMaterial material);

/* The squares on which a piece of this kind can stand. */
DAMA_INLINE DamaBitboard dama_kind_squares(uint32_t kind) {
  return kind == DAMA_OUR_MEN     ? ~DAMA_TOP_RANK
         : kind == DAMA_THEIR_MEN ? ~dama_flip_ranks(DAMA_TOP_RANK)
                                  : ~UINT64_C(0);
}

/* The place of a set of up to four squares among those of its size, in the order of their bits. */
DAMA_INLINE uint32_t dama_set_rank(DamaBitboard set, uint32_t kind) {
  set >>= kind == DAMA_THEIR_MEN ? 8 : 0;
  if (!set)
    return 0;
  uint32_t rank = dama_first_square(set);
  if (!(set &= set - 1))
    return rank;
  uint32_t n = dama_first_square(set);
  rank += n * (n - 1) / 2;
  if (!(set &= set - 1))
    return rank;
  n = dama_first_square(set);
  rank += n * (n - 1) * (n - 2) / 6;
  if (!(set &= set - 1))
    return rank;
  n = dama_first_square(set);
  return rank + n * (n - 1) * (n - 2) * (n - 3) / 24;
}

/* The set that has this rank. */
DamaBitboard dama_slice_set(const DamaSlice *self, uint32_t kind, uint32_t rank);

/* The row of all pieces but the runner, or that of their mirror image. */
DAMA_INLINE uint32_t dama_slice_row(const DamaSlice *self, const DamaPieceSets *others,
                                    bool mirrored) {
  uint32_t row = 0;
#pragma GCC unroll 4
  for (uint32_t kind = 0; kind < DAMA_KINDS; kind++) {
    const DamaBitboard set = others->sets[kind];
    if (set)
      row += dama_set_rank(mirrored ? dama_flip_files(set) : set, kind) * self->strides[kind];
  }
  return row;
}

/* Where a board's value stands, counted through both halves. */
DAMA_INLINE uint64_t dama_slice_index(const DamaSlice *self, DamaBoard board, bool weaker_to_move) {
  DamaPieceSets others = dama_piece_sets(weaker_to_move ? dama_board_turn(board) : board);
  const DamaSquare runner = dama_first_square(others.sets[self->runner]);
  others.sets[self->runner] ^= dama_bit(runner);
  const bool mirrored = dama_flip_files(others.sets[self->lead]) < others.sets[self->lead];
  const uint64_t row = (weaker_to_move ? self->rows : 0) + dama_slice_row(self, &others, mirrored);
  return row * DAMA_ROW_VALUES + (runner ^ (mirrored ? 7 : 0));
}

/* The squares on which the runner completes a row's pieces to a board; none in an unused row. */
DamaBitboard dama_slice_runner_squares(const DamaSlice *self, const DamaPieceSets *others);

DAMA_INLINE DamaBoard dama_slice_board(const DamaSlice *self, DamaPieceSets others,
                                       DamaSquare runner, bool weaker_to_move) {
  const DamaBitboard *sets = others.sets;
  const DamaBitboard piece = dama_bit(runner);
  const DamaBoard board = {sets[0] | sets[1] | (self->runner & 2 ? 0 : piece),
                           sets[2] | sets[3] | (self->runner & 2 ? piece : 0),
                           sets[1] | sets[3] | (self->runner & 1 ? piece : 0)};
  return weaker_to_move ? dama_board_turn(board) : board;
}

/* Visits the boards of every `stride`th row of both halves, each with its index. */
typedef void DamaSliceBoardFunc(DamaBoard board, uint64_t index, void *data);
void dama_slice_foreach(const DamaSlice *self, uint32_t stride, DamaSliceBoardFunc *func,
                        void *data);
