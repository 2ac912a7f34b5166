#include "store/fixture.h"
#include "store/reviews.h"
#include "store/sql.h"

/* The ids that a filter finds, such as "3 1". */
static void assert_finds(DamaStore *store, DamaFilter filter, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) ids = dama_store_list(store, &filter, 0, -1, &error);
  g_assert_no_error(error);
  g_autoptr(GString) found = g_string_new(NULL);
  for (uint32_t i = 0; i < ids->len; i++)
    g_string_append_printf(found, i ? " %d" : "%d", (int)g_array_index(ids, int64_t, i));
  g_assert_cmpstr(found->str, ==, expected);
  uint32_t count = 0;
  g_assert_true(dama_store_count(store, &filter, &count, NULL));
  g_assert_cmpuint(count, ==, ids->len);
}

static void assert_search(DamaStore *store, const char *text, const char *expected) {
  g_autofree char *shown = g_utf8_make_valid(text, -1);
  g_test_message("search: %s", shown);
  g_autofree char *search = g_strdup(text);
  assert_finds(store, (DamaFilter){.search = search}, expected);
}

static void test_search(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_save_pdn(store, "[White \"IŞIK\"] [Black \"İpek O'Neil\"] 1. a3-a4 *");
  fixture_save_pdn(store, "[Black \"Işık Çağ\"] [Event \"Straße\"] 1. a3-a4 (1. b3-b4 {Gayyım}) *");
  fixture_save_pdn(store, "[White \"أَحْمَـــد\"] [Notes \"لاعب ٢ فاطمة\"] 1. a3-a4 *");
  fixture_save_pdn(store, "[White \"Οδυσσέας\"] 1. a3-a4 {AND \"quoted\" near} *");

  static const char *const cases[][2] = {
      {"isik", "2 1"}, {"IŞIK", "2 1"},   {"ış", "2 1"},   {"cag isik", "2"}, {"ipek", "1"},
      {"o’neil", "1"}, {"STRASSE", "2"},  {"gayyim", "2"}, {"احمد", "3"},     {"لاعب 2", "3"},
      {"فاطمه", "3"},  {"ΟΔΥΣΣΕΑΣ", "4"}, {"οδυσ", "4"},   {"AND", "4"},      {"\"quoted", "4"},
      {"near(", "4"},  {"isik OR x", ""}, {"*", ""},       {"'; --", ""},     {"\xff", ""},
      {"", "4 3 2 1"}, {"  ", "4 3 2 1"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_search(store, cases[i][0], cases[i][1]);
}

static void save_own(DamaStore *store, const char *pdn, DamaSide side, uint32_t level) {
  g_autoptr(DamaRecord) record = fixture_parse(pdn);
  DamaDetails details = dama_record_details(record);
  details.mode = DAMA_MODE_COMPUTER;
  details.own_side = side;
  details.levels[dama_opponent(side)] = level;
  dama_record_set_details(record, &details);
  fixture_save(store, record);
}

static void test_filters(void) {
  g_autoptr(DamaStore) store = fixture_open();
  save_own(store, "[Date \"2024.05.01\"] 1. a3-a4 a6-a5 1-0", DAMA_WHITE, 2);
  save_own(store, "[Date \"9.3.2023\"] 1. a3-a4 1-0", DAMA_BLACK, 3);
  save_own(store, "[Date \"2025.01.01\"] 1. a3-a4 h6-h5 2. b3-b4 *", DAMA_BLACK, 3);
  fixture_save_pdn(store, "[White \"Gül\"] [Black \"Ali\"] 1. a3-a4 0-1");
  fixture_save_pdn(store, "[White \"Ali\"] [Black \"Gül\"] 1. a3-a4 1/2-1/2");
  g_assert_true(dama_store_edit(store, 4, &(DamaEdit){.star = DAMA_STAR_SET}, NULL));

  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_WON}, "1");
  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_LOST}, "2");
  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_DRAWN}, "5");
  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_WHITE_WON}, "2 1");
  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_BLACK_WON}, "4");
  assert_finds(store, (DamaFilter){.outcome = DAMA_OUTCOME_FILTER_UNFINISHED}, "3");
  assert_finds(store, (DamaFilter){.color = DAMA_COLOR_WHITE}, "1");
  assert_finds(store, (DamaFilter){.color = DAMA_COLOR_BLACK}, "3 2");
  assert_finds(store, (DamaFilter){.starred = true}, "4");
  assert_finds(store, (DamaFilter){.opponent = DAMA_OPPONENT_COMPUTER}, "3 2 1");
  assert_finds(store, (DamaFilter){.opponent = DAMA_OPPONENT_COMPUTER, .level = 2}, "1");
  assert_finds(store, (DamaFilter){.opponent = DAMA_OPPONENT_PERSON}, "5 4");

  char name[] = "Gül";
  DamaFilter named = {.opponent = DAMA_OPPONENT_NAMED, .name = name};
  assert_finds(store, named, "5 4");
  named.outcome = DAMA_OUTCOME_FILTER_WON;
  assert_finds(store, named, "4");
  named.outcome = DAMA_OUTCOME_FILTER_ANY;
  named.color = DAMA_COLOR_WHITE;
  assert_finds(store, named, "5");
  g_auto(GStrv) names = dama_store_frequent_names(store, 0, 10, NULL);
  g_assert_cmpstrv(names, ((const char *[]){"Ali", "Gül", NULL}));

  assert_finds(store, (DamaFilter){.order = DAMA_ORDER_NEWEST}, "3 1 2 5 4");
  assert_finds(store, (DamaFilter){.order = DAMA_ORDER_OLDEST}, "4 5 2 1 3");
  assert_finds(store, (DamaFilter){.order = DAMA_ORDER_LONGEST}, "3 1 5 4 2");
  assert_finds(store, (DamaFilter){.order = DAMA_ORDER_SHORTEST}, "2 4 5 1 3");
}

static void test_edit(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const int64_t id = fixture_save_pdn(store, "[White \"Ali\"] [Event \"Cup\"] 1. a3-a4 *");
  const DamaEdit edit = {.white = "Veli", .event = "", .notes = "two\nlines \"and\" }"};
  g_assert_true(dama_store_edit(store, id, &edit, NULL));
  assert_search(store, "ali", "");
  assert_search(store, "veli lines", "1");

  g_autoptr(GArray) ids = fixture_ids(id);
  g_autoptr(GPtrArray) summaries = dama_store_summarize(store, ids, NULL);
  const DamaSummary *summary = summaries->pdata[0];
  g_assert_cmpstr(summary->players[DAMA_WHITE], ==, "Veli");
  g_assert_null(summary->event);
  g_assert_cmpstr(summary->notes, ==, edit.notes);
  g_assert_cmpuint(summary->plies, ==, 1);
}

static void test_duplicates(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_cmpuint(fixture_add_samples(store, 0, 20), ==, 20);
  g_assert_cmpuint(fixture_add_samples(store, 10, 20), ==, 10);
  /* Neither a changed game nor a deleted one is "already there". */
  g_assert_true(dama_store_edit(store, 1, &(DamaEdit){.notes = "mine"}, NULL));
  fixture_set_deleted(store, 2, true);
  g_assert_cmpuint(fixture_add_samples(store, 0, 30), ==, 2);
}

static void test_delete(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_save_pdn(store, "[White \"Ali\"] 1. a3-a4 *");
  fixture_save_pdn(store, "[White \"Ali\"] 1. b3-b4 *");
  const int64_t line = DAMA_RUN(store, "SELECT line FROM games WHERE id = 2");
  g_assert_true(
      dama_store_save_review(store, 2, line, "text", "1", &(DamaStoredReviewStats){0}, NULL));
  g_autoptr(GArray) before = dama_store_deletions(store, NULL);
  fixture_set_deleted(store, 2, true);
  assert_search(store, "ali", "1");

  /* Neither a later deletion is purged, whatever time it bears, nor one that was undone. */
  DAMA_RUN(store, "UPDATE games SET deleted = 1 WHERE id = 2");
  g_assert_true(dama_store_purge(store, before, NULL));
  g_autoptr(GArray) undone = dama_store_deletions(store, NULL);
  fixture_set_deleted(store, 2, false);
  fixture_set_deleted(store, 2, true);
  g_assert_true(dama_store_purge(store, undone, NULL));
  fixture_set_deleted(store, 2, false);
  assert_search(store, "ali", "2 1");
  g_autofree char *review = NULL;
  g_assert_true(dama_store_load_review(store, 2, &review, NULL));
  g_assert_cmpstr(review, ==, "text");

  fixture_set_deleted(store, 2, true);
  g_autoptr(GArray) deletions = dama_store_deletions(store, NULL);
  g_assert_true(dama_store_purge(store, deletions, NULL));
  fixture_set_deleted(store, 2, false);
  assert_search(store, "ali", "1");
  g_assert_cmpint(fixture_save_pdn(store, "1. c3-c4 *"), ==, 3);
  fixture_assert_sound();
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/store/search", test_search);
  g_test_add_func("/store/filters", test_filters);
  g_test_add_func("/store/edit", test_edit);
  g_test_add_func("/store/duplicates", test_duplicates);
  g_test_add_func("/store/delete", test_delete);
  return g_test_run();
}
