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

static DamaPuzzle task_at(const DamaReview *review, uint32_t ply, uint32_t length) {
  const DamaPosition *positions = dama_review_positions(review);
  DamaPuzzle task = {.key = dama_position_hash(&positions[ply - 1]),
                     .position = positions[ply - 1],
                     .past = g_array_new(FALSE, FALSE, sizeof(DamaPosition)),
                     .mistake = *dama_review_verdict(review, ply),
                     .length = length};
  g_array_append_vals(task.past, positions, ply - 1);
  memcpy(task.moves, dama_review_verdict(review, ply)->best.moves, length * sizeof(DamaMove));
  return task;
}

static void clear_puzzle(void *puzzle) {
  g_array_unref(((DamaPuzzle *)puzzle)->past);
}

GArray *dama_personal_puzzles_new(void) {
  GArray *puzzles = g_array_new(FALSE, FALSE, sizeof(DamaPuzzle));
  g_array_set_clear_func(puzzles, clear_puzzle);
  return puzzles;
}

void dama_personal_puzzles_add(GArray *puzzles, const DamaReview *review, DamaSide side) {
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
    const DamaPosition *before = &dama_review_positions(review)[ply - 1];
    const DamaVerdict *verdict = dama_review_verdict(review, ply);
    if (before->turn != side ||
        (verdict->judgement != DAMA_JUDGEMENT_BLUNDER && !misses_combination(verdict)) ||
        contains(puzzles, dama_position_hash(before)))
      continue;
    const DamaPuzzle puzzle = task_at(review, ply, solution_length(before, verdict));
    g_array_append_val(puzzles, puzzle);
  }
}

bool dama_is_mistake_to_retry(const DamaReview *review, const DamaDetails *details, uint32_t ply) {
  return dama_judgement_is_bad(dama_review_verdict(review, ply)->judgement) &&
         (!dama_mode_has_own_side(details->mode) ||
          dama_review_positions(review)[ply - 1].turn == details->own_side);
}

GArray *dama_mistakes_to_retry(const DamaReview *review, const DamaDetails *details) {
  GArray *plies = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (DamaJudgement least = DAMA_JUDGEMENT_MISTAKE;
       plies->len == 0 && least >= DAMA_JUDGEMENT_INACCURACY; least--)
    for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
      if (dama_is_mistake_to_retry(review, details, ply) &&
          dama_review_verdict(review, ply)->judgement >= least)
        g_array_append_val(plies, ply);
  return plies;
}

DamaPuzzle dama_mistake_task(const DamaReview *review, uint32_t ply) {
  return task_at(review, ply, 1);
}
