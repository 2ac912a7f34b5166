/* Backups, automatic and not, and restoring them. */
#include "store/auto-backup.h"
#include "store/backup.h"
#include "store/fixture.h"
#include "store/puzzle-sets.h"
#include "store/sql.h"
#include "store/verify.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static const char *in_backups(const char *name) {
  g_mkdir_with_parents(scratch_path("library.db.backups"), 0700);
  g_autofree char *path = g_build_filename("library.db.backups", name, NULL);
  return scratch_path(path);
}

static const char *daily(int days_ago, const char *suffix) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autoptr(GDateTime) then = g_date_time_add_days(now, -days_ago);
  g_autofree char *date = g_date_time_format(then, "%Y-%m-%d");
  g_autofree char *name = g_strconcat("daily-", date, suffix, ".db", NULL);
  return in_backups(name);
}

static bool exists(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

static uint32_t count_backups(const char *prefix) {
  g_autoptr(GDir) dir = g_dir_open(scratch_path("library.db.backups"), 0, NULL);
  uint32_t count = 0;
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
    count += g_str_has_prefix(name, prefix);
  return count;
}

static void assert_latest(const char *path) {
  g_autofree char *latest = dama_latest_backup(LIBRARY);
  g_assert_cmpstr(latest, ==, path);
}

static void test_restore(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 5);
  const char *backup = scratch_path("my ?backup# 100%.db");
  g_assert_true(dama_store_back_up(store, backup, NULL));
  g_assert_false(dama_store_back_up(store, LIBRARY, NULL));
  fixture_add_samples(store, 5, 3);

  g_autoptr(DamaStore) other = fixture_open();
  g_assert_true(dama_store_restore(store, backup, NULL, NULL, NULL));
  g_assert_cmpuint(fixture_count(), ==, 5);
  g_assert_cmpuint(count_backups("before-restore-"), ==, 1);
  g_assert_cmpuint(fixture_add_samples(other, 0, 6), ==, 1);
  fixture_assert_sound();

  /* A link refuses O_NOFOLLOW, as the document portal does. */
  g_assert_no_errno(symlink(backup, scratch_path("link")));
  g_assert_true(dama_store_restore(store, scratch_path("link"), NULL, NULL, NULL));
  g_assert_cmpuint(count_backups(".dama-"), ==, 0);
  g_assert_cmpuint(fixture_add_samples(other, 0, 6), ==, 1);

  /* A bad backup is refused, and does not pass for damage to the library. */
  fixture_damage(backup, 8192);
  g_assert_true(g_file_set_contents(scratch_path("empty"), "", 0, NULL));
  const char *const bad[] = {backup, scratch_path("empty"), scratch_path("missing"), LIBRARY};
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(dama_store_restore(store, bad[i], NULL, NULL, &error));
    g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED);
  }
  g_assert_cmpuint(fixture_count(), ==, 6);
}

static void test_restore_with_its_log(void) {
  const char *in_use = scratch_path("in-use.db");
  g_autoptr(DamaStore) other = dama_store_open(in_use, DAMA_STORE_WRITE, NULL);
  fixture_add_samples(other, 0, 3);
  DAMA_RUN(other, "PRAGMA wal_checkpoint(TRUNCATE)");
  fixture_add_samples(other, 3, 7);
  fixture_copy(in_use, scratch_path("copy.db"));
  fixture_copy(scratch_path("in-use.db-wal"), scratch_path("copy.db-wal"));
  g_autoptr(GBytes) before = fixture_read(scratch_path("copy.db"));

  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(dama_store_restore(store, scratch_path("copy.db"), NULL, NULL, NULL));
  g_assert_cmpuint(fixture_count(), ==, 10);
  fixture_assert_unchanged(scratch_path("copy.db"), before);
  g_assert_true(exists(scratch_path("copy.db-wal")));
  g_assert_cmpuint(count_backups(""), ==, 0);
  g_assert_true(dama_store_is_in_place(store));
}

/* Every page of these is sound. */
static void test_restore_checks_tables_and_games(void) {
  static const char *const changes[][2] = {
      {"pdn TEXT", "pdo TEXT"},
      {"finished_at INTEGER", "finished_at NUMERIC"},
      {"deleted INTEGER NOT NULL DEFAULT 0", "deleted INTEGER NOT NULL DEFAULT 1"},
      {"a6-a5", "a6-a4"},
  };
  g_autoptr(DamaStore) store = fixture_open();
  fixture_save_pdn(store, "1. h3-h4 a6-a5 *");
  const char *backup = scratch_path("backup.db");
  g_assert_true(dama_store_back_up(store, backup, NULL));
  g_autoptr(GBytes) sound = fixture_read(backup);
  fixture_add_samples(store, 0, 2);
  for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
    const size_t size = g_bytes_get_size(sound);
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(sound, NULL), size);
    const size_t length = strlen(changes[i][0]);
    for (char *at = bytes; (at = memmem(at, size - (at - bytes), changes[i][0], length));)
      memcpy(at, changes[i][1], length);
    g_assert_true(g_file_set_contents(backup, bytes, (gssize)size, NULL));
    g_assert_false(dama_store_restore(store, backup, NULL, NULL, NULL));
    g_assert_cmpuint(fixture_count(), ==, 3);
  }
}

static void test_check_needs_no_lock(void) {
  g_autoptr(DamaStore) importer = fixture_open();
  fixture_add_samples(importer, 0, 3);
  g_autoptr(DamaStore) store = fixture_open();
  dama_store_set_patience(store, 0);
  dama_store_begin(importer, DAMA_STORE_WRITE);
  g_assert_true(fixture_back_up_now(store, NULL));
  g_assert_true(dama_store_commit(importer, NULL));
  g_assert_false(dama_is_proven_damaged(LIBRARY));
  g_assert_cmpuint(fixture_count_in(daily(0, "")), ==, 3);
}

static void test_damage_replaces_no_backup(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(fixture_back_up_now(store, NULL));
  g_assert_cmpuint(count_backups(""), ==, 0);
  fixture_add_samples(store, 0, 3);
  g_assert_true(fixture_back_up_now(store, NULL));
  g_autoptr(GBytes) before = fixture_read(daily(0, ""));

  g_clear_pointer(&store, dama_store_free);
  g_autoptr(GBytes) sound = fixture_read(LIBRARY);
  fixture_damage(LIBRARY, g_bytes_get_size(sound) - 4096);
  store = fixture_open();
  g_autoptr(GError) error = NULL;
  g_assert_false(fixture_back_up_now(store, &error));
  g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED);
  fixture_assert_unchanged(daily(0, ""), before);
  g_assert_true(dama_is_proven_damaged(LIBRARY));
}

/* The backups go on without it, and the last one that has it stays. */
static void test_damaged_game(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 3);
  g_assert_true(fixture_back_up_now(store, NULL));
  DAMA_RUN(store, "UPDATE records SET pdn = pdn || ' ' WHERE game = 2");
  fixture_add_samples(store, 3, 2);
  for (size_t i = 0; i < 2; i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(fixture_back_up_now(store, &error));
    g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED_GAME);
  }
  g_assert_cmpuint(count_backups("before-damage-"), ==, 1);
  g_assert_false(dama_is_proven_damaged(LIBRARY));
  g_assert_true(dama_store_restore(store, daily(0, ""), NULL, NULL, NULL));
  g_assert_cmpuint(fixture_count(), ==, 4);
}

static void test_fuller_backup_stays(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 5);
  for (int64_t id = 1; id <= 3; id++) {
    g_assert_true(fixture_back_up_now(store, NULL));
    fixture_set_deleted(store, id, true);
    g_autoptr(GArray) deletions = dama_store_deletions(store, NULL);
    g_assert_true(dama_store_purge(store, deletions, NULL));
  }
  g_assert_true(fixture_back_up_now(store, NULL));
  g_assert_cmpuint(fixture_count_in(daily(0, "")), ==, 2);
  g_assert_cmpuint(fixture_count_in(daily(0, "-before-deleting")), ==, 5);
  assert_latest(daily(0, ""));

  DAMA_RUN(store, "DELETE FROM games WHERE id = 5");
  g_autoptr(GError) error = NULL;
  g_assert_false(fixture_back_up_now(store, &error));
  g_assert_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_LOST);
  g_assert_cmpuint(fixture_count_in(daily(0, "")), ==, 2);
}

static uint32_t count_puzzle_sets(DamaStore *store) {
  g_autoptr(GPtrArray) sets = dama_store_puzzle_sets(store, NULL);
  return sets->len;
}

/* A library with no game in it may still hold the user's work. */
static void test_puzzles_alone(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_autoptr(DamaPuzzleSet) set = dama_puzzle_set_new(1, "Shots");
  dama_puzzle_set_append(set, &(DamaKeptPuzzle){1, 1, (char *)"1. h3-h4 *"});
  g_assert_true(dama_store_save_puzzles(store, set, NULL));
  g_assert_true(fixture_back_up_now(store, NULL));
  assert_latest(daily(0, ""));

  const char *released = g_test_get_filename(G_TEST_DIST, "store", "version-1.db", NULL);
  g_autoptr(DamaStore) old = dama_store_open_snapshot(released, NULL);
  g_assert_cmpuint(count_puzzle_sets(old), ==, 0);
  g_assert_true(dama_store_restore(store, released, NULL, NULL, NULL));
  g_assert_cmpuint(count_puzzle_sets(store), ==, 0);
  g_assert_cmpuint(count_backups("before-restore-"), ==, 1);

  g_assert_true(dama_store_restore(store, daily(0, ""), NULL, NULL, NULL));
  g_assert_cmpuint(count_puzzle_sets(store), ==, 1);
}

static void test_several_ages(void) {
  enum { DAYS = 200 };
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 1);
  for (int day = 1; day < DAYS; day++)
    g_assert_true(
        g_file_set_contents_full(daily(day, ""), "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true(fixture_back_up_now(store, NULL));
  g_assert_cmpuint(count_backups(""), <=, 10);
  /* One is kept in each of these spans of days. */
  static const int ends[] = {1, 2, 3, 14, 21, 59, 93, 124};
  for (size_t span = 0; span < G_N_ELEMENTS(ends); span++) {
    bool found = false;
    for (int day = span ? MIN(ends[span - 1], span < 5 ? DAYS : ends[span] - 32) : 0;
         day < ends[span]; day++)
      found |= exists(daily(day, ""));
    g_assert_true(found);
  }
}

static void test_wrong_clock(void) {
  enum { TEN_YEARS = 3650, KEPT = 12 };
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 1);
  g_assert_true(dama_store_back_up(store, scratch_path("copy.db"), NULL));
  /* As if the clock had been far ahead, and as if it were now. */
  for (int day = 0; day < KEPT; day++) {
    fixture_copy(scratch_path("copy.db"), daily(-TEN_YEARS - day, ""));
    fixture_copy(scratch_path("copy.db"), daily(TEN_YEARS + day, ""));
  }
  assert_latest(daily(TEN_YEARS, ""));
  g_assert_true(dama_store_back_up_if_due(store, NULL));
  g_assert_cmpuint(count_backups(""), ==, 2 * KEPT + 1);
  assert_latest(daily(0, ""));

  /* The clock is set back. */
  const time_t ahead = time(NULL) + 3600;
  g_assert_no_errno(g_utime(daily(0, ""), &(struct utimbuf){ahead, ahead}));
  fixture_add_samples(store, 1, 1);
  g_assert_true(dama_store_back_up_if_due(store, NULL));
  g_assert_cmpuint(fixture_count_in(daily(0, "")), ==, 2);
}

static void test_only_abandoned_files_go(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 1);
  g_assert_true(g_file_set_contents(in_backups(".dama-new"), "", 0, NULL));
  g_assert_true(g_file_set_contents(in_backups(".dama-old"), "", 0, NULL));
  g_assert_no_errno(g_utime(in_backups(".dama-old"), &(struct utimbuf){0}));
  g_assert_true(fixture_back_up_now(store, NULL));
  g_assert_true(exists(in_backups(".dama-new")));
  g_assert_false(exists(in_backups(".dama-old")));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/backups/restore", test_restore);
  g_test_add_func("/backups/restore-with-its-log", test_restore_with_its_log);
  g_test_add_func("/backups/restore-checks-tables-and-games", test_restore_checks_tables_and_games);
  g_test_add_func("/backups/check-needs-no-lock", test_check_needs_no_lock);
  g_test_add_func("/backups/damage-replaces-no-backup", test_damage_replaces_no_backup);
  g_test_add_func("/backups/damaged-game", test_damaged_game);
  g_test_add_func("/backups/fuller-backup-stays", test_fuller_backup_stays);
  g_test_add_func("/backups/puzzles-alone", test_puzzles_alone);
  g_test_add_func("/backups/several-ages", test_several_ages);
  g_test_add_func("/backups/wrong-clock", test_wrong_clock);
  g_test_add_func("/backups/only-abandoned-files-go", test_only_abandoned_files_go);
  return g_test_run();
}
