/* What can be checked of every puzzle without a search; dama-puzzles verify does the rest. */
#include "learn/puzzles.h"

static void test_solutions(void) {
  g_autoptr(GArray) entries = dama_puzzles_list();
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzleEntry *entry = &g_array_index(entries, DamaPuzzleEntry, i);
    const DamaPuzzle puzzle = dama_puzzle_read(entry);
    g_assert_cmpint(entry->rating, >=, i > 0 ? entry[-1].rating : 1);
    for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
      DamaPosition position = puzzle.position;
      position.rules = rules;
      for (uint32_t ply = 0; ply < puzzle.length; ply++) {
        DamaMove move = puzzle.moves[ply];
        g_assert_cmpint(dama_outcome(&position, 1, NULL), ==, DAMA_OUTCOME_NONE);
        g_assert_true(dama_move_complete(&position, &move));
        position = dama_play(&position, move);
      }
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/puzzles/solutions", test_solutions);
  return g_test_run();
}
