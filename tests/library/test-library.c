#include "library/fixture.h"
#include "session/library/game-list.h"
#include "store/auto-backup.h"
#include "store/sql.h"
#include "store/verify.h"
#include "tools/library/sample.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static void count_signal(uint32_t *count) {
  ++*count;
}

static void assert_done(GObject *library, GAsyncResult *result, void *data) {
  g_assert_false(g_task_had_error(G_TASK(result)));
}

static void test_resume(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_assert_cmpint(plies_of(library, NULL), ==, -1);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  save(library, ref, TWO_MOVES);
  dama_library_edit(library, ref, &(DamaEdit){.white = "Gül"});
  library_end(&library);

  library = dama_library_new(LIBRARY);
  g_autoptr(DamaRecord) record = load(library, NULL, NULL, NULL);
  g_assert_cmpuint(dama_record_last(record)->ply, ==, 2);
  g_assert_cmpstr(dama_record_tag(record, "White"), ==, "Gül");
  g_assert_cmpuint(fixture_count(), ==, 1);
}

static void test_delete_current(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  uint32_t deleted = 0;
  g_signal_connect_swapped(library, "deleted", G_CALLBACK(count_signal), &deleted);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  g_autoptr(GArray) ids = fixture_ids(1);
  dama_library_set_deleted_async(library, ids, true, NULL, assert_done, NULL);
  save(library, ref, TWO_MOVES);
  g_assert_cmpint(plies_of(library, ref), ==, -1);
  g_assert_cmpuint(deleted, ==, 1);
  dama_library_set_deleted_async(library, ids, false, NULL, assert_done, NULL);
  g_assert_cmpint(plies_of(library, ref), ==, 2);
}

/* Play goes on, and nothing that was played meanwhile is lost. */
static void assert_catches_up(DamaLibrary *library, const char *cause, void (*mend)(void)) {
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  g_autoptr(DamaRecord) reviewed = fixture_parse(TWO_MOVES);
  dama_library_save_review(library, ref, reviewed, "review", "1", &(DamaStoredReviewStats){0});
  save(library, ref, TWO_MOVES);
  const int64_t plies = plies_of(library, ref);
  const bool warned = warns(library, cause);
  const uint32_t readable = fixture_count();
  mend();
  g_assert_cmpint(plies, ==, 2);
  g_assert_true(warned);
  g_assert_cmpuint(readable, ==, 3);

  while (warns(library, ""))
    g_main_context_iteration(NULL, TRUE);
  g_assert_cmpuint(fixture_count(), ==, 4);
  g_assert_cmpint(plies_of(library, NULL), ==, 2);
  g_autoptr(DamaStore) store = fixture_open();
  g_autofree char *review = NULL;
  g_assert_true(dama_store_load_review(store, 4, &review, NULL));
  g_assert_cmpstr(review, ==, "review");
}

static void make_library(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 3);
}

static void limit_file_size(rlim_t bytes) {
  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &limit), ==, 0);
}

static void make_room(void) {
  limit_file_size(RLIM_INFINITY);
}

static void test_full_disk(void) {
  make_library();
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  dama_library_flush(library);
  signal(SIGXFSZ, SIG_IGN);
  limit_file_size(0);
  assert_catches_up(library, "The disk is full", make_room);
}

static void allow_writing(void) {
  g_assert_cmpint(g_chmod(scratch_path("."), 0777), ==, 0);
}

static void test_read_only_folder(void) {
  make_library();
  g_chmod(LIBRARY, 0666);
  /* Root can write anywhere. */
  const bool root = geteuid() == 0;
  g_chmod(scratch_path(".."), 0755);
  g_assert_cmpint(g_chmod(scratch_path("."), 0555), ==, 0);
  g_assert_true(!root || (chown(scratch_path("."), NOBODY, -1) == 0 && seteuid(NOBODY) == 0));

  DamaLibrary *library = dama_library_new(LIBRARY);
  assert_catches_up(library, "read-only", allow_writing);
  library_end(&library);
  g_assert_true(!root || seteuid(0) == 0);
}

static void test_newer(void) {
  g_autoptr(DamaStore) store = fixture_open();
  DAMA_RUN(store, "PRAGMA user_version = 2000");
  g_clear_pointer(&store, dama_store_free);
  g_autoptr(GBytes) before = fixture_read(LIBRARY);

  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(DamaGameRef) ref = dama_game_ref_new();
  save(library, ref, ONE_MOVE);
  g_assert_cmpint(plies_of(library, NULL), ==, -1);
  g_assert_true(warns(library, "newer version"));
  library_end(&library);
  g_autoptr(GBytes) after = fixture_read(LIBRARY);
  g_assert_true(g_bytes_equal(before, after));
}

static bool run_verify(DamaStore *store, void *data, GError **error) {
  return dama_store_verify(store, error);
}

/* `data` tells whether the damage shows on opening, or only to a later read. */
static void test_damaged(const void *data) {
  make_library();
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(dama_store_back_up_if_due(store, NULL));
  g_clear_pointer(&store, dama_store_free);
  g_autoptr(GBytes) sound = fixture_read(LIBRARY);
  fixture_damage(LIBRARY, data ? 0 : g_bytes_get_size(sound) - 4096);
  g_autoptr(GBytes) damaged = fixture_read(LIBRARY);

  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  dama_library_read_async(library, run_verify, NULL, NULL, NULL, NULL, NULL);
  dama_library_flush(library);
  g_assert_nonnull(told.backup);
  g_autoptr(GBytes) aside = fixture_read(told.aside);
  g_assert_true(g_bytes_equal(damaged, aside));

  /* The game begun meanwhile has id 1, as has a game in the backup. Both survive. */
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  dama_library_restore_async(library, told.backup, NULL, assert_done, NULL);
  save(library, ref, TWO_MOVES);
  g_assert_cmpint(plies_of(library, NULL), ==, 2);
  g_assert_cmpuint(fixture_count(), ==, 4);
  g_assert_false(warns(library, ""));
  library_end(&library);
  fixture_assert_sound();
}

static const char *reference(const char *name) {
  return g_test_get_filename(G_TEST_DIST, "data", "records", name, NULL);
}

static void test_import_report(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(GFile) missing = g_file_new_for_path(scratch_path("missing.pdn"));
  g_autoptr(GFile) mixed = g_file_new_for_path(reference("second-of-three-illegal.pdn"));
  g_autoptr(DamaImport) import = dama_import_files(library, (GFile *[]){missing, mixed, mixed}, 3);
  dama_library_flush(library);

  const DamaImportReport *report = dama_import_get_report(import);
  g_assert_cmpuint(report->added, ==, fixture_count());
  g_assert_cmpuint(report->added + report->known, ==, 4);
  g_assert_cmpuint(report->known, >=, 2);
  g_assert_cmpuint(report->refused, ==, 3);
  g_assert_cmpint(report->first_game, ==, 1);
  const DamaImportProblem *problems = &g_array_index(report->problems, DamaImportProblem, 0);
  g_assert_cmpstr(problems[0].file, ==, "missing.pdn");
  g_assert_cmpuint(problems[1].game, ==, 2);
  g_assert_cmpuint(problems[1].line, >, 1);
  g_assert_nonnull(strstr(problems[1].cause, "a3-a4"));
}

static void test_another_encoding(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  const char *path = scratch_path("greek.pdn");
  g_assert_true(g_file_set_contents(path, "[White \"\xcd\xdf\xea\xef\xf2\"] 1. a3-a4 *", -1, NULL));
  g_autoptr(DamaImport) first = import_file(library, path);
  dama_library_flush(library);
  g_assert_cmpstr(dama_import_get_report(first)->guessed_encoding, ==, "Windows-1254");

  g_autoptr(DamaImport) second = dama_import_again(first, "Windows-1253");
  dama_library_flush(library);
  g_assert_cmpuint(fixture_count(), ==, 1);
  g_autoptr(DamaGameRef) ref =
      dama_library_game_ref(library, dama_import_get_report(second)->first_game);
  g_autoptr(DamaRecord) record = load(library, ref, NULL, NULL);
  g_assert_cmpstr(dama_record_tag(record, "White"), ==, "Νίκος");
}

static uint32_t import_again(DamaLibrary *library, DamaImport *import, const char *encoding) {
  g_autoptr(DamaImport) again = dama_import_again(import, encoding);
  settle(library);
  return dama_import_get_report(again)->added;
}

static void test_import_again_loses_nothing(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  const char *path = scratch_path("greek.pdn");
  const char *games = "[White \"\xcd\xdf\"] 1. a3-a4 *\n[White \"Ali\"] 1. b3-b4 *\n[White "
                      "\"\xea\xef\"] 1. c3-c4 *";
  g_assert_true(g_file_set_contents(path, games, -1, NULL));
  g_autoptr(DamaImport) first = import_file(library, path);
  settle(library);

  g_assert_no_errno(g_unlink(path));
  g_assert_cmpuint(import_again(library, first, "Windows-1253"), ==, 0);
  g_assert_cmpuint(fixture_count(), ==, 3);
  g_assert_true(g_file_set_contents(path, "[White \"\xcd\"] 1. h3-h4 *", -1, NULL));
  g_assert_cmpuint(import_again(library, first, "Windows-1253"), ==, 1);
  g_assert_cmpuint(fixture_count(), ==, 4);

  /* A game that was changed meanwhile stays beside its new reading. */
  g_autoptr(DamaGameRef) third = dama_library_game_ref(library, 3);
  dama_library_edit(library, third, &(DamaEdit){.notes = "mine"});
  g_assert_true(g_file_set_contents(path, games, -1, NULL));
  g_assert_cmpuint(import_again(library, first, "Windows-1253"), ==, 3);
  g_assert_cmpuint(fixture_count(), ==, 5);
  g_assert_cmpint(plies_of(library, third), ==, 1);
}

static void test_every_held_game(void) {
  make_library();
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_assert_null(AWAIT(dama_library_back_up_async, library, scratch_path("backup.db")));
  g_autoptr(DamaGameRef) playing = begin_game(library);
  g_autoptr(DamaGameRef) viewed = dama_game_ref_new();
  g_autoptr(DamaGameRef) closed = dama_game_ref_new();
  dama_library_hold(library, viewed, NULL);
  dama_library_hold(library, closed, NULL);
  save(library, playing, TWO_MOVES);
  save(library, viewed, "1. b3-b4 *");
  save(library, closed, "1. c3-c4 *");
  dama_library_release(library, closed);
  settle(library);
  g_autoptr(DamaGameRef) listed = dama_library_game_ref(library, dama_game_ref_id(viewed));
  dama_library_edit(library, listed, &(DamaEdit){.white = "Gül"});

  g_assert_null(AWAIT(dama_library_restore_async, library, scratch_path("backup.db")));
  g_assert_cmpint(plies_of(library, NULL), ==, 2);
  g_autoptr(DamaRecord) record = load(library, viewed, NULL, NULL);
  g_assert_cmpstr(dama_record_tag(record, "White"), ==, "Gül");
  g_assert_cmpuint(fixture_count(), ==, 5);
  g_autoptr(GError) error = NULL;
  g_assert_null(load(library, closed, NULL, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void test_cancelled(void) {
  make_library();
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  dama_library_export_async(library, NULL, scratch_path("all.pdn"), cancellable, keep_result,
                            library);
  g_autoptr(GError) error = await_error(library);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false(g_file_test(scratch_path("all.pdn"), G_FILE_TEST_EXISTS));
}

static void test_save_overtakes_import(void) {
  enum { GAMES = 3000 };
  g_assert_true(dama_sample_file(scratch_path("many.pdn"), 0, GAMES, NULL));
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(DamaImport) import = import_file(library, scratch_path("many.pdn"));
  const DamaImportReport *report = dama_import_get_report(import);
  while (report->added == 0)
    g_main_context_iteration(NULL, TRUE);

  g_autoptr(DamaGameRef) ref = dama_game_ref_new();
  save(library, ref, ONE_MOVE);
  while (dama_game_ref_id(ref) == 0)
    g_main_context_iteration(NULL, TRUE);
  dama_import_cancel(import);
  dama_library_flush(library);
  g_assert_cmpint(dama_game_ref_id(ref), <, GAMES / 2);
  g_assert_cmpuint(report->added, <, GAMES);
  g_assert_cmpuint(fixture_count(), ==, report->added + 1);
}

static void test_upkeep(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 300);
  fixture_set_deleted(store, 1, true);
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autofree char *backup = NULL;
  while (!backup) {
    g_main_context_iteration(NULL, TRUE);
    backup = dama_latest_backup(LIBRARY);
  }
  g_assert_cmpint(DAMA_RUN(store, "SELECT count(*) FROM unindexed"), ==, 0);
  g_assert_cmpint(DAMA_RUN(store, "SELECT count(*) FROM games"), ==, 299);
}

static void test_game_list(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 200);
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(DamaGameList) list = dama_game_list_new(library);
  dama_game_list_set_active(list, true);
  settle(library);
  g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(list)), ==, 200);

  g_autoptr(DamaGameItem) item = g_list_model_get_item(G_LIST_MODEL(list), 150);
  DamaGameItem *passing = g_list_model_get_item(G_LIST_MODEL(list), 100);
  g_assert_finalize_object(passing);
  settle(library);
  g_assert_cmpint(dama_game_item_get_summary(item)->id, ==, 50);
  g_autoptr(GArray) ids = fixture_ids(60);
  dama_library_set_deleted_async(library, ids, true, NULL, assert_done, NULL);
  settle(library);
  g_assert_cmpint(dama_game_item_get_summary(item)->id, ==, 49);

  dama_game_list_set_filter(list, &(DamaFilter){.opponent = DAMA_OPPONENT_COMPUTER});
  dama_game_list_select_all(list, true);
  settle(library);
  g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(list)), ==, 100);
  g_assert_cmpuint(dama_game_list_count_selected(list), ==, 100);
  g_assert_cmpuint(dama_game_list_get_stored(list), ==, 199);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/library/resume", test_resume);
  g_test_add_func("/library/delete-current", test_delete_current);
  g_test_add_func("/library/full-disk", test_full_disk);
  g_test_add_func("/library/read-only-folder", test_read_only_folder);
  g_test_add_func("/library/import-again-loses-nothing", test_import_again_loses_nothing);
  g_test_add_func("/library/every-held-game", test_every_held_game);
  g_test_add_func("/library/cancelled", test_cancelled);
  g_test_add_func("/library/game-list", test_game_list);
  g_test_add_func("/library/newer", test_newer);
  g_test_add_data_func("/library/damaged-header", "header", test_damaged);
  g_test_add_data_func("/library/damaged-page", NULL, test_damaged);
  g_test_add_func("/library/import-report", test_import_report);
  g_test_add_func("/library/another-encoding", test_another_encoding);
  g_test_add_func("/library/save-overtakes-import", test_save_overtakes_import);
  g_test_add_func("/library/upkeep", test_upkeep);
  return g_test_run();
}
