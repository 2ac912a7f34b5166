/* The library as a file: versions, damage, backups and exports. */
#include "store/backup.h"
#include "store/export.h"
#include "store/fixture.h"
#include "store/positions.h"
#include "store/reviews.h"
#include "store/sql.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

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

static void assert_unchanged(const char *path, GBytes *before) {
  g_autoptr(GBytes) after = fixture_read(path);
  g_assert_true(g_bytes_equal(before, after));
}

static void assert_refused_untouched(DamaStoreError code) {
  g_autoptr(GBytes) before = fixture_read(LIBRARY);
  for (DamaStoreAccess access = DAMA_STORE_READ; access <= DAMA_STORE_WRITE; access++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(dama_store_open(LIBRARY, access, &error));
    g_assert_error(error, DAMA_STORE_ERROR, (int)code);
    assert_unchanged(LIBRARY, before);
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
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
  int64_t equal = 0;
  g_assert_true(dama_store_find_equal(store, row, &equal, NULL));
  g_assert_cmpint(equal, ==, id);

  /* Migrated, it has the tables of a new library. */
  g_autoptr(DamaStore) fresh = dama_store_open(scratch_path("new.db"), DAMA_STORE_WRITE, NULL);
  const char *sql = "SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_schema ORDER BY name)";
  g_autoptr(DamaQuery) old_schema = DAMA_QUERY(store, sql);
  g_autoptr(DamaQuery) new_schema = DAMA_QUERY(fresh, sql);
  g_assert_true(dama_query_next(store, old_schema) && dama_query_next(fresh, new_schema));
  g_assert_cmpstr(dama_query_text(old_schema, 0), ==, dama_query_text(new_schema, 0));
}

static uint32_t count_backups(const char *prefix) {
  g_autoptr(GDir) dir = g_dir_open(scratch_path("library.db.backups"), 0, NULL);
  uint32_t count = 0;
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
    count += g_str_has_prefix(name, prefix);
  return count;
}

static void test_restore(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 5);
  const char *backup = scratch_path("my ?backup# 100%.db");
  g_assert_true(dama_store_back_up(store, backup, NULL));
  g_assert_false(dama_store_back_up(store, LIBRARY, NULL));
  fixture_add_samples(store, 5, 3);

  g_autoptr(DamaStore) other = fixture_open();
  g_assert_true(dama_store_restore(store, backup, NULL));
  g_assert_cmpuint(fixture_count(), ==, 5);
  g_assert_cmpuint(count_backups("before-restore-"), ==, 1);
  g_assert_cmpuint(fixture_add_samples(other, 0, 6), ==, 1);
  fixture_assert_sound();

  /* A link refuses O_NOFOLLOW, as the document portal does. */
  g_assert_no_errno(symlink(backup, scratch_path("link")));
  g_assert_true(dama_store_restore(store, scratch_path("link"), NULL));
  g_assert_cmpuint(count_backups(".dama-"), ==, 0);
  g_assert_cmpuint(fixture_add_samples(other, 0, 6), ==, 1);

  /* A bad backup is refused, and does not pass for damage to the library. */
  fixture_damage(backup, 8192);
  g_assert_true(g_file_set_contents(scratch_path("empty"), "", 0, NULL));
  const char *const bad[] = {backup, scratch_path("empty"), scratch_path("missing"), LIBRARY};
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(dama_store_restore(store, bad[i], &error));
    g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED);
  }
  g_assert_cmpuint(fixture_count(), ==, 6);
}

static void test_daily_backups(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(dama_store_back_up_if_due(store, NULL));
  g_assert_cmpuint(count_backups(""), ==, 0);

  fixture_add_samples(store, 0, 3);
  g_assert_cmpint(g_mkdir(scratch_path("library.db.backups"), 0700), ==, 0);
  for (uint32_t day = 1; day <= 4; day++) {
    g_autofree char *name = g_strdup_printf("library.db.backups/daily-2001-01-0%u.db", day);
    g_assert_true(g_file_set_contents(scratch_path(name), "old", -1, NULL));
  }
  g_assert_true(dama_store_back_up_if_due(store, NULL));
  g_assert_cmpuint(count_backups(""), ==, 3);
  g_autofree char *latest = dama_latest_backup(LIBRARY);
  g_autoptr(GBytes) before = fixture_read(latest);

  /* A damaged library never replaces a good backup. */
  g_assert_cmpint(g_utime(latest, &(struct utimbuf){0}), ==, 0);
  g_clear_pointer(&store, dama_store_free);
  g_autoptr(GBytes) sound = fixture_read(LIBRARY);
  fixture_damage(LIBRARY, g_bytes_get_size(sound) - 4096);
  store = fixture_open();
  g_autoptr(GError) error = NULL;
  g_assert_false(dama_store_back_up_if_due(store, &error));
  g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED);
  assert_unchanged(latest, before);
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
  assert_unchanged(path, old);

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

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/files/newer", test_newer);
  g_test_add_func("/files/foreign", test_foreign);
  g_test_add_func("/files/damaged", test_damaged);
  g_test_add_func("/files/missing-is-not-created", test_missing_is_not_created);
  g_test_add_func("/files/version-1", test_version_1);
  g_test_add_func("/files/restore", test_restore);
  g_test_add_func("/files/daily-backups", test_daily_backups);
  g_test_add_func("/files/export-replaces", test_export_replaces);
  return g_test_run();
}
