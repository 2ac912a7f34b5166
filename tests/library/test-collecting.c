/* Collections and renaming as the window uses them: with imports, open games and another window. */
#include "library/fixture.h"
#include "session/library/collections.h"
#include "session/library/renaming.h"
#include "store/export.h"
#include "store/sql.h"

typedef struct {
  DamaCollectionChange *change;
  GError *error;
} Outcome;

static void on_changed(GObject *library, GAsyncResult *result, void *data) {
  Outcome *outcome = data;
  outcome->change =
      dama_library_change_collection_finish(DAMA_LIBRARY(library), result, &outcome->error);
}

/* Takes `change`, and returns it as it was made, or NULL. */
static DamaCollectionChange *make(DamaLibrary *library, DamaCollectionChange *change) {
  Outcome outcome = {0};
  dama_library_change_collection_async(library, change, on_changed, &outcome);
  settle(library);
  g_assert_true(!outcome.change != !outcome.error);
  g_clear_error(&outcome.error);
  return outcome.change;
}

/* A `game` of 0 is none. */
static DamaCollection collect(DamaLibrary *library, const char *name, int64_t game) {
  const DamaCollection wanted = dama_collection_make(name);
  g_autoptr(GArray) ids = fixture_ids(game);
  g_autoptr(DamaCollectionChange) made =
      make(library, dama_collection_change_new(library, DAMA_COLLECTION_ADD, &wanted, ids));
  return made->collection;
}

static void assert_names(int64_t collection, const char *expected) {
  g_autoptr(DamaStore) store = fixture_open();
  const DamaFilter filter = {.order = DAMA_ORDER_OLDEST, .collection = collection};
  g_autoptr(GArray) ids = dama_store_list(store, &filter, 0, -1, NULL);
  g_autoptr(GPtrArray) games = dama_store_summarize(store, ids, NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < games->len; i++) {
    const DamaSummary *game = games->pdata[i];
    g_string_append_printf(text, "%s%s-%s", i ? " " : "", game->players[0], game->players[1]);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void import_text(DamaLibrary *library, int64_t collection, const char *text) {
  g_autoptr(DamaImport) import = dama_import_text(library, text);
  dama_import_set_collection(import, collection);
  settle(library);
}

#define GAME(white, black) "[White \"" white "\"] [Black \"" black "\"] 1. a3-a4 *\n"

static void test_import(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  import_text(library, 0, GAME("Ali", "Can") GAME("Efe", "Can"));
  const int64_t cup = collect(library, "Cup", 0).id;
  const char *path = scratch_path("greek.pdn");
  g_assert_true(g_file_set_contents(path, GAME("Ali", "Can") GAME("\xcd\xdf", "Can"), -1, NULL));
  g_autoptr(DamaImport) first = import_file(library, path);
  dama_import_set_collection(first, cup);
  settle(library);
  assert_names(cup, "Ali-Can Íß-Can");

  const int64_t pupil = collect(library, "Pupil", 3).id;
  g_autoptr(DamaImport) again = dama_import_again(first, "Windows-1253");
  settle(library);
  g_assert_cmpuint(dama_import_get_report(again)->added, ==, 1);
  assert_names(cup, "Ali-Can Νί-Can");
  assert_names(pupil, "Νί-Can");
}

static void test_undo(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  const DamaCollection cup = collect(library, "Cup", 0);
  import_text(library, cup.id, GAME("Ali", "Can") GAME("Efe", "Can"));
  g_assert_null(AWAIT(dama_library_back_up_async, library, scratch_path("backup.db")));

  DamaCollectionChange *change =
      make(library, dama_collection_change_new(library, DAMA_COLLECTION_DELETE, &cup, NULL));
  assert_names(cup.id, "");
  assert_names(0, "Ali-Can Efe-Can");
  change->verb = DAMA_COLLECTION_ADD;
  dama_collection_change_free(make(library, change));
  assert_names(cup.id, "Ali-Can Efe-Can");

  /* After a restore the ids may be other games'. */
  g_autoptr(GArray) ids = fixture_ids(1);
  change = make(library, dama_collection_change_new(library, DAMA_COLLECTION_REMOVE, &cup, ids));
  assert_names(cup.id, "Efe-Can");
  g_assert_null(AWAIT(dama_library_restore_async, library, scratch_path("backup.db")));
  assert_names(cup.id, "Ali-Can Efe-Can");
  change->verb = DAMA_COLLECTION_ADD;
  g_assert_null(make(library, change));
}

static void test_two_windows(void) {
  g_autoptr(OpenLibrary) one = dama_library_new(LIBRARY);
  g_autoptr(OpenLibrary) other = dama_library_new(LIBRARY);
  g_autoptr(DamaGameRef) ref = begin_game(one);
  save(one, ref, ONE_MOVE);
  const int64_t cup = collect(one, "Cup", 1).id;
  g_assert_cmpint(collect(other, "CUP", 0).id, ==, cup);

  g_autoptr(DamaGameRef) same = NULL;
  dama_record_free(load(other, NULL, &same, NULL));
  save(one, ref, TWO_MOVES);
  settle(one);
  save(other, same, "[DamaId \"a\"] 1. a3-a4 g6-g5 *");
  settle(other);
  assert_names(cup, "White-Black White-Black");
}

static DamaRenaming *finished(DamaLibrary *library, DamaRenaming *renaming, uint32_t games) {
  settle(library);
  g_assert_null(dama_renaming_get_report(renaming)->failure);
  g_assert_cmpuint(dama_renaming_get_report(renaming)->renamed, ==, games);
  return renaming;
}

static void test_merging_spellings(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  const int64_t cup = collect(library, "Cup", 0).id;
  import_text(library, cup, GAME("Isik", "Can") GAME("Işık", "Isik") GAME("Efe", "Işık"));
  import_text(library, 0, GAME("Isik", "Ali"));
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(library, 1);
  g_autoptr(DamaRecord) record = load(library, ref, NULL, NULL);
  dama_library_save_review(library, ref, record, "review", "1",
                           &(DamaStoredReviewStats){{{90}, {80}}});
  settle(library);
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(dama_store_export_file(store, NULL, scratch_path("games.pdn"), NULL));
  g_autoptr(GBytes) before = fixture_read(scratch_path("games.pdn"));

  g_autoptr(DamaRenaming) renaming =
      finished(library, dama_renaming_new(library, cup, "Isik", "Işık"), 2);
  assert_names(cup, "Işık-Can Işık-Işık Efe-Işık");
  assert_names(0, "Işık-Can Işık-Işık Efe-Işık Isik-Ali");
  g_assert_cmpint(DAMA_RUN(store, "SELECT count(*) FROM reviews JOIN review_sides USING (game)"),
                  ==, 2);

  g_object_unref(finished(library, dama_renaming_undo(renaming), 2));
  g_assert_true(dama_store_export_file(store, NULL, scratch_path("games.pdn"), NULL));
  fixture_assert_unchanged(scratch_path("games.pdn"), before);
}

static void on_edited(DamaRecord *record, DamaGameRef *ref, const DamaEdit *edit) {
  dama_edit_apply(edit, record);
}

static void test_open_game(void) {
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(DamaRecord) record =
      fixture_parse("[DamaMode \"two-players\"] [DamaWhiteProfile \"7\"]" GAME("Ali", "Can"));
  g_autoptr(DamaGameRef) ref = begin_game(library);
  dama_library_save(library, ref, record);
  g_signal_connect_swapped(library, "edited", G_CALLBACK(on_edited), record);

  g_autoptr(DamaRenaming) renaming =
      finished(library, dama_renaming_new(library, 0, "Ali", "Ali Kaya"), 1);
  g_assert_cmpstr(dama_record_tag(record, "White"), ==, "Ali Kaya");
  g_assert_cmpint(dama_record_details(record).profiles[DAMA_WHITE], ==, 7);
  dama_record_set_tag(record, "Event", "Evening");
  dama_library_save(library, ref, record);
  settle(library);
  assert_names(0, "Ali Kaya-Can");

  g_object_unref(finished(library, dama_renaming_undo(renaming), 1));
  g_assert_cmpstr(dama_record_tag(record, "White"), ==, "Ali");
  assert_names(0, "Ali-Can");
}

static void test_cancel(void) {
  enum { GAMES = 450, FIRST_SLICE = 200 };
  g_autoptr(OpenLibrary) library = dama_library_new(LIBRARY);
  g_autoptr(GString) games = g_string_new(NULL);
  for (uint32_t i = 0; i < GAMES; i++)
    g_string_append_printf(games, "[Round \"%u\"]" GAME("Ali", "Can"), i);
  import_text(library, 0, games->str);
  g_autoptr(DamaStore) store = fixture_open();
  const char *const count = "SELECT count(*) FROM search('veli')";

  g_autoptr(DamaRenaming) renaming = dama_renaming_new(library, 0, "Ali", "Veli");
  g_signal_connect(renaming, "progress", G_CALLBACK(dama_renaming_cancel), NULL);
  finished(library, renaming, FIRST_SLICE);
  g_assert_cmpint(DAMA_RUN(store, count), ==, FIRST_SLICE);
  g_object_unref(finished(library, dama_renaming_undo(renaming), FIRST_SLICE));
  g_assert_cmpint(DAMA_RUN(store, count), ==, 0);

  /* Quitting waits for the rest. */
  g_object_unref(dama_renaming_new(library, 0, "Ali", "Veli"));
  dama_library_close(library);
  g_assert_cmpint(DAMA_RUN(store, count), ==, GAMES);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/collecting/import", test_import);
  g_test_add_func("/collecting/undo", test_undo);
  g_test_add_func("/collecting/two-windows", test_two_windows);
  g_test_add_func("/renaming/merging-spellings", test_merging_spellings);
  g_test_add_func("/renaming/open-game", test_open_game);
  g_test_add_func("/renaming/cancel", test_cancel);
  return g_test_run();
}
