/* The one move generator: the library, perft, the search and the tables all compile it in, each for
 * its own instruction set. Not installed. */
#pragma once

#include "board.h"

/* Sixteen kings with fourteen squares each. Captures have no such small bound. */
enum { DAMA_MAX_QUIET_MOVES = 224 };

typedef struct {
  DamaMove *moves;
  size_t count;
  size_t capacity;
  bool overflow; /* some of the greatest captures did not fit */
  bool crown_at_once;
  bool is_man; /* the piece that is being followed, and where it began */
  DamaSquare from;
  int32_t most; /* pieces that each of `moves` takes */
} DamaCaptures;

/* Those of `men` that could make a jump. */
DAMA_INLINE DamaBitboard dama_jumping_men(DamaBitboard men, DamaBitboard them, DamaBitboard empty) {
  const DamaBitboard inner = them & ~(DAMA_FILE_A | DAMA_FILE_H);
  return men & ((empty >> 8 & them) >> 8 | (empty >> 1 & inner) >> 1 | (empty << 1 & inner) << 1);
}

/* The piece that a king on `square` could jump in one direction, if any. */
DAMA_INLINE DamaBitboard dama_king_victim(DamaSquare square, DamaDirection direction,
                                          DamaBitboard them, DamaBitboard occupied) {
  const DamaBitboard line = dama_slide(square, direction, occupied) | dama_bit(square);
  return dama_step(line, direction) & them & dama_step(~occupied, direction ^ 1);
}

/* The pieces of the side to move that can take something. */
DAMA_INLINE DamaBitboard dama_capturers(DamaBoard board) {
  const DamaBitboard occupied = board.us | board.them;
  DamaBitboard found = dama_jumping_men(board.us, board.them, ~occupied);
  DAMA_FOR_EACH_SQUARE (king, board.us & board.kings)
    if (dama_king_victim(king, DAMA_EAST, board.them, occupied) |
        dama_king_victim(king, DAMA_WEST, board.them, occupied) |
        dama_king_victim(king, DAMA_NORTH, board.them, occupied) |
        dama_king_victim(king, DAMA_SOUTH, board.them, occupied))
      found |= dama_bit(king);
  return found;
}

/* For a board with one piece each: whether the side to move takes the other and wins. If not, the
 * game is drawn. */
DAMA_INLINE bool dama_wins_last_capture(DamaBoard board, DamaRules rules) {
  return dama_rules_traits(rules)->last_capture_wins && dama_capturers(board);
}

DAMA_INLINE void dama_captures_add(DamaCaptures *self, DamaSquare to, DamaBitboard taken,
                                   bool as_king) {
  const int32_t count = dama_count(taken);
  if (count < self->most)
    return;
  if (count > self->most) {
    self->most = count;
    self->count = 0;
    self->overflow = false;
  }
  const DamaMove move = {taken, self->from, to, self->is_man && (as_king || to >= 56)};
  /* Only a king can reach one outcome by two routes. */
  if (as_king && count > 1)
    for (size_t i = self->count; i-- > 0 && self->moves[i].from == move.from;)
      if (dama_move_equal(self->moves[i], move))
        return;
  if (self->count < self->capacity)
    self->moves[self->count++] = move;
  else
    self->overflow = true;
}

static inline void dama_follow_king(DamaCaptures *self, DamaSquare square, DamaDirection direction,
                                    DamaBitboard victim, DamaBitboard them, DamaBitboard occupied,
                                    DamaBitboard taken);

DAMA_INLINE bool dama_try_king(DamaCaptures *self, DamaSquare square, DamaDirection direction,
                               DamaBitboard them, DamaBitboard occupied, DamaBitboard taken) {
  const DamaBitboard victim = dama_king_victim(square, direction, them, occupied);
  if (victim)
    dama_follow_king(self, dama_first_square(victim), direction, victim, them ^ victim,
                     occupied ^ victim, taken);
  return victim != 0;
}

/* Goes on from the jump over `victim` on `square`, which has left `them` and `occupied`. */
static inline void dama_follow_king(DamaCaptures *self, DamaSquare square, DamaDirection direction,
                                    DamaBitboard victim, DamaBitboard them, DamaBitboard occupied,
                                    DamaBitboard taken) {
  taken |= victim;
  const DamaBitboard landings = dama_slide(square, direction, occupied);
  /* Going straight on is the same from every landing square, so it is tried once. */
  bool goes_on = dama_try_king(self, square, direction, them, occupied, taken);
  DAMA_FOR_EACH_SQUARE (landing, landings) {
    if (direction >= DAMA_NORTH) {
      goes_on |= dama_try_king(self, landing, DAMA_EAST, them, occupied, taken);
      goes_on |= dama_try_king(self, landing, DAMA_WEST, them, occupied, taken);
    } else {
      goes_on |= dama_try_king(self, landing, DAMA_NORTH, them, occupied, taken);
      goes_on |= dama_try_king(self, landing, DAMA_SOUTH, them, occupied, taken);
    }
  }
  if (!goes_on)
    DAMA_FOR_EACH_SQUARE (landing, landings)
      dama_captures_add(self, landing, taken, true);
}

/* A man never crosses its own track, so `occupied` need not lose what it takes until it crowns. */
static inline void dama_follow_man(DamaCaptures *self, DamaBitboard man, DamaBitboard them,
                                   DamaBitboard occupied, DamaBitboard taken) {
  for (;;) {
    if ((man & DAMA_TOP_RANK) && self->crown_at_once) {
      const DamaSquare square = dama_first_square(man);
      occupied ^= taken;
      bool goes_on = dama_try_king(self, square, DAMA_EAST, them, occupied, taken);
      goes_on |= dama_try_king(self, square, DAMA_WEST, them, occupied, taken);
      if (!goes_on)
        dama_captures_add(self, square, taken, false);
      return;
    }
    const DamaBitboard inner = them & ~(DAMA_FILE_A | DAMA_FILE_H);
    DamaBitboard victims = (man << 8 & them & ~occupied >> 8) |
                           (man << 1 & inner & ~occupied >> 1) |
                           (man >> 1 & inner & ~occupied << 1);
    const DamaSquare square = dama_first_square(man);
    if (!victims) {
      dama_captures_add(self, square, taken, false);
      return;
    }
    for (; victims & (victims - 1); victims &= victims - 1) {
      const DamaBitboard victim = victims & -victims;
      dama_follow_man(self, dama_bit(2 * dama_first_square(victim) - square), them ^ victim,
                      occupied, taken | victim);
    }
    man = dama_bit(2 * dama_first_square(victims) - square);
    them ^= victims;
    taken |= victims;
  }
}

/* Writes the legal captures, given dama_capturers(), to `moves`. */
DAMA_INLINE DamaCaptures dama_generate_captures(DamaBoard board, DamaRules rules,
                                                DamaBitboard capturers, DamaMove *moves,
                                                size_t capacity) {
  DamaCaptures self = {.moves = moves,
                       .capacity = capacity,
                       .crown_at_once = dama_rules_traits(rules)->crowns_at_once};
  DAMA_FOR_EACH_SQUARE (from, capturers) {
    const DamaBitboard occupied = (board.us | board.them) ^ dama_bit(from);
    self.from = from;
    self.is_man = !(board.kings & dama_bit(from));
    if (self.is_man)
      dama_follow_man(&self, dama_bit(from), board.them, occupied, 0);
    else
      for (DamaDirection direction = DAMA_EAST; direction < DAMA_NO_DIRECTION; direction++)
        dama_try_king(&self, from, direction, board.them, occupied, 0);
  }
  return self;
}

/* The moves of a board without captures. `moves` has room for DAMA_MAX_QUIET_MOVES. */
DAMA_INLINE size_t dama_generate_quiet(DamaBoard board, DamaMove *moves) {
  const DamaBitboard occupied = board.us | board.them;
  const DamaBitboard men = board.us & ~board.kings;
  size_t count = 0;
  DAMA_FOR_EACH_SQUARE (to, dama_step(men, DAMA_NORTH) & ~occupied)
    moves[count++] = (DamaMove){0, to - 8, to, to >= 56};
  DAMA_FOR_EACH_SQUARE (to, dama_step(men, DAMA_EAST) & ~occupied)
    moves[count++] = (DamaMove){0, to - 1, to, false};
  DAMA_FOR_EACH_SQUARE (to, dama_step(men, DAMA_WEST) & ~occupied)
    moves[count++] = (DamaMove){0, to + 1, to, false};
  DAMA_FOR_EACH_SQUARE (from, board.us & board.kings)
    DAMA_FOR_EACH_SQUARE (to, dama_king_reach(from, occupied))
      moves[count++] = (DamaMove){0, from, to, false};
  return count;
}

/* How many moves dama_generate_quiet() would write. */
DAMA_INLINE size_t dama_count_quiet(DamaBoard board) {
  const DamaBitboard occupied = board.us | board.them;
  const DamaBitboard men = board.us & ~board.kings;
  size_t count = dama_count(dama_step(men, DAMA_NORTH) & ~occupied) +
                 dama_count(dama_step(men, DAMA_EAST) & ~occupied) +
                 dama_count(dama_step(men, DAMA_WEST) & ~occupied);
  DAMA_FOR_EACH_SQUARE (from, board.us & board.kings)
    count += dama_count(dama_king_reach(from, occupied));
  return count;
}
