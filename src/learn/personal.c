#include "learn/personal.h"

#include "review/trade.h"

#include <string.h>

static bool misses_combination(const DamaVerdict *verdict) {
  return dama_judgement_is_bad(verdict->judgement) &&
         verdict->kind == DAMA_MISTAKE_MISSES_COMBINATION;
}

/* The whole of a missed combination, or else just the better move. */
static uint32_t solution_length(const DamaPosition *before, const DamaVerdict *verdict) {
  const uint32_t plies = misses_combination(verdict) ? verdict->best.length : 1;
  const uint32_t length =
      dama_combination_length(before, verdict->best.moves, MIN(plies, DAMA_PUZZLE_MAX_PLIES));
  return MAX(length, 1);
}

static bool contains(const GArray *puzzles, uint64_t key) {
  for (guint i = 0; i < puzzles->len; i++)
    if (g_array_index(puzzles, DamaPuzzle, i).key == key)
      return true;
  return false;
}

void dama_personal_puzzles_add(GArray *puzzles, const DamaReview *review, DamaSide side) {
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
    const DamaPosition *before = &dama_review_positions(review)[ply - 1];
    const DamaVerdict *verdict = dama_review_verdict(review, ply);
    if (before->turn != side ||
        (verdict->judgement != DAMA_JUDGEMENT_BLUNDER && !misses_combination(verdict)))
      continue;
    DamaPuzzle puzzle = {.key = dama_position_hash(before),
                         .position = *before,
                         .length = solution_length(before, verdict)};
    memcpy(puzzle.moves, verdict->best.moves, puzzle.length * sizeof(DamaMove));
    if (!contains(puzzles, puzzle.key))
      g_array_append_val(puzzles, puzzle);
  }
}
