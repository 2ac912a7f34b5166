/* The folder `released` was written by the window of version 1.0: imported games, a game against
 * the computer with its review, a lesson and a puzzle. All of it must open in every later one. */
#include "library/fixture.h"
#include "review/review.h"
#include "store/learning.h"
#include "store/sql.h"

#include <glib/gstdio.h>

enum { GAMES = 12, PLAYED = 12 };

static const char *released(const char *name) {
  return g_test_get_filename(G_TEST_DIST, "library", "released", name, NULL);
}

static void assert_whole(DamaLibrary *library) {
  settle(library);
  fixture_assert_sound();
  g_assert_cmpuint(fixture_count(), ==, GAMES);
  g_autoptr(GString) games = g_string_new(NULL);
  for (int64_t id = 1; id <= GAMES; id++) {
    g_autoptr(DamaGameRef) ref = dama_library_game_ref(library, id);
    g_autoptr(DamaRecord) record = load(library, ref, NULL, NULL);
    dama_pdn_write(record, games);
  }
  g_autoptr(GBytes) exported = fixture_read(released("export.pdn"));
  g_assert_cmpstr(games->str, ==, g_bytes_get_data(exported, NULL));

  g_autoptr(DamaStore) store = fixture_open();
  g_autoptr(DamaRecord) current = load(library, NULL, NULL, NULL);
  g_autofree char *text = NULL;
  g_assert_true(dama_store_load_review(store, PLAYED, &text, NULL));
  g_autoptr(DamaReview) review = dama_review_deserialize(text, current);
  g_assert_cmpuint(dama_review_plies(review), ==, 6);
  g_assert_true(dama_review_is_finished(review) && dama_review_is_outdated(review));

  g_autoptr(GHashTable) lessons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(DamaAttempt));
  g_assert_true(
      dama_store_load_learning(store, DAMA_FIRST_PROFILE, lessons, lessons, attempts, NULL));
  g_assert_cmpuint(g_hash_table_size(lessons), ==, 1);
  g_assert_cmpuint(attempts->len, ==, 1);
}

static void copy_backup(void) {
  g_assert_no_errno(g_mkdir(scratch_path("library.db.backups"), 0700));
  fixture_copy(released("automatic-backup.db"),
               scratch_path("library.db.backups/daily-2020-01-01.db"));
}

static void test_library(void) {
  fixture_copy(released("library.db"), LIBRARY);
  copy_backup();
  g_auto(Told) told = {0};
  g_autoptr(OpenLibrary) library = library_new(LIBRARY, &told);
  assert_whole(library);
  g_assert_true(told.lost + told.damaged == 0 && !told.notice);

  g_autoptr(DamaImport) import = import_file(library, released("export.pdn"));
  settle(library);
  g_assert_cmpuint(dama_import_get_report(import)->known, ==, GAMES);
}

/* These two read differently now, and are still the games that were imported then. */
static void test_files_imported_before(void) {
  fixture_copy(released("library.db"), LIBRARY);
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  const char *const names[] = {"set-up-black-to-move.pdn", "goes-on-past-a-draw.pdn"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(DamaImport) import =
        import_file(library, g_test_get_filename(G_TEST_DIST, "data", "records", names[i], NULL));
    settle(library);
    g_assert_cmpuint(dama_import_get_report(import)->known, ==, 1);
    g_assert_cmpint(dama_import_get_report(import)->first_game, >, 0);
  }
}

static void test_backup(void) {
  copy_backup();
  g_auto(Told) told = {0};
  g_autoptr(OpenLibrary) library = library_new(LIBRARY, &told);
  settle(library);
  g_assert_cmpuint(told.lost, ==, 1);
  g_assert_null(AWAIT(dama_library_restore_async, library, told.backup));
  assert_whole(library);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/released/library", test_library);
  g_test_add_func("/released/files-imported-before", test_files_imported_before);
  g_test_add_func("/released/backup", test_backup);
  return g_test_run();
}
