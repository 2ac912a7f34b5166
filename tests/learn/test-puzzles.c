/* What can be checked of every puzzle without a search; dama-puzzles verify does the rest. */
#include "learn/lessons.h"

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

static void test_variety(void) {
  g_autoptr(GArray) entries = dama_puzzles_list();
  uint32_t hard = 0;
  uint32_t themes[DAMA_PUZZLE_THEMES] = {0};
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzleEntry *entry = &g_array_index(entries, DamaPuzzleEntry, i);
    g_assert_cmpuint(entry->themes, !=, 0);
    hard += entry->rating >= 1600;
    for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
      themes[theme] += dama_themes_have(entry->themes, theme);
  }
  g_assert_cmpuint(entries->len, >=, 5000);
  g_assert_cmpuint(hard, >=, 1000);
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    g_assert_cmpuint(themes[theme], >=, 100);
}

static DamaThemes themes_of(const char *fen, const char *line) {
  const DamaPuzzle task = dama_lesson_step_puzzle(&(DamaLessonStep){.fen = fen, .line = line});
  return dama_themes_of_line(&task.position, task.moves, task.length);
}

static void test_recognition(void) {
  static const struct {
    DamaPuzzleTheme theme;
    const char *with[2];
    const char *without[2];
  } cases[] = {
      {DAMA_THEME_CROWN, {"W:Wa2,d7:Bh5,h6", "d7-d8"}, {"W:Wg2,d7:Bh5,Kh8", "d7-d8 h8xc8"}},
      {DAMA_THEME_TRAP_KING, {"W:Wa2,d3:BKd4,h7", "d3xd5"}, {"W:Wa2,d3:Bd4,Kh7", "d3xd5"}},
      {DAMA_THEME_KING_SACRIFICE,
       {"W:Wa2,b2,Kc4:Bd5,h7", "c4-d4 d5xd3"},
       {"W:Wa2,Kb1,d3:Bd5,h7", "d3-d4 d5xd3"}},
      {DAMA_THEME_OPEN_LINE,
       {"W:WKa4,h2:Bc4,e5,d6,c2,h7", "a4xe4xe6xc6xc1"},
       {"W:WKa4,h2:Bc4,e5,d6,h7", "a4xe4xe6xc6"}},
      {DAMA_THEME_GREATEST_CAPTURE,
       {"W:Wa4,d3,e3,h2:Ba5,d5,a6", "d3-d4 d5xd3xf3"},
       {"W:Wa2,d3,e3,h2:Ba5,d5,a6", "d3-d4 d5xd3xf3"}},
      {DAMA_THEME_QUIET_MOVE,
       {"W:Wa2,d3:Bd5,h7", "a2-a3 h7-h6"},
       {"W:Wa2,d3:Bd5,h7", "d3-d4 d5xd3"}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPuzzleTheme theme = cases[i].theme;
    g_assert_true(dama_themes_have(themes_of(cases[i].with[0], cases[i].with[1]), theme));
    g_assert_false(dama_themes_have(themes_of(cases[i].without[0], cases[i].without[1]), theme));
  }
}

static void test_stored_themes_are_true(void) {
  g_autoptr(GArray) entries = dama_puzzles_list();
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzle puzzle = dama_puzzle_read(&g_array_index(entries, DamaPuzzleEntry, i));
    if (!dama_themes_have(puzzle.themes, DAMA_THEME_ENDING) &&
        !dama_themes_have(puzzle.themes, DAMA_THEME_DEFENCE))
      g_assert_cmphex(puzzle.themes, ==,
                      dama_themes_of_line(&puzzle.position, puzzle.moves, puzzle.length));
  }
}

/* Users' attempts are stored by position, and their ratings rest on the puzzles'. */
static void test_released_puzzles_stay(void) {
  g_autoptr(GArray) entries = dama_puzzles_list();
  g_autoptr(GHashTable) ratings = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < entries->len; i++) {
    DamaPuzzleEntry *entry = &g_array_index(entries, DamaPuzzleEntry, i);
    g_assert_true(g_hash_table_insert(ratings, &entry->key, &entry->rating));
  }
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "released/puzzles.tsv", NULL),
                                    &text, NULL, NULL));
  g_auto(GStrv) words = g_strsplit_set(g_strchomp(text), "\t\n", -1);
  g_assert_cmpuint(g_strv_length(words), ==, 1080);
  for (char **word = words; *word; word += 2) {
    DamaPosition position;
    g_assert_true(dama_fen_parse(word[0], DAMA_RULES_CASUAL, &position, NULL));
    const int32_t *rating =
        g_hash_table_lookup(ratings, &(uint64_t){dama_position_hash(&position)});
    g_assert_nonnull(rating);
    g_assert_cmpint(*rating, ==, g_ascii_strtoll(word[1], NULL, 10));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/puzzles/solutions", test_solutions);
  g_test_add_func("/puzzles/variety", test_variety);
  g_test_add_func("/puzzles/released-stay", test_released_puzzles_stay);
  g_test_add_func("/themes/recognition", test_recognition);
  g_test_add_func("/themes/stored", test_stored_themes_are_true);
  return g_test_run();
}
