/* Squares, sides and positions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* a1 is 0, h1 is 7 and h8 is 63. */
typedef uint8_t DamaSquare;
/* A set of squares: bit n stands for square n. */
typedef uint64_t DamaBitboard;

enum { DAMA_SQUARES = 64, DAMA_NO_SQUARE = 64, DAMA_MAX_PIECES = 16 };

typedef enum { DAMA_WHITE, DAMA_BLACK } DamaSide;

typedef enum {
  /* A man that jumps onto the far rank is crowned at once and captures on as a king. */
  DAMA_RULES_CASUAL,
  /* It captures on as a man and is crowned when the move ends. */
  DAMA_RULES_TOURNAMENT,
  /* Like the tournament rules, but one piece each is no draw while a capture is due. */
  DAMA_RULES_LAST_CAPTURE,
} DamaRules;

/* How many there are. They are numbered from 0. */
#define DAMA_RULE_SETS (DAMA_RULES_LAST_CAPTURE + 1)

/* A position carries its rule set, so nothing computed from it can use the wrong one. */
typedef struct {
  DamaBitboard pieces[2]; /* men and kings, by DamaSide */
  DamaBitboard kings;     /* of both sides */
  DamaSide turn;
  DamaRules rules;
} DamaPosition;

static inline DamaSquare dama_square(int32_t file, int32_t rank) {
  return (DamaSquare)(rank * 8 + file);
}

static inline int32_t dama_square_file(DamaSquare square) {
  return square % 8;
}

static inline int32_t dama_square_rank(DamaSquare square) {
  return square / 8;
}

static inline DamaBitboard dama_bit(DamaSquare square) {
  return UINT64_C(1) << square;
}

static inline int32_t dama_count(DamaBitboard set) {
  return __builtin_popcountll(set);
}

/* The lowest square of a set that is not empty. */
static inline DamaSquare dama_first_square(DamaBitboard set) {
  return (DamaSquare)__builtin_ctzll(set);
}

static inline DamaSide dama_opponent(DamaSide side) {
  return side == DAMA_WHITE ? DAMA_BLACK : DAMA_WHITE;
}

/* The rank on which a man of `side` is crowned. */
static inline DamaBitboard dama_far_rank(DamaSide side) {
  return side == DAMA_WHITE ? UINT64_C(0xff) << 56 : UINT64_C(0xff);
}

static inline DamaBitboard dama_position_occupied(const DamaPosition *position) {
  return position->pieces[DAMA_WHITE] | position->pieces[DAMA_BLACK];
}

DamaPosition dama_position_start(DamaRules rules);

/* The rule sets must be equal too. */
bool dama_position_equal(const DamaPosition *a, const DamaPosition *b);

/* Of the pieces and the side to move, not the rule set. It is stored in users' files, so it is the
 * same on every machine and in every release. */
uint64_t dama_position_hash(const DamaPosition *position);

/* The same position with left and right exchanged. */
DamaPosition dama_position_mirror(const DamaPosition *position);
/* The same position with the colours exchanged and the ranks reversed. */
DamaPosition dama_position_swap_sides(const DamaPosition *position);

/* "casual", "tournament" or "last-capture". */
const char *dama_rules_name(DamaRules rules);
/* Reads a rule set's name in any letter case. */
bool dama_rules_parse(const char *name, DamaRules *rules);
