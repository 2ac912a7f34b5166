/* The library as a file: versions, damage and exports. */
#include "store/backup.h"
#include "store/export.h"
#include "store/fixture.h"
#include "store/import.h"
#include "store/positions.h"
#include "store/reviews.h"
#include "store/sql.h"
#include "store/statistics.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void make_library(uint32_t games) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, games);
}

static void run_sql(const char *path, const char *sql) {
  sqlite3 *db = NULL;
  g_assert_cmpint(sqlite3_open(path, &db), ==, SQLITE_OK);
  g_assert_cmpint(sqlite3_exec(db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close(db);
}

static void assert_refused_untouched(DamaStoreError code) {
  g_autoptr(GBytes) before = fixture_read(LIBRARY);
  for (DamaStoreAccess access = DAMA_STORE_READ; access <= DAMA_STORE_WRITE; access++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(dama_store_open(LIBRARY, access, &error));
    g_assert_error(error, DAMA_STORE_ERROR, (int)code);
    fixture_assert_unchanged(LIBRARY, before);
  }
}

static void test_newer(void) {
  make_library(2);
  run_sql(LIBRARY, "PRAGMA user_version = 99");
  assert_refused_untouched(DAMA_STORE_ERROR_NEWER);
}

static void test_foreign(void) {
  run_sql(LIBRARY, "CREATE TABLE recipes (name)");
  assert_refused_untouched(DAMA_STORE_ERROR_FOREIGN);
}

static void test_damaged(void) {
  make_library(2);
  fixture_damage(LIBRARY, 100);
  assert_refused_untouched(DAMA_STORE_ERROR_DAMAGED);
  fixture_damage(LIBRARY, 0);
  assert_refused_untouched(DAMA_STORE_ERROR_DAMAGED);
}

static void test_missing_is_not_created(void) {
  g_assert_cmpuint(fixture_count(), ==, 0);
  g_assert_false(g_file_test(LIBRARY, G_FILE_TEST_EXISTS));
}

/* version-1.db was written by the first release, and must open in every later one. */
static void test_version_1(void) {
  g_autoptr(GBytes) bytes =
      fixture_read(g_test_get_filename(G_TEST_DIST, "store", "version-1.db", NULL));
  g_assert_true(g_file_set_contents(LIBRARY, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), NULL));
  g_autoptr(DamaStore) store = fixture_open();
  fixture_assert_sound();
  g_assert_cmpuint(fixture_count(), ==, 19);

  char text[] = "isik cag";
  g_autoptr(GArray) found = dama_store_list(store, &(DamaFilter){.search = text}, 0, -1, NULL);
  g_assert_cmpuint(found->len, >=, 1);
  const int64_t id = g_array_index(found, int64_t, 0);
  g_assert_cmpint(id, ==, 20);
  g_autoptr(DamaRecord) record = NULL;
  g_assert_true(dama_store_load(store, id, &record, NULL));
  g_assert_cmpuint(dama_record_last(record)->ply, ==, 67);
  g_autofree char *review = NULL;
  g_assert_true(dama_store_load_review(store, 1, &review, NULL));
  g_assert_cmpstr(review, ==, "a review");

  /* The stored hashes, move codes and digests still mean the same. */
  g_auto(DamaExploration) moves = {0};
  g_assert_true(
      dama_store_explore(store, &dama_record_last(record)->parent->position, 0, 1, &moves, NULL));
  g_assert_cmpuint(moves.moves->len, ==, 1);
  g_auto(DamaBatch) batch = dama_batch_empty();
  dama_batch_add(&batch, record);
  int64_t added = 0;
  int64_t equal = 0;
  g_assert_true(dama_store_add_to(store, 0, batch.rows, &added, &equal, NULL));
  g_assert_cmpint(equal, ==, id);

  /* Migrated, it has the tables of a new library. */
  g_autoptr(DamaStore) fresh = dama_store_open(scratch_path("new.db"), DAMA_STORE_WRITE, NULL);
  const char *sql = "SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_schema ORDER BY name)";
  g_autoptr(DamaQuery) old_schema = DAMA_QUERY(store, sql);
  g_autoptr(DamaQuery) new_schema = DAMA_QUERY(fresh, sql);
  g_assert_true(dama_query_next(store, old_schema) && dama_query_next(fresh, new_schema));
  g_assert_cmpstr(dama_query_text(old_schema, 0), ==, dama_query_text(new_schema, 0));
}

static int32_t level_rating(uint32_t level) {
  return 200 * (int32_t)level;
}

/* So a backup, or a library in a read-only folder, can be read; and it reads the same. */
static void test_older_is_read_as_it_is(void) {
  fixture_copy(g_test_get_filename(G_TEST_DIST, "store", "version-1.db", NULL), LIBRARY);
  g_autoptr(GBytes) before = fixture_read(LIBRARY);
  DamaStatistics stats[2];
  for (DamaStoreAccess access = DAMA_STORE_READ; access <= DAMA_STORE_WRITE; access++) {
    fixture_assert_unchanged(LIBRARY, before);
    g_autoptr(DamaStore) store = dama_store_open(LIBRARY, access, NULL);
    g_assert_true(dama_store_statistics(store, DAMA_FIRST_PROFILE, DAMA_GAMES_ALL, level_rating,
                                        &stats[access], NULL));
    g_assert_true(dama_store_back_up(store, scratch_path("backup.db"), NULL));
    g_assert_cmpint(DAMA_RUN(store, "PRAGMA user_version"), ==, access == DAMA_STORE_READ ? 1 : 2);
  }
  g_assert_cmpuint(stats[0].ratings.games, >, 0);
  g_assert_cmpfloat(stats[0].rating, ==, stats[1].rating);
  g_assert_cmpmem(&stats[0].helped, sizeof(DamaTally), &stats[1].helped, sizeof(DamaTally));
}

static void test_export_replaces(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 200);
  const char *path = scratch_path("games.pdn");
  g_assert_true(g_file_set_contents_full(path, "old", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_cmpint(symlink(path, scratch_path("link.pdn")), ==, 0);
  g_autoptr(GBytes) old = fixture_read(path);

  /* The last game's text lies at the end of the file, so the export fails midway. */
  g_clear_pointer(&store, dama_store_free);
  g_autoptr(GBytes) sound = fixture_read(LIBRARY);
  fixture_damage(LIBRARY, g_bytes_get_size(sound) * 3 / 4);
  store = fixture_open();
  g_assert_false(dama_store_export_file(store, NULL, path, NULL));
  fixture_assert_unchanged(path, old);

  g_autoptr(GArray) ids = fixture_ids(2);
  g_assert_true(dama_store_export_file(store, ids, scratch_path("link.pdn"), NULL));
  g_autoptr(DamaRecord) record = NULL;
  g_assert_true(dama_store_load(store, 2, &record, NULL));
  g_autofree char *expected = dama_pdn_format(record);
  g_autoptr(GBytes) written = fixture_read(path);
  g_assert_cmpstr(g_bytes_get_data(written, NULL), ==, expected);
  GStatBuf status;
  g_assert_cmpint(g_stat(path, &status), ==, 0);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
}

static void test_only_files_are_replaced(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const char *pipe = scratch_path("pipe");
  g_assert_no_errno(mkfifo(pipe, 0600));
  g_assert_no_errno(symlink(pipe, scratch_path("link")));
  g_assert_false(dama_store_export_file(store, NULL, pipe, NULL));
  g_assert_false(dama_store_back_up(store, scratch_path("link"), NULL));
  g_assert_false(dama_store_restore(store, pipe, NULL, NULL, NULL));
  GStatBuf status;
  g_assert_no_errno(g_stat(pipe, &status));
  g_assert_true(S_ISFIFO(status.st_mode));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/files/newer", test_newer);
  g_test_add_func("/files/foreign", test_foreign);
  g_test_add_func("/files/damaged", test_damaged);
  g_test_add_func("/files/missing-is-not-created", test_missing_is_not_created);
  g_test_add_func("/files/version-1", test_version_1);
  g_test_add_func("/files/older-is-read-as-it-is", test_older_is_read_as_it_is);
  g_test_add_func("/files/only-files-are-replaced", test_only_files_are_replaced);
  g_test_add_func("/files/export-replaces", test_export_replaces);
  return g_test_run();
}
