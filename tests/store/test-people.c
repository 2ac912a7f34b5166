/* Profiles, whose a game is, and the search in the list's own words. */
#include "store/fixture.h"
#include "store/import.h"
#include "store/learning.h"
#include "store/names.h"
#include "store/statistics.h"

#include <math.h>

enum { ALI = DAMA_FIRST_PROFILE, NOUR = 77 };

#define MOVES " 1. a3-a4 h6-h5 "
#define WHITE_AT(level)                                                                            \
  "[DamaMode \"computer\"] [DamaSide \"white\"] [DamaBlackLevel \"" #level "\"] "
#define NOURS "[White \"Nour\"] [DamaWhiteProfile \"77\"] "
#define TWO(white, black) "[DamaMode \"two-players\"] [White \"" white "\"] [Black \"" black "\"] "

static int32_t level_rating(uint32_t level) {
  return 400 + 200 * (int32_t)level;
}

static DamaStatistics stats_of(DamaStore *store, int64_t profile) {
  DamaStatistics stats;
  g_assert_true(dama_store_statistics(store, profile, DAMA_GAMES_ALL, level_rating, &stats, NULL));
  return stats;
}

static DamaStanding standing_of(DamaStore *store, int64_t game) {
  DamaStanding standing;
  g_assert_true(dama_store_standing(store, game, level_rating, &standing, NULL));
  return standing;
}

static void assert_tally(DamaTally tally, const char *expected) {
  g_autofree char *text = g_strdup_printf("%u %u %u", tally.wins, tally.draws, tally.losses);
  g_assert_cmpstr(text, ==, expected);
}

static void name(DamaStore *store, int64_t id, const char *text, bool deleted) {
  const DamaProfile profile = dama_profile_make(id, text);
  g_assert_true(dama_store_save_profile(store, &profile, deleted, NULL));
}

static void assert_names(DamaStore *store, const char *expected) {
  g_autoptr(GArray) profiles = dama_store_profiles(store, NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  for (uint32_t i = 0; i < profiles->len; i++)
    g_string_append_printf(names, "%s;", g_array_index(profiles, DamaProfile, i).name);
  g_assert_cmpstr(names->str, ==, expected);
}

static void test_rating_is_earned(void) {
  DamaRating rating = dama_rating_start();
  for (uint32_t i = 0; i < 20; i++)
    dama_rating_add_game(&rating, 2210, 0);
  g_assert_cmpfloat_with_epsilon(rating.value, dama_rating_start().value, 1);
  g_assert_true(dama_rating_is_provisional(rating));
  g_assert_cmpuint(dama_rating_next_level(rating, level_rating, 8), ==, 1);

  /* No loss raises it and no win lowers it; and it finds players who follow its advice. */
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int32_t player = 600; player <= 1800; player += 300) {
    enum { TRIALS = 50, GAMES = 60 };
    double mean = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
      rating = dama_rating_start();
      for (uint32_t game = 0; game < GAMES; game++) {
        const double before = rating.value;
        const int32_t opponent =
            level_rating(MAX(dama_rating_next_level(rating, level_rating, 8), 1));
        const bool won = g_rand_double(random) < 1 / (1 + pow(10, (opponent - player) / 400.0));
        dama_rating_add_game(&rating, opponent, won);
        g_assert_true(won ? rating.value >= before : rating.value <= before);
      }
      g_assert_false(dama_rating_is_provisional(rating));
      mean += rating.value / TRIALS;
    }
    g_assert_cmpfloat_with_epsilon(mean, player, 100);
  }
}

static void test_each_has_their_own(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_save_pdn(store, "[White \"Ali\"]" WHITE_AT(1) MOVES "0-1");
  assert_names(store, ";");
  const int64_t first = fixture_save_pdn(store, NOURS WHITE_AT(1) MOVES "1-0");
  assert_names(store, "Ali;Nour;");
  const int64_t left = fixture_save_pdn(store, NOURS WHITE_AT(2) MOVES "*");
  assert_tally(stats_of(store, ALI).total, "0 0 1");
  assert_tally(stats_of(store, NOUR).total, "1 0 0");

  const DamaStanding standing = standing_of(store, first);
  g_assert_true(standing.rated && standing.provisional);
  g_assert_cmpint(standing.rating_before, ==, 400);
  g_assert_cmpint(standing.rating_after, ==, lround(stats_of(store, NOUR).rating));
  g_assert_cmpint(standing.rating_after, ==, 655);
  assert_tally(standing.tally, "1 0 0");
  int64_t unfinished = 0;
  g_assert_true(dama_store_unfinished_game(store, NOUR, &unfinished, NULL) && unfinished == left);
  g_assert_true(dama_store_unfinished_game(store, ALI, &unfinished, NULL) && !unfinished);

  const DamaStanding practice = standing_of(
      store, fixture_save_pdn(store, NOURS WHITE_AT(1) "[DamaHelp \"practice\"]" MOVES "0-1"));
  g_assert_false(practice.rated);
  assert_tally(practice.tally, "1 0 1");
  g_assert_cmpint(lround(stats_of(store, NOUR).rating), ==, 655);

  name(store, NOUR, "Nour", true);
  assert_names(store, "Ali;");
  g_assert_cmpuint(fixture_count(), ==, 4);
  name(store, NOUR, " ALI\n", false);
  assert_names(store, "Ali;ALI 2;");
  assert_tally(stats_of(store, NOUR).total, "1 0 1");
}

static void test_learning(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const DamaAttempt attempt = {dama_position_start(DAMA_RULES_CASUAL)};
  g_assert_true(dama_store_finish_lesson(store, ALI, "a", 1, NULL) &&
                dama_store_finish_lesson(store, ALI, "b", 1, NULL) &&
                dama_store_finish_lesson(store, NOUR, "a", 1, NULL) &&
                dama_store_add_attempt(store, ALI, &attempt, NULL) &&
                dama_store_achieve(store, NOUR, "streak", 5, 1, NULL) &&
                dama_store_achieve(store, NOUR, "streak", 3, 2, NULL) &&
                dama_store_achieve(store, ALI, "streak", 9, 2, NULL));
  g_autoptr(GHashTable) lessons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(DamaAttempt));
  g_assert_true(dama_store_load_learning(store, NOUR, lessons, values, attempts, NULL));
  g_assert_cmpuint(g_hash_table_size(lessons), ==, 1);
  g_assert_cmpuint(attempts->len, ==, 0);
  g_assert_cmpint(GPOINTER_TO_INT(g_hash_table_lookup(values, "streak")), ==, 5);
}

static void test_head_to_head(void) {
  g_autoptr(DamaStore) store = fixture_open();
  name(store, ALI, "Ali", false);
  /* As a guest, and then with a profile that is later renamed. */
  fixture_save_pdn(store, TWO("ali", "Nour Haddad") MOVES "1-0");
  fixture_save_pdn(store, TWO("Nour", "Ali") "[DamaWhiteProfile \"77\"]" MOVES "0-1");
  const int64_t last =
      fixture_save_pdn(store, TWO("Nour", "Ali") "[DamaWhiteProfile \"77\"]" MOVES "1-0");
  name(store, NOUR, "Nour Haddad", false);
  fixture_save_pdn(store, TWO("Ali", "Gül") MOVES "1/2-1/2");
  fixture_save_pdn(store, TWO("Ali", "Gül") MOVES "*");
  fixture_save_pdn(store, TWO("Ali", "Gül") "[DamaSent \"1\"]" MOVES "1-0");
  fixture_save_pdn(store, TWO("Ali", "") MOVES "1-0");
  fixture_save_pdn(store, "[White \"Ali Veli\"] [Black \"Gül\"] {Ali}" MOVES "1-0");

  const DamaStatistics stats = stats_of(store, ALI);
  g_assert_cmpuint(stats.rival_count, ==, 2);
  g_assert_cmpstr(stats.rivals[0].name, ==, "Nour Haddad");
  assert_tally(stats.rivals[0].tally, "2 0 1");
  assert_tally(stats.rivals[1].tally, "0 1 0");
  assert_tally(stats.total, "0 0 0");
  assert_tally(stats_of(store, NOUR).rivals[0].tally, "1 0 2");
  assert_tally(standing_of(store, last).tally, "1 0 2");

  g_assert_true(dama_store_edit(store, last, &(DamaEdit){.white = "Gül", .black = "Ali"}, NULL));
  assert_tally(standing_of(store, last).tally, "1 1 0");
}

static void assert_count(DamaStore *store, DamaFilter filter, uint32_t expected) {
  g_autoptr(GArray) found = dama_store_list(store, &filter, 0, -1, NULL);
  g_assert_cmpuint(found->len, ==, expected);
}

#define FRIEND(side) "[DamaMode \"friend\"] [DamaSide \"" side "\"] "

static void test_games_with_a_friend(void) {
  g_autoptr(DamaStore) store = fixture_open();
  /* The first was played before the profile had a name. */
  const int64_t game = fixture_save_pdn(store, FRIEND("black") "[White \"Gül\"]" MOVES "0-1");
  name(store, ALI, "Ali", false);
  fixture_save_pdn(store, TWO("Ali", "Gül") MOVES "0-1");
  fixture_save_pdn(store, FRIEND("white") "[White \"Ali\"]" MOVES "0-1");
  fixture_save_pdn(store, FRIEND("black") "[White \"Gül\"] [DamaSent \"1\"]" MOVES "0-1");

  const DamaStatistics stats = stats_of(store, ALI);
  g_assert_cmpuint(stats.rival_count, ==, 1);
  assert_tally(stats.rivals[0].tally, "1 0 1");
  assert_tally(stats.total, "0 0 0");
  g_assert_false(standing_of(store, game).rated);
  assert_count(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_WON}, 1);
  assert_count(store, (DamaFilter){.opponent = DAMA_OPPONENT_PERSON}, 4);
  assert_count(store, (DamaFilter){.search = (char[]){"friend"}}, 1);
  assert_count(store, (DamaFilter){.search = (char[]){"you lost"}}, 1);
}

static void test_games_on_wood(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const int64_t game = fixture_save_pdn(store, "[White \"ALİ\"] [Black \"Gül\"]" MOVES "1-0");
  g_assert_cmpuint(stats_of(store, ALI).rival_count, ==, 0);
  name(store, ALI, "Ali", false);
  name(store, NOUR, "★", false);
  fixture_save_pdn(store, TWO("Gül", "Ali") MOVES "1/2-1/2");
  assert_tally(stats_of(store, ALI).rivals[0].tally, "1 1 0");
  g_assert_cmpuint(stats_of(store, NOUR).rival_count, ==, 0);

  const DamaEdit edit = {.sets_result = true, .result = DAMA_RESULT_BLACK};
  g_assert_true(dama_store_edit(store, game, &edit, NULL));
  const DamaStatistics stats = stats_of(store, ALI);
  assert_tally(stats.rivals[0].tally, "0 1 1");
  assert_tally(stats.total, "0 0 0");
  g_assert_cmpuint(stats.ratings.games, ==, 0);
}

static void assert_completed(DamaStore *store, const char *typed, const char *expected) {
  g_auto(GStrv) names = dama_store_complete_name(store, typed, 3, NULL);
  g_autofree char *joined = g_strjoinv(";", names);
  g_assert_cmpstr(joined, ==, expected);
}

static void test_suggestions(void) {
  g_autoptr(DamaStore) store = fixture_open();
  name(store, ALI, "İsmet", false);
  fixture_save_pdn(store, "[White \"Işık\"] [Black \"Nour İsa\"] [Event \"Cup\"]" MOVES "1-0");
  fixture_save_pdn(store, "[White \"Nour İsa\"] [Black \"Gül\"] [Site \"Istanbul\"]" MOVES "*");
  fixture_save_pdn(store, TWO("İsmet", "Nour") "[Event \"Tea\"]" MOVES "*");
  fixture_set_deleted(store, fixture_save_pdn(store, "[White \"Gone\"]" MOVES "*"), true);
  assert_completed(store, "is", "İsmet;Nour İsa;Işık");
  assert_completed(store, "isa, N", "Nour İsa");
  assert_completed(store, "G", "Gül");
  assert_completed(store, "\" * ", "");
  assert_completed(store, "is\" OR \"g", "");

  g_autoptr(DamaRecord) last = NULL;
  g_assert_true(dama_store_last_event(store, &last, NULL));
  g_assert_cmpstr(dama_record_tag(last, "Event"), ==, "Cup");
}

/* As the window does. Returns the game's new id, or 0. */
static int64_t receive(DamaStore *store, const char *pdn) {
  g_autoptr(GBytes) bytes = g_bytes_new(pdn, strlen(pdn));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  g_auto(DamaBatch) batch = dama_batch_read(reader);
  int64_t id = 0;
  g_assert_true(batch.rows->len == 1 && dama_store_add(store, batch.rows, &id, NULL));
  return id;
}

static void edit(DamaStore *store, int64_t id, DamaEdit change) {
  g_assert_true(dama_store_edit(store, id, &change, NULL));
}

static void test_sent_games(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const char *own = WHITE_AT(2) MOVES "0-1";
  const char *sent = "[White \"Veli\"] [DamaWhiteProfile \"5\"]" WHITE_AT(8) MOVES "1-0";
  fixture_save_pdn(store, own);
  const double rating = stats_of(store, ALI).rating;
  const int64_t id = receive(store, sent);
  g_assert_cmpint(receive(store, own), ==, 0);
  g_assert_cmpint(receive(store, sent), ==, 0);
  edit(store, id, (DamaEdit){.star = DAMA_STAR_SET});
  edit(store, id, (DamaEdit){.star = DAMA_STAR_CLEAR});
  g_assert_cmpfloat(stats_of(store, ALI).rating, ==, rating);
  assert_names(store, ";");

  name(store, NOUR, "Nour", false);
  edit(store, id, (DamaEdit){.owner = DAMA_OWNER_CLAIM, .claimant = NOUR});
  assert_tally(stats_of(store, NOUR).by_level[7], "1 0 0");
  g_assert_cmpfloat(stats_of(store, ALI).rating, ==, rating);
  g_assert_cmpint(receive(store, sent), ==, 0);
  edit(store, id, (DamaEdit){.owner = DAMA_OWNER_DISOWN});
  assert_tally(stats_of(store, NOUR).total, "0 0 0");
}

static void test_search(void) {
  g_autoptr(DamaStore) store = fixture_open();
  static const char *const games[] = {
      WHITE_AT(8) "[Date \"2026.03.02\"] [DamaEnding \"resignation\"]" MOVES "0-1",
      WHITE_AT(2) "[Date \"2025.11.08\"] [DamaHelp \"practice\"]" MOVES "2. b3-b4 1-0",
      NOURS WHITE_AT(2) "[DamaHelp \"hint\"]" MOVES "1-0",
      "[DamaMode \"watch\"] [DamaWhiteLevel \"5\"] [DamaBlackLevel \"3\"]" MOVES "*",
      "[White \"Marco\"] [Event \"Level crossing\"]" MOVES "1/2-1/2",
      WHITE_AT(1) "[DamaBlackElo \"200\"] [DamaSent \"1\"]" MOVES "1-0",
  };
  static const char *const searches[][2] = {
      {"Computer", "12346"},
      {"comp", "12346"},
      {"LEVEL", "12345"},
      {"level 8", "1"},
      {"level 2", "23"},
      {"level 5", "4"},
      {"8", "12"},
      {"strength 200", "6"},
      {"you won", "2"},
      {"you lost", "1"},
      {"white won", "36"},
      {"draw", "5"},
      {"unfinished", "4"},
      {"resignation", "1"},
      {"practice", "2"},
      {"with help", "3"},
      {"else’s", "6"},
      {"mar", "15"},
      {"ma", "5"},
      {"8 Nov 2025", "2"},
      {"2 Mar", "1"},
      {"2026 level", "1"},
      {"2 moves", "2"},
      {"1–0", "236"},
      {"½–½", "5"},
      {"0-1", "1"},
      {"Marco – Black", "5"},
      {"Ali", "12"},
      {"nour computer", "3"},
      {"marco computer", ""},
      {"\" OR 1", ""},
      {"–", ""},
      {"99999999999999999999", ""},
  };
  name(store, ALI, "Ali", false);
  for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
    fixture_save_pdn(store, games[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
    g_auto(DamaFilter) filter = {g_strdup(searches[i][0])};
    g_autoptr(GArray) ids = dama_store_list(store, &filter, 0, -1, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (uint32_t k = 0; k < ids->len; k++)
      g_string_prepend_c(found, (char)('0' + g_array_index(ids, int64_t, k)));
    if (!g_str_equal(found->str, searches[i][1]))
      g_test_fail_printf("“%s” finds %s", filter.search, found->str);
  }
  uint32_t count = 0;
  const DamaFilter lost = {.outcome = DAMA_OUTCOME_FILTER_LOST, .profile = NOUR};
  g_assert_true(dama_store_count(store, &lost, &count, NULL) && count == 0);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/people/each-has-their-own", test_each_has_their_own);
  g_test_add_func("/people/learning", test_learning);
  g_test_add_func("/people/head-to-head", test_head_to_head);
  g_test_add_func("/people/games-with-a-friend", test_games_with_a_friend);
  g_test_add_func("/people/games-on-wood", test_games_on_wood);
  g_test_add_func("/people/suggestions", test_suggestions);
  g_test_add_func("/people/sent-games", test_sent_games);
  g_test_add_func("/people/search", test_search);
  g_test_add_func("/people/rating-is-earned", test_rating_is_earned);
  return g_test_run();
}
