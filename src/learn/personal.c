#include "learn/personal.h"

#include <string.h>

static bool misses_combination(const DamaVerdict *verdict) {
  return dama_judgement_is_bad(verdict->judgement) &&
         verdict->kind == DAMA_MISTAKE_MISSES_COMBINATION;
}

/* A combination lasts for as long as the opponent has to capture. */
static uint32_t solution_length(const DamaVerdict *verdict) {
  const DamaLine *line = &verdict->best;
  uint32_t length = 1;
  while (misses_combination(verdict) && length + 2 <= MIN(line->length, DAMA_PUZZLE_MAX_PLIES) &&
         line->moves[length].captured)
    length += 2;
  return length;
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
    DamaPuzzle puzzle = {
        .key = dama_position_hash(before), .position = *before, .length = solution_length(verdict)};
    memcpy(puzzle.moves, verdict->best.moves, puzzle.length * sizeof(DamaMove));
    if (!contains(puzzles, puzzle.key))
      g_array_append_val(puzzles, puzzle);
  }
}
