#include "generator.h"
#include "perft.h"

#include <stdlib.h>

static void reserve(DamaMoveList *list, size_t capacity) {
  dama_move_list_clear(list);
  list->moves = malloc(capacity * sizeof *list->moves);
  if (!list->moves)
    abort();
  list->capacity = capacity;
}

static void generate(DamaBoard board, DamaRules rules, DamaMoveList *list) {
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers) {
    const size_t count = dama_count_quiet(board);
    if (count > list->capacity)
      reserve(list, count);
    list->count = dama_generate_quiet(board, list->moves);
    return;
  }
  for (;;) {
    const DamaCaptures captures =
        dama_generate_captures(board, rules, capturers, list->moves, list->capacity);
    list->count = captures.count;
    if (!captures.overflow)
      return;
    reserve(list, list->capacity * 8);
  }
}

void dama_moves(const DamaPosition *position, DamaMoveList *list) {
  list->moves = list->storage;
  list->capacity = DAMA_INLINE_MOVES;
  generate(dama_board_of(position), position->rules, list);
  for (size_t i = 0; i < list->count; i++)
    list->moves[i] = dama_move_orient(list->moves[i], position->turn);
}

void dama_move_list_clear(DamaMoveList *list) {
  if (list->moves != list->storage)
    free(list->moves);
  list->moves = list->storage;
  list->count = 0;
  list->capacity = DAMA_INLINE_MOVES;
}

bool dama_move_complete(const DamaPosition *position, DamaMove *move) {
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++)
    if (dama_move_equal(legal.moves[i], *move)) {
      *move = legal.moves[i];
      return true;
    }
  return false;
}

DamaPosition dama_play(const DamaPosition *position, DamaMove move) {
  const DamaBoard next =
      dama_board_play(dama_board_of(position), dama_move_orient(move, position->turn));
  return dama_board_position(next, dama_opponent(position->turn), position->rules);
}

bool dama_move_is_progress(const DamaPosition *position, DamaMove move) {
  return dama_board_is_progress(dama_board_of(position), dama_move_orient(move, position->turn));
}

uint64_t dama_perft(const DamaPosition *position, uint32_t depth) {
  if (depth == 0)
    return 1;
  return (dama_isa_fast_available() ? dama_perft_fast : dama_perft_portable)(
      dama_board_of(position), position->rules, depth);
}
