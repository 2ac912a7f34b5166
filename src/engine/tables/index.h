/* Where a board's value stands in a table of all boards with the same number of pieces: the
 * built-in one for three, and the released file for four. Each board shares its entry with its
 * mirror image.
 *
 * A piece has a code below 120: its kind and square, as its own side sees them. The side with fewer
 * pieces (with two each, the side to move) decides on mirroring and gives the high part of the
 * index. The rank of the other side's combination of codes gives the low part. */
#pragma once

#include "engine/tables/value.h"

enum {
  DAMA_HALF_CODES = 60, /* on files a to d: 32 for kings, then 28 for men */
  DAMA_CODES = 2 * DAMA_HALF_CODES,
  DAMA_CODE_PAIRS = DAMA_CODES * (DAMA_CODES - 1) / 2,
  DAMA_CODE_TRIPLES = DAMA_CODE_PAIRS * (DAMA_CODES - 2) / 3,
  DAMA_THREE_PIECE_ENTRIES = 2 * DAMA_HALF_CODES * DAMA_CODE_PAIRS,
  DAMA_LONE_PIECE_ENTRIES = 2 * DAMA_HALF_CODES * DAMA_CODE_TRIPLES,
  DAMA_FOUR_PIECE_ENTRIES =
      DAMA_LONE_PIECE_ENTRIES + DAMA_HALF_CODES * DAMA_HALF_CODES * DAMA_CODE_PAIRS,
};

/* `flip` is 56 for the opponent's pieces, and has 7 added in the mirror image. */
DAMA_INLINE uint32_t dama_piece_code(DamaBitboard pieces, DamaBitboard kings, uint32_t flip) {
  const uint32_t first = dama_first_square(pieces);
  const uint32_t square = first ^ flip;
  const uint32_t right = square >> 2 & 1;
  const uint32_t man = ~kings >> first & 1;
  return right * DAMA_HALF_CODES + man * 32 + (square >> 3) * 4 + ((square ^ right * 7) & 3);
}

/* The rank of two or three pieces among all such sets. */
DAMA_INLINE uint32_t dama_combination(DamaBitboard pieces, DamaBitboard kings, uint32_t flip) {
  const uint32_t a = dama_piece_code(pieces, kings, flip);
  pieces &= pieces - 1;
  const uint32_t b = dama_piece_code(pieces, kings, flip);
  pieces &= pieces - 1;
  uint32_t low = a < b ? a : b;
  uint32_t high = a < b ? b : a;
  if (!pieces)
    return high * (high - 1) / 2 + low;
  const uint32_t c = dama_piece_code(pieces, kings, flip);
  low = c < low ? c : low;
  high = c > high ? c : high;
  const uint32_t middle = a + b + c - low - high;
  return high * (high - 1) * (high - 2) / 6 + middle * (middle - 1) / 2 + low;
}

DAMA_INLINE uint32_t dama_two_each_index(DamaBoard board) {
  const uint32_t a = dama_piece_code(board.us, board.kings, 0);
  const uint32_t b = dama_piece_code(board.us & (board.us - 1), board.kings, 0);
  const bool a_leads = a % DAMA_HALF_CODES > b % DAMA_HALF_CODES;
  const uint32_t high = (a_leads ? a : b) % DAMA_HALF_CODES;
  const uint32_t low = (a_leads ? b : a) % DAMA_HALF_CODES;
  const bool same_half = (a < DAMA_HALF_CODES) == (b < DAMA_HALF_CODES);
  const uint32_t pair = same_half ? high * DAMA_HALF_CODES + low : low * DAMA_HALF_CODES + high;
  const uint32_t flip = (a_leads ? a : b) < DAMA_HALF_CODES ? 56 : 63;
  uint32_t others = dama_combination(board.them, board.kings, flip);
  if (high == low) {
    const uint32_t mirrored = dama_combination(board.them, board.kings, flip ^ 7);
    others = mirrored < others ? mirrored : others;
  }
  return DAMA_LONE_PIECE_ENTRIES + pair * DAMA_CODE_PAIRS + others;
}

/* For a board of three or four pieces, on which both sides have some. */
DAMA_INLINE uint32_t dama_table_index(DamaBoard board) {
  const bool we_are_many = board.us & (board.us - 1);
  if (we_are_many && (board.them & (board.them - 1)))
    return dama_two_each_index(board);
  const DamaBitboard many = we_are_many ? board.us : board.them;
  const uint32_t flip = we_are_many ? 56 : 0;
  const uint32_t lone = dama_piece_code(we_are_many ? board.them : board.us, board.kings, flip);
  const uint32_t high = we_are_many * DAMA_HALF_CODES + lone % DAMA_HALF_CODES;
  return high * (dama_count(many) == 2 ? DAMA_CODE_PAIRS : DAMA_CODE_TRIPLES) +
         dama_combination(many, board.kings, flip ^ (lone < DAMA_HALF_CODES ? 56 : 63));
}
