/* A position as the side to move sees it, and the geometry of the board. Not installed.
 *
 * The ranks are reversed when Black is to move, so that all hot code is written for one side. */
#pragma once

#include "isa.h"
#include "move.h"
#include "traits.h"

typedef struct {
  DamaBitboard us; /* moves up the board */
  DamaBitboard them;
  DamaBitboard kings;
} DamaBoard;

/* A direction's opposite differs from it in the lowest bit. */
typedef enum { DAMA_EAST, DAMA_WEST, DAMA_NORTH, DAMA_SOUTH, DAMA_NO_DIRECTION } DamaDirection;

#define DAMA_FILE_A UINT64_C(0x0101010101010101)
#define DAMA_FILE_H UINT64_C(0x8080808080808080)
#define DAMA_TOP_RANK UINT64_C(0xff00000000000000)

/* Runs the statement that follows with `square` set to each member of `set`, lowest first. */
#define DAMA_FOR_EACH_SQUARE(square, set)                                                          \
  for (DamaBitboard square##_rest = (set), (square) = 0;                                           \
       square##_rest && ((square) = dama_first_square(square##_rest), true);                       \
       square##_rest &= square##_rest - 1)

DAMA_INLINE DamaBitboard dama_flip_ranks(DamaBitboard set) {
  return __builtin_bswap64(set);
}

DAMA_INLINE DamaBitboard dama_flip_files(DamaBitboard set) {
  set = (set >> 1 & UINT64_C(0x5555555555555555)) | (set & UINT64_C(0x5555555555555555)) << 1;
  set = (set >> 2 & UINT64_C(0x3333333333333333)) | (set & UINT64_C(0x3333333333333333)) << 2;
  return (set >> 4 & UINT64_C(0x0f0f0f0f0f0f0f0f)) | (set & UINT64_C(0x0f0f0f0f0f0f0f0f)) << 4;
}

DAMA_INLINE DamaBitboard dama_step(DamaBitboard set, DamaDirection direction) {
  switch (direction) {
  case DAMA_EAST:
    return (set & ~DAMA_FILE_H) << 1;
  case DAMA_WEST:
    return (set & ~DAMA_FILE_A) >> 1;
  case DAMA_NORTH:
    return set << 8;
  default:
    return set >> 8;
  }
}

/* The empty squares in a line from `square`, up to the first piece. */
DAMA_INLINE DamaBitboard dama_slide(DamaSquare square, DamaDirection direction,
                                    DamaBitboard occupied) {
  if (direction == DAMA_EAST || direction == DAMA_NORTH) {
    const DamaBitboard ray = direction == DAMA_EAST ? (dama_bit(square | 7) - dama_bit(square)) << 1
                                                    : (DAMA_FILE_A << 8) << square;
    const DamaBitboard blockers = ray & occupied;
    return ray & ~blockers & (blockers - 1);
  }
  const DamaBitboard ray = direction == DAMA_WEST ? dama_bit(square) - dama_bit(square & 56)
                                                  : (DAMA_FILE_H >> 8) >> (63 - square);
  return ray & ~occupied & ~UINT64_C(0) << (63 - __builtin_clzll((ray & occupied) | 1));
}

DAMA_INLINE DamaBitboard dama_king_reach(DamaSquare square, DamaBitboard occupied) {
  return dama_slide(square, DAMA_EAST, occupied) | dama_slide(square, DAMA_WEST, occupied) |
         dama_slide(square, DAMA_NORTH, occupied) | dama_slide(square, DAMA_SOUTH, occupied);
}

/* The same pieces with the other side to move. */
DAMA_INLINE DamaBoard dama_board_turn(DamaBoard board) {
  return (DamaBoard){dama_flip_ranks(board.them), dama_flip_ranks(board.us),
                     dama_flip_ranks(board.kings)};
}

DAMA_INLINE DamaBoard dama_board_of(const DamaPosition *position) {
  const DamaBoard white = {position->pieces[DAMA_WHITE], position->pieces[DAMA_BLACK],
                           position->kings};
  return position->turn == DAMA_WHITE ? white : dama_board_turn(white);
}

DAMA_INLINE DamaPosition dama_board_position(DamaBoard board, DamaSide turn, DamaRules rules) {
  const DamaBoard white = turn == DAMA_WHITE ? board : dama_board_turn(board);
  return (DamaPosition){{white.us, white.them}, white.kings, turn, rules};
}

/* Converts a move between a position's squares and its board's, in either direction. */
DAMA_INLINE DamaMove dama_move_orient(DamaMove move, DamaSide turn) {
  if (turn == DAMA_WHITE)
    return move;
  return (DamaMove){dama_flip_ranks(move.captured), move.from ^ 56, move.to ^ 56, move.crowns};
}

/* The board after a legal move, as the opponent sees it. */
DAMA_INLINE DamaBoard dama_board_play(DamaBoard board, DamaMove move) {
  const DamaBitboard from = dama_bit(move.from);
  const DamaBitboard king = (board.kings >> move.from & 1) | move.crowns;
  return dama_board_turn((DamaBoard){(board.us ^ from) | dama_bit(move.to),
                                     board.them ^ move.captured,
                                     (board.kings & ~(from | move.captured)) | king << move.to});
}

/* Mixes the bits of a word: the finaliser of SplitMix64. */
DAMA_INLINE uint64_t dama_mix(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

DAMA_INLINE bool dama_board_is_progress(DamaBoard board, DamaMove move) {
  return move.captured || (move.to == move.from + 8 && !(board.kings & dama_bit(move.from)));
}

/* Of the side to move, in men, of which a king is worth three. */
DAMA_INLINE int32_t dama_board_lead(DamaBoard board) {
  return dama_count(board.us) - dama_count(board.them) +
         2 * (dama_count(board.us & board.kings) - dama_count(board.them & board.kings));
}
