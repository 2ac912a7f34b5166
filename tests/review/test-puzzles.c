/* What can be checked of every puzzle without a search; dama-puzzles verify does the rest. */
#include "learn/puzzles.h"

static void test_solutions(void) {
  g_autoptr(GArray) puzzles = dama_puzzles_load();
  for (guint i = 0; i < puzzles->len; i++) {
    const DamaPuzzle *puzzle = &g_array_index(puzzles, DamaPuzzle, i);
    g_assert_cmpint(puzzle->rating, >=, i > 0 ? puzzle[-1].rating : 1);
    for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
      DamaPosition position = puzzle->position;
      position.rules = rules;
      for (uint32_t ply = 0; ply < puzzle->length; ply++) {
        DamaMove move = puzzle->moves[ply];
        g_assert_cmpint(dama_outcome(&position, 1, NULL), ==, DAMA_OUTCOME_NONE);
        g_assert_true(dama_move_complete(&position, &move));
        position = dama_play(&position, move);
      }
    }
  }
}

static void test_variety(void) {
  g_autoptr(GArray) puzzles = dama_puzzles_load();
  uint32_t kinds[6] = {0}; /* endings, and then by sacrifices */
  for (guint i = 0; i < puzzles->len; i++) {
    const DamaPuzzle *puzzle = &g_array_index(puzzles, DamaPuzzle, i);
    kinds[puzzle->ending ? 0 : MIN(puzzle->sacrifices, 5)]++;
  }
  g_assert_cmpuint(puzzles->len, >=, 500);
  for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
    g_assert_cmpuint(kinds[kind], >=, 20);
}

static void test_answers(void) {
  g_autoptr(GArray) puzzles = dama_puzzles_load();
  uint32_t alternatives = 0;
  for (guint i = 0; i < puzzles->len; i++) {
    const DamaPuzzle *puzzle = &g_array_index(puzzles, DamaPuzzle, i);
    DAMA_LEGAL_MOVES(legal, &puzzle->position);
    uint32_t wrong = 0;
    for (size_t m = 0; m < legal.count; m++)
      wrong += dama_puzzle_answer(puzzle, 0, legal.moves[m]) == DAMA_PUZZLE_WRONG;
    g_assert_cmpuint(wrong, ==, legal.count - 1);
    g_assert_cmpint(dama_puzzle_answer(puzzle, 0, puzzle->moves[0]), ==, DAMA_PUZZLE_RIGHT);
    for (uint32_t a = 0; a < puzzle->alternative_count; a++, alternatives++) {
      const DamaPuzzleAlternative *other = &puzzle->alternatives[a];
      g_assert_cmpint(dama_puzzle_answer(puzzle, other->ply, other->move), ==,
                      DAMA_PUZZLE_ALTERNATIVE);
    }
  }
  g_assert_cmpuint(alternatives, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/puzzles/solutions", test_solutions);
  g_test_add_func("/puzzles/variety", test_variety);
  g_test_add_func("/puzzles/answers", test_answers);
  return g_test_run();
}
