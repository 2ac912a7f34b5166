#include "store/fixture.h"
#include "store/statistics.h"

#include <math.h>

/* In the first, White takes two men. */
#define TRADE "1. a3-a4 a6-a5 2. a4xa6xa8 "
#define QUIET "1. a3-a4 h6-h5 "

static int32_t level_rating(uint32_t level) {
  return 800 + 200 * (int32_t)level;
}

static DamaRecord *own_game(const char *pdn, DamaSide side, uint32_t level, uint32_t help) {
  DamaRecord *record = fixture_parse(pdn);
  dama_record_stamp(record);
  DamaDetails details = dama_record_details(record);
  details.mode = DAMA_MODE_COMPUTER;
  details.own_side = side;
  details.levels[dama_opponent(side)] = level;
  details.help = help;
  details.ending = dama_record_result(record) ? DAMA_ENDING_RESIGNATION : DAMA_ENDING_NONE;
  dama_record_set_details(record, &details);
  return record;
}

static int64_t play(DamaStore *store, const char *pdn, DamaSide side, uint32_t level,
                    uint32_t help) {
  g_autoptr(DamaRecord) record = own_game(pdn, side, level, help);
  return fixture_save(store, record);
}

static DamaStatistics read_stats(DamaStore *store, DamaHelpFilter filter) {
  DamaStatistics stats;
  g_autoptr(GError) error = NULL;
  dama_store_statistics(store, DAMA_FIRST_PROFILE, filter, level_rating, &stats, &error);
  g_assert_no_error(error);
  return stats;
}

static void assert_tally(DamaTally tally, const char *expected) {
  g_autofree char *text = g_strdup_printf("%u %u %u", tally.wins, tally.draws, tally.losses);
  g_assert_cmpstr(text, ==, expected);
}

static void test_counts(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const int64_t first = play(store, TRADE "1-0", DAMA_WHITE, 2, 0);
  play(store, QUIET "0-1", DAMA_BLACK, 2, DAMA_HELP_HINT);
  const int64_t loss = play(store, TRADE "1-0", DAMA_BLACK, 3, 0);
  play(store, QUIET "1-0", DAMA_WHITE, 3, 0);
  play(store, QUIET "*", DAMA_WHITE, 3, 0);
  fixture_save_pdn(store, TRADE "1-0");

  DamaStatistics stats = read_stats(store, DAMA_GAMES_ALL);
  g_assert_cmpuint(stats.stored, ==, 6);
  assert_tally(stats.total, "3 0 1");
  assert_tally(stats.helped, "1 0 0");
  assert_tally(stats.by_level[1], "2 0 0");
  assert_tally(stats.by_side[DAMA_BLACK], "1 0 1");
  assert_tally(stats.by_ending[DAMA_ENDING_RESIGNATION], "3 0 1");
  assert_tally(stats.by_length[0], "3 0 1");
  g_assert_cmpuint(stats.current_streak, ==, 1);
  g_assert_cmpuint(stats.longest_streak, ==, 2);
  g_assert_cmpuint(stats.shortest_moves, ==, 1);
  g_assert_cmpuint(stats.longest_moves, ==, 2);
  g_assert_cmpfloat_with_epsilon(stats.mean_moves, 1.5, 1e-9);
  g_assert_cmpuint(stats.longest_capture, ==, 2);
  g_assert_cmpuint(stats.ratings.games, ==, 3);
  assert_tally(read_stats(store, DAMA_GAMES_UNAIDED).total, "2 0 1");
  assert_tally(read_stats(store, DAMA_GAMES_HELPED).total, "1 0 0");

  /* The capture in the lost game was the computer's. */
  fixture_set_deleted(store, first, true);
  g_assert_cmpuint(read_stats(store, DAMA_GAMES_ALL).longest_capture, ==, 0);
  fixture_set_deleted(store, loss, true);
  stats = read_stats(store, DAMA_GAMES_ALL);
  assert_tally(stats.total, "2 0 0");
  g_assert_cmpuint(stats.current_streak, ==, 2);
}

static void test_rating(void) {
  g_autoptr(DamaStore) store = fixture_open();
  play(store, "[FEN \"W:Wa2,b2,c2:Ba7,h7\"] 1. a2-a3 1-0", DAMA_WHITE, 8, 0);
  play(store, QUIET "1-0", DAMA_WHITE, 8, DAMA_HELP_TAKE_BACK);
  g_assert_cmpuint(read_stats(store, DAMA_GAMES_ALL).next_level, ==, 0);

  play(store, QUIET "1-0", DAMA_WHITE, 2, 0);
  DamaStatistics stats = read_stats(store, DAMA_GAMES_ALL);
  g_assert_cmpfloat_with_epsilon(stats.rating, 898, 1);
  g_assert_cmpuint(stats.next_level, ==, 1);
  g_assert_true(stats.provisional);

  /* Even results against one level settle at its rating. */
  dama_store_begin(store, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < 300; i++)
    play(store, QUIET "1/2-1/2", DAMA_WHITE, 5, 0);
  g_assert_true(dama_store_commit(store, NULL));
  stats = read_stats(store, DAMA_GAMES_ALL);
  g_assert_cmpfloat_with_epsilon(stats.rating, 1800, 1);
  g_assert_cmpuint(stats.next_level, ==, 5);
  g_assert_false(stats.provisional);
  g_assert_cmpuint(stats.ratings.count, ==, DAMA_MAX_TREND_POINTS);
  g_assert_cmpfloat(stats.ratings.points[stats.ratings.count - 1].value, ==, stats.rating);
}

static void test_copy_counts_once(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_autoptr(DamaRecord) record = own_game(QUIET "1-0", DAMA_WHITE, 1, 0);
  fixture_save(store, record);
  dama_edit_apply(&(DamaEdit){.star = DAMA_STAR_SET}, record);
  fixture_save(store, record);
  assert_tally(read_stats(store, DAMA_GAMES_ALL).total, "1 0 0");
}

static void test_reviews(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const DamaStoredReviewStats review = {{{90, {2}}, {60, {0, 3}}}};
  g_autoptr(DamaRecord) record = own_game(QUIET "1-0", DAMA_WHITE, 1, 0);
  int64_t ids[] = {fixture_save(store, record), play(store, QUIET "1-0", DAMA_BLACK, 1, 0),
                   fixture_save_pdn(store, QUIET "1-0")};
  for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
    g_assert_true(
        dama_store_save_review(store, ids[i], dama_line_hash(record), "text", "1", &review, NULL));
  /* A review that ends after moves were taken back is of another game. */
  const int64_t shorter = play(store, "1. a3-a4 1-0", DAMA_WHITE, 1, 0);
  g_assert_true(
      dama_store_save_review(store, shorter, dama_line_hash(record), "text", "1", &review, NULL));
  DamaStatistics stats = read_stats(store, DAMA_GAMES_ALL);
  g_assert_cmpuint(stats.accuracies.games, ==, 2);
  g_assert_cmpfloat_with_epsilon(stats.mean_accuracy, 75, 1e-9);
  g_assert_cmpuint(stats.mistakes[0], ==, 2);
  g_assert_cmpuint(stats.mistakes[1], ==, 3);

  /* Notes leave a review alone; another main line voids it. */
  g_assert_true(dama_store_edit(store, ids[0], &(DamaEdit){.notes = "good"}, NULL));
  g_assert_cmpuint(read_stats(store, DAMA_GAMES_ALL).accuracies.games, ==, 2);
  dama_node_delete(dama_record_last(record));
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
  g_assert_true(dama_store_save(store, &ids[0], row, NULL));
  stats = read_stats(store, DAMA_GAMES_ALL);
  g_assert_cmpuint(stats.accuracies.games, ==, 1);
  g_assert_cmpuint(stats.mistakes[0], ==, 0);
}

static void test_other_strengths(void) {
  g_autoptr(DamaStore) store = fixture_open();
  int32_t strength = 0;
  g_assert_true(
      dama_store_matched_strength(store, DAMA_FIRST_PROFILE, level_rating, &strength, NULL));
  g_assert_cmpint(strength, ==, 300);
  g_autoptr(DamaRecord) record = own_game(QUIET "1-0", DAMA_WHITE, 1, 0);
  DamaDetails details = dama_record_details(record);
  details.elos[DAMA_BLACK] = (DamaElo){true, 300};
  dama_record_set_details(record, &details);
  fixture_save(store, record);
  const DamaStatistics stats = read_stats(store, DAMA_GAMES_ALL);
  assert_tally(stats.by_level[0], "0 0 0");
  assert_tally(stats.other_strengths, "1 0 0");
  g_assert_cmpfloat_with_epsilon(stats.rating, 510, 1);
  g_assert_true(
      dama_store_matched_strength(store, DAMA_FIRST_PROFILE, level_rating, &strength, NULL));
  g_assert_cmpint(strength, ==, 300 + 160 / 2);
}

/* A player who always takes the matched strength comes to win about half of the games. */
static void test_matched_strength_converges(void) {
  enum { GAMES = 1000, SETTLED = 60, STRONGEST = 2400 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int32_t player = 200; player < STRONGEST; player += 500) {
    DamaRatedGame games[GAMES];
    double mean = 0;
    for (uint32_t i = 0; i < GAMES; i++) {
      const uint32_t count = MIN(i, DAMA_MATCHED_GAMES);
      const int32_t strength = dama_matched_strength(games + i - count, count, STRONGEST);
      g_assert_true(strength >= 0 && strength <= STRONGEST && strength % 10 == 0);
      games[i] = (DamaRatedGame){strength, g_rand_double(random) <
                                               1 / (1 + pow(10, (strength - player) / 400.0))};
      mean += i < SETTLED ? 0 : (double)strength / (GAMES - SETTLED);
    }
    g_assert_cmpfloat_with_epsilon(mean, player, 50);
  }
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/statistics/counts", test_counts);
  g_test_add_func("/statistics/rating", test_rating);
  g_test_add_func("/statistics/copy-counts-once", test_copy_counts_once);
  g_test_add_func("/statistics/reviews", test_reviews);
  g_test_add_func("/statistics/other-strengths", test_other_strengths);
  g_test_add_func("/statistics/matched-strength-converges", test_matched_strength_converges);
  return g_test_run();
}
