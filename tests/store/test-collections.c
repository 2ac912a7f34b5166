#include "store/backup.h"
#include "store/collections.h"
#include "store/cross-table.h"
#include "store/fixture.h"
#include "store/import.h"
#include "store/players.h"
#include "store/sql.h"

static DamaGameSet *set_of(const char *numbers) {
  DamaGameSet *games = dama_game_set_new();
  g_auto(GStrv) ids = g_strsplit(numbers, " ", -1);
  for (size_t i = 0; ids[i]; i++)
    dama_game_set_add(games, g_ascii_strtoll(ids[i], NULL, 10));
  return games;
}

static int64_t collection_of(DamaStore *store, const char *name, const char *numbers) {
  DamaCollection collection = dama_collection_make(name);
  g_autoptr(DamaGameSet) games = set_of(numbers);
  g_assert_true(dama_store_ensure_collection(store, &collection, NULL));
  g_assert_true(dama_store_collect(store, collection.id, games, NULL));
  return collection.id;
}

static void assert_ids(const GArray *ids, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < ids->len; i++)
    g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? " " : "",
                           g_array_index(ids, int64_t, i));
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_set(const DamaGameSet *games, const char *expected) {
  g_autoptr(GArray) ids = dama_game_set_ids(games);
  assert_ids(ids, expected);
}

static void assert_members(DamaStore *store, int64_t collection, const char *expected) {
  g_autoptr(GArray) ids =
      dama_store_list(store, &(DamaFilter){.collection = collection}, 0, -1, NULL);
  g_autoptr(DamaGameSet) games = dama_game_set_of(ids);
  assert_set(games, expected);
}

/* Against a plain array of flags, for sets with few gaps and with many. */
static void test_sets(void) {
  enum { IDS = 3000 };
  g_autoptr(GRand) random = g_rand_new_with_seed(15);
  for (int32_t size = 1; size < IDS; size *= 2) {
    bool flags[2][IDS] = {{false}};
    DamaGameSet *sets[2] = {dama_game_set_new(), dama_game_set_new()};
    for (int32_t i = 0; i < 2 * size; i++) {
      const int32_t id = g_rand_int_range(random, 0, IDS);
      flags[i % 2][id] = true;
      dama_game_set_add(sets[i % 2], id);
    }
    g_autoptr(DamaGameSet) both = g_array_copy(sets[0]);
    dama_game_set_intersect(both, sets[1]);
    dama_game_set_subtract(sets[0], sets[1]);
    g_autoptr(DamaGameSet) filled = g_array_copy(sets[0]);
    dama_game_set_fill_gaps(filled);
    g_autoptr(GArray) ids = dama_game_set_ids(sets[0]);
    g_autoptr(GArray) filled_ids = dama_game_set_ids(filled);
    g_assert_cmpmem(ids->data, ids->len * sizeof(int64_t), filled_ids->data,
                    filled_ids->len * sizeof(int64_t));
    uint32_t count = 0;
    for (int32_t id = 0; id < IDS; id++) {
      count += flags[0][id] && flags[1][id];
      g_assert_true(dama_game_blocks_have(&g_array_index(sets[0], DamaGameBlock, 0), sets[0]->len,
                                          id) == (flags[0][id] && !flags[1][id]));
    }
    g_assert_cmpuint(dama_game_set_count(both), ==, count);
    g_array_unref(sets[0]);
    g_array_unref(sets[1]);
  }
}

static void test_names(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const int64_t ninth = collection_of(store, "  Işık 9\n", "");
  const int64_t tenth = collection_of(store, "Işık 10", "");
  g_assert_cmpint(collection_of(store, "ISIK 9", ""), ==, ninth);

  g_autoptr(GError) error = NULL;
  DamaCollection other = dama_collection_make(" \u200f ");
  g_assert_false(dama_store_ensure_collection(store, &other, NULL));
  other = dama_collection_make("işık 9");
  other.id = tenth;
  g_assert_false(dama_store_rename_collection(store, &other, &error));
  g_assert_cmpstr(error->message, ==, "Another collection has this name");
  other = dama_collection_make("Işık 9'); --");
  other.id = ninth;
  g_assert_true(dama_store_rename_collection(store, &other, NULL));

  g_autoptr(GArray) all = dama_store_collections(store, NULL, NULL);
  g_assert_cmpuint(all->len, ==, 2);
  g_assert_cmpstr(g_array_index(all, DamaCollection, 0).name, ==, "Işık 9'); --");
  g_assert_cmpstr(g_array_index(all, DamaCollection, 1).name, ==, "Işık 10");
}

static void test_members(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 130);
  const int64_t cup = collection_of(store, "Cup", "1 63 64 127 131");
  const int64_t pupil = collection_of(store, "Pupil", "63 65");
  fixture_add_samples(store, 130, 1);
  assert_members(store, cup, "1 63 64 127");

  g_autoptr(DamaGameSet) games = set_of("1 2 63");
  g_autoptr(GArray) all = dama_store_collections(store, games, NULL);
  g_assert_cmpuint(dama_collection_with_id(all, cup)->games, ==, 4);
  g_assert_cmpuint(dama_collection_with_id(all, cup)->chosen, ==, 2);
  g_assert_true(dama_store_uncollect(store, cup, games, NULL));
  assert_set(games, "1 63");
  assert_members(store, cup, "64 127");
  assert_members(store, pupil, "63 65");

  fixture_set_deleted(store, 64, true);
  assert_members(store, cup, "127");
  g_autoptr(DamaGameSet) former = dama_store_delete_collection(store, cup, NULL);
  assert_set(former, "64 127");
  g_assert_true(dama_store_collect(store, cup, former, NULL));
  assert_members(store, cup, "");
  g_assert_cmpuint(fixture_count(), ==, 130);
}

static void test_deleted_games(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 3);
  const int64_t cup = collection_of(store, "Cup", "1 2 3");
  fixture_set_deleted(store, 1, true);
  fixture_set_deleted(store, 2, true);
  fixture_set_deleted(store, 1, false);
  assert_members(store, cup, "1 3");
  g_autoptr(GArray) deletions = dama_store_deletions(store, NULL);
  g_assert_true(dama_store_purge(store, deletions, NULL));
  g_autoptr(GArray) all = dama_store_collections(store, NULL, NULL);
  g_assert_cmpuint(dama_collection_with_id(all, cup)->games, ==, 2);
}

static void test_backup(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 3);
  const int64_t cup = collection_of(store, "Cup", "1 3");
  g_assert_true(dama_store_back_up(store, scratch_path("backup.db"), NULL));
  collection_of(store, "Cup", "2");
  const int64_t later = collection_of(store, "Later", "2");
  g_assert_true(dama_store_restore(store, scratch_path("backup.db"), NULL, NULL, NULL));
  assert_members(store, cup, "1 3");
  assert_members(store, later, "");
}

static void test_released_library(void) {
  fixture_copy(g_test_get_filename(G_TEST_DIST, "library", "released", "library.db", NULL),
               LIBRARY);
  g_autoptr(DamaStore) reader = dama_store_open(LIBRARY, DAMA_STORE_READ, NULL);
  g_autoptr(GArray) none = dama_store_collections(reader, NULL, NULL);
  g_assert_cmpuint(none->len, ==, 0);
  g_autoptr(DamaStore) store = fixture_open();
  assert_members(store, collection_of(store, "Old", "2 12"), "2 12");
  fixture_assert_sound();
}

/* A large collection is read in another way than a small one. Both must give what plain SQL does.
 * The rows are copied, since so many games would take long to make, and lie far apart. */
static void test_pages(void) {
  enum { OFFSET = 7, PAGE = 20 };
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 64);
  DAMA_RUN(store, "CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS"
                  " (VALUES (2) UNION ALL SELECT n + 1 FROM numbers WHERE n < 16000)"
                  " SELECT 61 * n AS copy, n % 64 + 1 AS original FROM numbers");
  DAMA_RUN(store, "INSERT INTO games SELECT copy, digest, line, uid, white, black, played, plies,"
                  " result, ending, mode, own_side, level, help, usual_start, longest_capture,"
                  " starred, deleted FROM copies JOIN games ON id = original");
  DAMA_RUN(store, "INSERT INTO search (rowid, words)"
                  " SELECT copy, words FROM copies JOIN search ON search.rowid = original");
  fixture_set_deleted(store, 61, true);

  static const char *const keys[] = {"id DESC", "played DESC, id DESC", "played, id",
                                     "plies DESC, id DESC", "plies, id"};
  static const char *const members[] = {"id % 7 <> 0", "id % 7 = 3"};
  static const char *const searches[][2] = {
      {"", "1"},
      {"k", "id IN (SELECT rowid FROM search('k*'))"},
      {"mar", "(id IN (SELECT rowid FROM search('mar*')) OR played / 100000000 % 100 = 3)"}};
  for (size_t m = 0; m < G_N_ELEMENTS(members); m++) {
    g_autofree char *select = g_strconcat("SELECT id FROM games WHERE ", members[m], NULL);
    g_autoptr(DamaGameSet) games = dama_query_set(store, DAMA_QUERY(store, select));
    const int64_t collection = collection_of(store, members[m], "");
    g_assert_true(dama_store_collect(store, collection, games, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(searches) * G_N_ELEMENTS(keys); i++) {
      const char *const *search = searches[i / G_N_ELEMENTS(keys)];
      g_auto(DamaFilter) filter = {g_strdup(search[0]),
                                   .order = (DamaOrder)(i % G_N_ELEMENTS(keys)),
                                   .collection = collection};
      g_autofree char *sql = g_strdup_printf("%s AND NOT deleted AND %s ORDER BY %s", select,
                                             search[1], keys[filter.order]);
      g_autoptr(GArray) expected = dama_query_ids(store, DAMA_QUERY(store, sql), NULL);
      g_autoptr(GArray) page = dama_store_list(store, &filter, OFFSET, PAGE, NULL);
      uint32_t count = 0;
      g_assert_true(dama_store_count(store, &filter, &count, NULL));
      g_assert_cmpuint(count, ==, expected->len);
      g_assert_cmpmem(page->data, page->len * sizeof(int64_t),
                      &g_array_index(expected, int64_t, OFFSET), PAGE * sizeof(int64_t));
    }
  }
}

/* Each game is "White Black Result". */
static int64_t tournament_of(DamaStore *store, const char *name, const char *games) {
  g_auto(DamaBatch) batch = dama_batch_empty();
  g_auto(GStrv) lines = g_strsplit(games, ",", -1);
  for (size_t i = 0; lines[i]; i++) {
    g_auto(GStrv) words = g_strsplit(lines[i], " ", 3);
    g_autofree char *pdn =
        g_strdup_printf("[White \"%s\"] [Black \"%s\"] [Round \"%zu\"] 1. a3-a4 %s", words[0],
                        words[1], i, words[2]);
    g_autoptr(DamaRecord) record = fixture_parse(pdn);
    dama_batch_add(&batch, record);
  }
  const int64_t collection = collection_of(store, name, "");
  g_autofree int64_t *ids = g_new(int64_t, 2 * (size_t)batch.rows->len);
  g_assert_true(dama_store_add_to(store, collection, batch.rows, ids, ids + batch.rows->len, NULL));
  return collection;
}

/* Each row is "rank name score tie-break opponent:score…". */
static void assert_table(const DamaCrossTable *table, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < table->rows->len; i++) {
    const DamaTableRow *row = &g_array_index(table->rows, DamaTableRow, i);
    g_string_append_printf(text, "%u %s %u %u", row->rank, row->name, row->score, row->tie_break);
    for (uint32_t k = 0; k < row->encounters->len; k++) {
      const DamaEncounter *game = &g_array_index(row->encounters, DamaEncounter, k);
      g_string_append_printf(text, " %u:%d", game->opponent, game->score);
    }
    g_string_append_c(text, '\n');
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_cross_table(void) {
  g_autoptr(DamaStore) store = fixture_open();
  /* Veli and Ali have two points each, and Veli took his from the better opponents. */
  const int64_t cup = tournament_of(store, "Cup",
                                    "Ali Veli 0-1,Ali Can 1-0,Efe Ali 0-1,Veli Can 1/2-1/2,"
                                    "Can Veli 1/2-1/2,Can Efe *,Efe Can 0-1,Can Efe 1-0,"
                                    "? Ali 1-0,Ali Ali 1-0");
  g_autoptr(DamaCrossTable) table = dama_store_cross_table(store, cup, NULL);
  assert_table(table, "1 Can 6 8 1:1 1:1 2:0 3:-1 3:2 3:2\n"
                      "2 Veli 4 20 0:1 0:1 2:2\n"
                      "3 Ali 4 12 0:2 1:0 3:2\n"
                      "4 Efe 0 0 0:-1 0:0 0:0 2:0\n");
  g_assert_true(table->unfinished == 1 && table->left_out == 2);

  const int64_t level = tournament_of(store, "Level", "B A 1-0,A B 1-0,C D 1/2-1/2,D C 1/2-1/2");
  g_autoptr(DamaCrossTable) shared = dama_store_cross_table(store, level, NULL);
  assert_table(shared, "1 A 2 4 1:0 1:2\n1 B 2 4 0:2 0:0\n3 C 2 4 3:1 3:1\n3 D 2 4 2:1 2:1\n");
  g_assert_true(dama_cross_table_equal(table, table) && !dama_cross_table_equal(table, shared));

  g_auto(DamaFilter) pair = {.collection = cup, .players = {g_strdup("Veli"), g_strdup("Can")}};
  g_autoptr(GArray) ids = dama_store_list(store, &pair, 0, -1, NULL);
  assert_ids(ids, "5 4");
}

static void test_table_limit(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_autoptr(GString) games = g_string_new("P1 P2 1-0");
  for (uint32_t i = 3; i <= DAMA_MAX_TABLE_PLAYERS; i++)
    g_string_append_printf(games, ",P1 P%u 1-0", i);
  g_autoptr(DamaCrossTable) full =
      dama_store_cross_table(store, tournament_of(store, "Open", games->str), NULL);
  g_assert_cmpuint(full->rows->len, ==, DAMA_MAX_TABLE_PLAYERS);
  g_autoptr(DamaCrossTable) over =
      dama_store_cross_table(store, tournament_of(store, "Open", "P1 Late 1-0"), NULL);
  g_assert_true(over->too_large && over->rows->len == 0);
}

static void test_players(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const int64_t cup = tournament_of(store, "Cup", "Işık Ali 1-0,Jale ISIK 0-1,Ali Ali *");
  tournament_of(store, "Other", "Ali Can 1-0");
  g_autoptr(GArray) players = dama_store_players(store, cup, NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < players->len; i++)
    g_string_append_printf(text, "%s %u,", g_array_index(players, DamaPlayerName, i).name,
                           g_array_index(players, DamaPlayerName, i).games);
  g_assert_cmpstr(text->str, ==, "Ali 2,ISIK 1,Işık 1,Jale 1,");
  g_auto(GStrv) frequent = dama_store_frequent_names(store, cup, 10, NULL);
  g_assert_cmpstrv(frequent, ((const char *[]){"Ali", "ISIK", "Işık", "Jale", NULL}));
  g_autoptr(GArray) seats = dama_store_seats(store, 0, "Ali", NULL);
  g_assert_cmpuint(seats->len, ==, 3);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/collections/sets", test_sets);
  g_test_add_func("/collections/names", test_names);
  g_test_add_func("/collections/members", test_members);
  g_test_add_func("/collections/deleted-games", test_deleted_games);
  g_test_add_func("/collections/backup", test_backup);
  g_test_add_func("/collections/released-library", test_released_library);
  g_test_add_func("/collections/pages", test_pages);
  g_test_add_func("/collections/cross-table", test_cross_table);
  g_test_add_func("/collections/table-limit", test_table_limit);
  g_test_add_func("/collections/players", test_players);
  return g_test_run();
}
