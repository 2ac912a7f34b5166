#include "learn/practice.h"

#include <stdlib.h>

enum { MINUTE = 60, DAY = 24 * 60 * MINUTE };

/* Rated 100, 200 and so on, with their ratings as keys. */
static GArray *ladder_new(void) {
  GArray *puzzles = g_array_new(FALSE, FALSE, sizeof(DamaPuzzleEntry));
  for (int32_t rating = 100; rating <= 2500; rating += 100)
    g_array_append_vals(puzzles, &(DamaPuzzleEntry){.key = (uint64_t)rating, .rating = rating}, 1);
  return puzzles;
}

static void test_rating(void) {
  g_autoptr(DamaPractice) practice = dama_practice_new();
  const DamaPuzzle even = {.key = 1, .rating = 1000};
  g_assert_cmpint(dama_practice_rating_after(practice, &even, true), ==, 1060);
  g_assert_cmpint(dama_practice_rating_after(practice, &even, false), ==, 940);
  g_assert_cmpint(dama_practice_rating_after(practice, &(DamaPuzzle){.rating = 1400}, false), ==,
                  989);
  g_assert_cmpint(dama_practice_rating_after(practice, &(DamaPuzzle){.rating = 0}, true), ==, 1000);

  dama_practice_note(practice, even.key, false, 940, 0);
  g_assert_cmpint(dama_practice_rating_after(practice, &even, true), ==, 940);
  dama_practice_note(practice, even.key, true, 940, 0);
  dama_practice_note(practice, even.key, true, 940, 0);
  g_assert_cmpuint(dama_practice_totals(practice).tried, ==, 1);
  g_assert_cmpuint(dama_practice_totals(practice).solved, ==, 1);
}

static void test_intervals(void) {
  g_autoptr(DamaPractice) practice = dama_practice_new();
  const DamaPuzzle puzzle = {.key = 1};
  const int64_t waits[] = {10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY};
  int64_t now = 0;
  dama_practice_note(practice, puzzle.key, true, 1000, now);
  g_assert_false(dama_practice_is_waiting(practice, puzzle.key, 999 * DAY));

  dama_practice_note(practice, puzzle.key, false, 1000, now);
  for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
    now += waits[i];
    g_assert_false(dama_practice_is_waiting(practice, puzzle.key, now - 1));
    g_assert_true(dama_practice_is_waiting(practice, puzzle.key, now));
    dama_practice_note(practice, puzzle.key, true, 1000, now);
  }
  g_assert_false(dama_practice_is_waiting(practice, puzzle.key, now + 999 * DAY));
}

static void test_choice(void) {
  g_autoptr(DamaPractice) practice = dama_practice_new();
  g_autoptr(GArray) puzzles = ladder_new();
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  dama_practice_note(practice, 100, false, 1800, 0);
  for (int i = 0; i < 50; i++) {
    const DamaPuzzleEntry *chosen = dama_practice_choose(practice, puzzles, 0, 1800, MINUTE, rand);
    g_assert_cmpint(abs(chosen->rating - 1800), <=, 200);
    g_assert_cmpuint(chosen->key, !=, 1800);
  }
  g_assert_cmpuint(dama_practice_choose(practice, puzzles, 0, 0, DAY, rand)->key, ==, 100);

  g_array_set_size(puzzles, 1);
  g_assert_null(dama_practice_choose(practice, puzzles, 0, 0, MINUTE, rand));
}

static void test_daily(void) {
  g_autoptr(GArray) puzzles = ladder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (uint32_t day = 740000; day < 740007; day++) {
    const DamaPuzzleEntry *puzzle = dama_daily_puzzle(puzzles, day);
    g_assert_true(puzzle->rating >= 1000 && puzzle->rating <= 1600);
    g_assert_true(g_hash_table_add(seen, (gpointer)puzzle));
  }
}

/* Old misses are forgotten, and a second attempt changes nothing. */
static void test_theme_scores(void) {
  g_autoptr(DamaPractice) practice = dama_practice_new();
  g_autoptr(GArray) puzzles = ladder_new();
  for (guint i = puzzles->len; i-- > 0;) {
    DamaPuzzleEntry *puzzle = &g_array_index(puzzles, DamaPuzzleEntry, i);
    puzzle->themes = dama_theme_bit(DAMA_THEME_CROWN);
    dama_practice_note(practice, puzzle->key, i < 18, 1000, 0);
    dama_practice_note(practice, puzzle->key, true, 1000, 0);
  }
  const DamaThemeScores scores = dama_practice_score_themes(practice, puzzles);
  g_assert_cmpuint(scores.tried[DAMA_THEME_CROWN], ==, 20);
  g_assert_cmpuint(scores.solved[DAMA_THEME_CROWN], ==, 18);
  g_assert_cmpuint(scores.tried[DAMA_THEME_ENDING], ==, 0);
}

static void test_weak_themes(void) {
  const DamaThemeScores scores = {.tried = {2, 3, 10, 10, 10, 10}, .solved = {0, 0, 6, 5, 1, 4}};
  DamaPuzzleTheme weak[DAMA_MOST_WEAK_THEMES];
  g_assert_cmpuint(dama_weak_themes(&scores, weak), ==, 3);
  g_assert_true(weak[0] == 4 && weak[1] == 1 && weak[2] == 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/practice/rating", test_rating);
  g_test_add_func("/practice/intervals", test_intervals);
  g_test_add_func("/practice/choice", test_choice);
  g_test_add_func("/practice/daily", test_daily);
  g_test_add_func("/practice/theme-scores", test_theme_scores);
  g_test_add_func("/practice/weak-themes", test_weak_themes);
  return g_test_run();
}
