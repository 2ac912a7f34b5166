#include "perft.h"

#include "generator.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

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

/* Where `men` land by one jump. */
DAMA_INLINE DamaBitboard jump(DamaBoard board, DamaBitboard men, DamaDirection direction) {
  return dama_step(dama_step(men, direction) & board.them, direction) & ~(board.us | board.them);
}

/* Most captures are one or two jumps by a man. A man has one route for each capture, so those can
 * be counted by their landing squares, direction by direction. */
DAMA_INLINE uint64_t count_moves(DamaBoard board, DamaRules rules) {
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers)
    return dama_count_quiet(board);
  /* A man that is crowned on the way can only go on along the far rank. */
  const DamaBitboard open_ends = board.them & DAMA_TOP_RANK ? DAMA_TOP_RANK : 0;
  uint64_t singles = 0;
  uint64_t doubles = 0;
  DamaBitboard may_go_on = capturers & board.kings;
  DamaBitboard second_landings[DAMA_SOUTH] = {0};
#pragma GCC unroll 3
  for (DamaDirection first = DAMA_EAST; first < DAMA_SOUTH; first++) {
    const DamaBitboard landings = jump(board, capturers, first);
    singles += dama_count(landings);
    may_go_on |= landings & open_ends;
#pragma GCC unroll 3
    for (DamaDirection second = DAMA_EAST; second < DAMA_SOUTH; second++) {
      const DamaBitboard ends = second == (first ^ 1) ? 0 : jump(board, landings, second);
      doubles += dama_count(ends);
      second_landings[second] |= ends;
    }
  }
  const DamaBitboard east = second_landings[DAMA_EAST];
  const DamaBitboard west = second_landings[DAMA_WEST];
  const DamaBitboard north = second_landings[DAMA_NORTH];
  may_go_on |= (north & open_ends) | jump(board, east | north, DAMA_EAST) |
               jump(board, west | north, DAMA_WEST) | jump(board, east | west | north, DAMA_NORTH);
  return may_go_on ? count_captures(board, rules, capturers) : doubles ? doubles : singles;
}

#ifdef __AVX2__

/* Four bitboards. */
typedef uint64_t Lanes __attribute__((vector_size(32)));

DAMA_INLINE Lanes step_lanes(Lanes set, DamaDirection direction) {
  return direction == DAMA_EAST    ? (set & ~DAMA_FILE_H) << 1
         : direction == DAMA_WEST  ? (set & ~DAMA_FILE_A) >> 1
         : direction == DAMA_NORTH ? set << 8
                                   : set >> 8;
}

/* `kings` and the empty squares in a line from them, by doubling the distance three times. */
DAMA_INLINE Lanes slide_lanes(Lanes kings, Lanes empty, DamaDirection direction) {
  const bool upward = direction == DAMA_EAST || direction == DAMA_NORTH;
  empty &= direction == DAMA_EAST   ? ~DAMA_FILE_A
           : direction == DAMA_WEST ? ~DAMA_FILE_H
                                    : UINT64_MAX;
#pragma GCC unroll 3
  for (int32_t i = 0; i < 3; i++) {
    const int32_t shift = (direction < DAMA_NORTH ? 1 : 8) << i;
    kings |= empty & (upward ? kings << shift : kings >> shift);
    empty &= upward ? empty << shift : empty >> shift;
  }
  return kings;
}

/* The number of squares on each rank, in that rank's byte. */
DAMA_INLINE Lanes count_ranks(Lanes set) {
  const __m256i counts =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const uint64_t nibbles = DAMA_FILE_A * 0x0f;
  return (Lanes)_mm256_shuffle_epi8(counts, (__m256i)(set & nibbles)) +
         (Lanes)_mm256_shuffle_epi8(counts, (__m256i)(set >> 4 & nibbles));
}

/* The moves of four boards, without a branch. A board with any capture but men's single jumps
 * counts 0, and gets its bit in `unsettled`. */
DAMA_INLINE Lanes count_lanes(Lanes us, Lanes them, Lanes kings, bool any_kings,
                              uint64_t *unsettled) {
  const Lanes empty = ~(us | them);
  const Lanes men = us & ~kings;
  Lanes ends[DAMA_SOUTH];
#pragma GCC unroll 3
  for (DamaDirection direction = DAMA_EAST; direction < DAMA_SOUTH; direction++)
    ends[direction] = step_lanes(step_lanes(men, direction) & them, direction) & empty;
  const Lanes landings = ends[DAMA_EAST] | ends[DAMA_WEST] | ends[DAMA_NORTH];
  const Lanes step_ends = empty & (Lanes)(landings == 0);
  Lanes may_go_on = landings & DAMA_TOP_RANK;
  Lanes counts = {0};
#pragma GCC unroll 3
  for (DamaDirection direction = DAMA_EAST; direction < DAMA_SOUTH; direction++) {
    may_go_on |= step_lanes(step_lanes(landings, direction) & them, direction) & empty;
    counts += count_ranks(ends[direction] | (step_lanes(men, direction) & step_ends));
  }
  if (any_kings) {
#pragma GCC unroll 4
    for (DamaDirection direction = DAMA_EAST; direction < DAMA_NO_DIRECTION; direction++) {
      const Lanes line = slide_lanes(kings, empty, direction);
      may_go_on |= step_lanes(step_lanes(line, direction) & them, direction) & empty;
      counts += count_ranks(line & step_ends);
    }
  }
  const Lanes settled = (Lanes)(may_go_on == 0);
  *unsettled = _mm256_movemask_pd((__m256d)settled) ^ 15;
  return (Lanes)_mm256_sad_epu8((__m256i)(counts & settled), _mm256_setzero_si256());
}

/* Ours after each plain move, as the opponent sees them. Returns how many. */
DAMA_INLINE size_t list_steps(DamaBoard turned, DamaBitboard *after) {
  const DamaBitboard occupied = turned.us | turned.them;
  const DamaBitboard men = turned.them & ~turned.kings;
  size_t count = 0;
  for (DamaBitboard ends = dama_step(men, DAMA_SOUTH) & ~occupied; ends; ends &= ends - 1)
    after[count++] = turned.them ^ (ends & -ends) * 0x101;
  /* The western square of each sideways step, whichever way it goes. */
  for (DamaBitboard pairs =
           (dama_step(men, DAMA_WEST) & ~occupied) | (dama_step(~occupied, DAMA_WEST) & men);
       pairs; pairs &= pairs - 1)
    after[count++] = turned.them ^ (pairs & -pairs) * 3;
  DAMA_FOR_EACH_SQUARE (from, turned.them & turned.kings)
    DAMA_FOR_EACH_SQUARE (to, dama_king_reach(from, occupied))
      after[count++] = turned.them ^ dama_bit(from) ^ dama_bit(to);
  return count;
}

/* The lines of two plies from a board with no capture due. The replies depend on where our pieces
 * stand, but not on which are kings. */
DAMA_INLINE uint64_t count_steps_and_replies(DamaBoard board, DamaRules rules) {
  const DamaBoard turned = dama_board_turn(board);
  const DamaBitboard kings = turned.us & turned.kings;
  DamaBitboard after[DAMA_MAX_QUIET_MOVES + 4];
  const size_t count = list_steps(turned, after);
  /* A full board has no moves. */
  _mm256_storeu_si256((__m256i *)&after[count], _mm256_set1_epi8(-1));

  Lanes sums = {0};
  uint64_t total = 0;
  for (size_t first = 0; first < count; first += 64) {
    uint64_t unsettled = 0;
    for (size_t i = 0; i < 64 && first + i < count; i += 4) {
      const Lanes them = (Lanes)_mm256_loadu_si256((__m256i *)&after[first + i]);
      uint64_t these = 0;
      sums += count_lanes((Lanes){0} + turned.us, them, (Lanes){0} + kings, kings, &these);
      unsettled |= these << i;
    }
    DAMA_FOR_EACH_SQUARE (i, unsettled)
      total += count_moves((DamaBoard){turned.us, after[first + i], kings}, rules);
  }
  return total + sums[0] + sums[1] + sums[2] + sums[3];
}

#endif

uint64_t count_lines(DamaBoard board, DamaRules rules, uint32_t depth) {
  if (depth == 1)
    return count_moves(board, rules);

  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  size_t count = 0;
  const DamaBitboard capturers = dama_capturers(board);
#ifdef __AVX2__
  if (depth == 2 && !capturers)
    return count_steps_and_replies(board, rules);
#endif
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
