#include "tools/puzzles/twins.h"

/* Squares that differ: three moved pieces, or in an ending one. */
enum { NEAR_SQUARES = 6, NEAR_SQUARES_IN_ENDING = 2, FEW_PIECES = 8 };

static DamaPosition as_white(const DamaPosition *position) {
  return position->turn == DAMA_WHITE ? *position : dama_position_swap_sides(position);
}

static bool is_near(const DamaPosition *a, const DamaPosition *b) {
  const int32_t differing =
      dama_count((a->pieces[DAMA_WHITE] ^ b->pieces[DAMA_WHITE]) |
                 (a->pieces[DAMA_BLACK] ^ b->pieces[DAMA_BLACK]) | (a->kings ^ b->kings));
  const bool few = MAX(dama_count(dama_position_occupied(a)),
                       dama_count(dama_position_occupied(b))) <= FEW_PIECES;
  return differing <= (few ? NEAR_SQUARES_IN_ENDING : NEAR_SQUARES);
}

/* A square as the solver sees it, with its file counted from the first move's. */
static int32_t place(const DamaPuzzle *puzzle, DamaSquare square, int32_t direction) {
  const int32_t rank = dama_square_rank(square);
  return 16 * (puzzle->position.turn == DAMA_WHITE ? rank : 7 - rank) +
         direction * (dama_square_file(square) - dama_square_file(puzzle->moves[0].from));
}

static bool same_solution(const DamaPuzzle *a, const DamaPuzzle *b, int32_t direction) {
  if (a->length != b->length || a->length == 1)
    return false;
  for (uint32_t ply = 0; ply < a->length; ply++)
    if (place(a, a->moves[ply].from, 1) != place(b, b->moves[ply].from, direction) ||
        place(a, a->moves[ply].to, 1) != place(b, b->moves[ply].to, direction))
      return false;
  return true;
}

bool dama_puzzle_has_twin(const DamaPuzzle *puzzle, const GArray *puzzles, guint count) {
  const DamaPosition position = as_white(&puzzle->position);
  const DamaPosition mirrored = dama_position_mirror(&position);
  for (guint i = 0; i < count; i++) {
    const DamaPuzzle *other = &g_array_index(puzzles, DamaPuzzle, i);
    const DamaPosition its = as_white(&other->position);
    if (is_near(&position, &its) || is_near(&mirrored, &its) || same_solution(puzzle, other, 1) ||
        same_solution(puzzle, other, -1))
      return true;
  }
  return false;
}
