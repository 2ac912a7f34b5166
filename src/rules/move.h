/* Legal moves. */
#pragma once

#include "position.h"

/* A move is its start, its end and the pieces it takes. `from` and `to` can be the same square. */
typedef struct {
  DamaBitboard captured;
  DamaSquare from;
  DamaSquare to;
  bool crowns; /* a man becomes a king */
} DamaMove;

enum { DAMA_INLINE_MOVES = 128 };

/* It allocates only past DAMA_INLINE_MOVES, which composed positions can reach. Do not copy it. */
typedef struct {
  DamaMove *moves;
  size_t count;
  size_t capacity;
  DamaMove storage[DAMA_INLINE_MOVES];
} DamaMoveList;

/* Initialises `list` with the legal moves, in a fixed order. Release it with
 * dama_move_list_clear(). Draws are not considered here: see dama_outcome(). */
void dama_moves(const DamaPosition *position, DamaMoveList *list);
void dama_move_list_clear(DamaMoveList *list);

/* Declares the list `name`, filled for `position` and released at the end of the scope. */
#define DAMA_LEGAL_MOVES(name, position)                                                           \
  __attribute__((cleanup(dama_move_list_clear))) DamaMoveList name;                                \
  dama_moves((position), &(name))

static inline bool dama_move_equal(DamaMove a, DamaMove b) {
  return a.from == b.from && a.to == b.to && a.captured == b.captured;
}

/* Whether the start, end and captures of `move` are legal; if so, it sets `move->crowns`. */
bool dama_move_complete(const DamaPosition *position, DamaMove *move);

/* The position after a legal move. */
DamaPosition dama_play(const DamaPosition *position, DamaMove move);

/* Whether a legal move captures or takes a man forward, so that no earlier position can return. */
bool dama_move_is_progress(const DamaPosition *position, DamaMove move);

/* Counts the move sequences of `depth` plies. Only "no legal move" ends a line. */
uint64_t dama_perft(const DamaPosition *position, uint32_t depth);
