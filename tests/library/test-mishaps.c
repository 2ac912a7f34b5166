/* What other programs, other windows and the player do to the library behind its back. */
#include "library/fixture.h"
#include "store/auto-backup.h"
#include "store/backup.h"
#include "store/sql.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { GAMES = 20 };

static void make_library(const char *path, uint32_t first, uint32_t games) {
  g_autoptr(DamaStore) store = dama_store_open(path, DAMA_STORE_WRITE, NULL);
  fixture_add_samples(store, first, games);
}

static void back_up_today(void) {
  g_autoptr(DamaStore) store = fixture_open();
  g_assert_true(fixture_back_up_now(store, NULL));
}

/* Ways to lose a library */

static void remove_file(void) {
  g_assert_no_errno(g_unlink(LIBRARY));
}

static void remove_everything(void) {
  fixture_remove(scratch_path("."));
}

static void empty_file(void) {
  g_assert_no_errno(truncate(LIBRARY, 0));
}

static void empty_tables(void) {
  g_autoptr(DamaStore) store = fixture_open();
  DAMA_RUN(store, "DELETE FROM games");
  DAMA_RUN(store, "DELETE FROM search");
}

static void move_another_in(void) {
  make_library(scratch_path("other.db"), 100, GAMES + 5);
  g_assert_no_errno(g_rename(scratch_path("other.db"), LIBRARY));
}

static void copy_another_over(void) {
  make_library(scratch_path("other.db"), 100, GAMES + 5);
  fixture_copy(scratch_path("other.db"), LIBRARY);
}

static void copy_old_backup_over(void) {
  fixture_copy(scratch_path("old.db"), LIBRARY);
}

static void copy_old_file_over(void) {
  fixture_copy(scratch_path("old-file.db"), LIBRARY);
}

typedef struct {
  const char *name;
  void (*happen)(void);
  uint32_t games_left;
} Loss;

static const Loss losses[] = {
    {"removed", remove_file, 0},
    {"emptied", empty_file, 0},
    {"emptied-by-sql", empty_tables, 0},
    {"replaced", move_another_in, GAMES + 5},
    {"overwritten", copy_another_over, GAMES + 5},
    {"overwritten-by-old-backup", copy_old_backup_over, 2},
    {"overwritten-by-old-copy", copy_old_file_over, 2},
    {"folder-removed", remove_everything, 0}, /* the last: at start, nothing is left to tell by */
};

static void make_library_with_backups(void) {
  g_autoptr(DamaStore) store = fixture_open();
  fixture_add_samples(store, 0, 2);
  g_assert_true(dama_store_back_up(store, scratch_path("old.db"), NULL));
  DAMA_RUN(store, "PRAGMA wal_checkpoint");
  fixture_copy(LIBRARY, scratch_path("old-file.db"));
  fixture_add_samples(store, 2, GAMES - 2);
  g_assert_true(fixture_back_up_now(store, NULL));
}

/* It was told once, the game on the board is saved, and later backups leave the offered one. */
static void assert_recoverable(DamaLibrary *library, const Told *told, const Loss *loss) {
  settle(library);
  g_assert_cmpuint(told->lost, ==, 1);
  g_assert_cmpuint(told->damaged, ==, 0);
  g_assert_cmpuint(fixture_count(), ==, loss->games_left + 1);
  g_assert_cmpint(plies_of(library, NULL), ==, 2);
  back_up_today();
  g_assert_null(AWAIT(dama_library_restore_async, library, told->backup));
  settle(library);
  g_assert_cmpuint(fixture_count(), ==, GAMES + 1);
  g_assert_cmpint(plies_of(library, NULL), ==, 2);
  fixture_assert_sound();
}

static void test_lost_before_start(const void *data) {
  const Loss *loss = data;
  make_library_with_backups();
  loss->happen();
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  settle(library);
  library_end(&library);

  library = library_new(LIBRARY, &told);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, TWO_MOVES);
  assert_recoverable(library, &told, loss);
  library_end(&library);

  library = library_new(LIBRARY, &told);
  settle(library);
  g_assert_cmpuint(told.lost, ==, 1);
  library_end(&library);
}

static void test_lost_while_running(const void *data) {
  const Loss *loss = data;
  make_library_with_backups();
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  dama_library_watch(library);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  settle(library);
  loss->happen();
  while (told.lost + told.damaged == 0)
    g_main_context_iteration(NULL, TRUE);
  save(library, ref, TWO_MOVES);
  assert_recoverable(library, &told, loss);
  library_end(&library);
}

/* Without a backup, and before any monitor could have told. */
static void test_removed_between_moves(void) {
  make_library(LIBRARY, 0, GAMES);
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, ONE_MOVE);
  settle(library);
  remove_everything();
  save(library, ref, TWO_MOVES);
  assert_recoverable(library, &told, &(Loss){0});
  library_end(&library);
}

static void test_checkpoints_and_touches_are_no_loss(void) {
  static const char *const checkpoints[] = {"PRAGMA wal_checkpoint",
                                            "PRAGMA wal_checkpoint(TRUNCATE)"};
  g_autoptr(DamaStore) watcher = fixture_open();
  g_autoptr(DamaStore) other = fixture_open();
  for (uint32_t i = 0; i < 12; i++) {
    fixture_add_samples(i % 2 ? watcher : other, i, 1);
    if (i % 3 < 2)
      DAMA_RUN(i % 4 ? other : watcher, checkpoints[i % 3]);
    g_assert_no_errno(utimensat(AT_FDCWD, LIBRARY, (struct timespec[]){{i}, {i}}, 0));
    g_assert_true(dama_store_is_in_place(watcher));
  }
}

/* Locks */

/* The library's last user takes this lock, and then removes the log. It is a POSIX lock, as other
 * programs take them. */
static bool could_be_last_user(void) {
  enum { SHARED_FIRST = 0x40000002, SHARED_SIZE = 510 };
  const int fd = open(LIBRARY, O_RDWR | O_CLOEXEC);
  struct flock lock = {.l_type = F_WRLCK, .l_start = SHARED_FIRST, .l_len = SHARED_SIZE};
  g_assert_no_errno(fcntl(fd, F_GETLK, &lock));
  close(fd);
  return lock.l_type == F_UNLCK;
}

static void test_locks_outlast_a_close(void) {
  DamaStore *first = fixture_open();
  DamaStore *second = fixture_open();
  g_assert_false(could_be_last_user()); /* which opens and closes the file */
  dama_store_free(first);
  g_assert_false(could_be_last_user());

  dama_store_begin(second, DAMA_STORE_WRITE);
  close(open(scratch_path("library.db-shm"), O_RDONLY | O_CLOEXEC));
  first = fixture_open();
  dama_store_set_patience(first, 0);
  dama_store_begin(first, DAMA_STORE_WRITE);
  g_assert_false(dama_store_commit(first, NULL));
  g_assert_true(dama_store_commit(second, NULL));
  dama_store_free(second);
  dama_store_free(first);
  g_assert_true(could_be_last_user());
  g_assert_false(g_file_test(scratch_path("library.db-wal"), G_FILE_TEST_EXISTS));
}

static void test_library_is_no_game_file(void) {
  DamaLibrary *library = dama_library_new(LIBRARY);
  settle(library);
  g_assert_no_errno(symlink(LIBRARY, scratch_path("link.pdn")));
  const char *const names[] = {"library.db", "library.db-wal", "library.db-shm", "link.pdn"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(DamaImport) import = import_file(library, scratch_path(names[i]));
    settle(library);
    const GArray *problems = dama_import_get_report(import)->problems;
    g_assert_cmpstr(g_array_index(problems, DamaImportProblem, 0).cause, ==,
                    "That file is the library itself");
    g_assert_false(
        succeeded(AWAIT(dama_library_export_async, library, NULL, scratch_path(names[i]))));
  }
  library_end(&library);
}

/* Two windows */

typedef struct {
  Told told;
  DamaLibrary *library;
  DamaGameRef *ref;
} Window;

static void open_windows(Window windows[2]) {
  for (size_t i = 0; i < 2; i++) {
    windows[i] = (Window){0};
    windows[i].library = library_new(LIBRARY, &windows[i].told);
    if (i == 0) {
      windows[i].ref = begin_game(windows[i].library);
      save(windows[i].library, windows[i].ref, ONE_MOVE);
    } else {
      g_autoptr(DamaRecord) record = load(windows[i].library, NULL, &windows[i].ref, NULL);
      dama_library_hold(windows[i].library, windows[i].ref, record);
    }
    settle(windows[i].library);
  }
}

static void play(Window *window, const char *pdn) {
  save(window->library, window->ref, pdn);
  settle(window->library);
}

static void close_windows(Window windows[2]) {
  for (size_t i = 0; i < 2; i++) {
    library_end(&windows[i].library);
    g_object_unref(windows[i].ref);
    told_clear(&windows[i].told);
  }
}

static void test_two_windows_part_ways(void) {
  Window windows[2];
  open_windows(windows);
  play(&windows[0], THREE_MOVES);
  /* Closing a window saves the clocks of a game that has gone on elsewhere. */
  play(&windows[1], "[DamaClocks \"1 2\"]" ONE_MOVE);
  g_assert_cmpuint(fixture_count(), ==, 1);
  g_assert_cmpint(plies_of(windows[0].library, NULL), ==, 3);
  g_assert_null(windows[1].told.notice);

  play(&windows[1], "[DamaId \"a\"] 1. a3-a4 g6-g5 *");
  g_assert_nonnull(strstr(windows[1].told.notice, "Both are kept"));
  play(&windows[1], "[DamaId \"a\"] 1. a3-a4 g6-g5 2. c3-c4 b6-b5 *");
  g_assert_cmpuint(fixture_count(), ==, 2);
  g_assert_cmpint(plies_of(windows[0].library, windows[0].ref), ==, 3);
  g_assert_cmpint(plies_of(windows[1].library, windows[1].ref), ==, 4);

  /* A move taken back is no conflict. */
  play(&windows[0], ONE_MOVE);
  g_assert_cmpint(plies_of(windows[0].library, windows[0].ref), ==, 1);
  g_assert_cmpuint(fixture_count(), ==, 2);
  close_windows(windows);
}

static void test_two_windows_annotate(void) {
  Window windows[2];
  open_windows(windows);
  play(&windows[0], "[DamaId \"a\"] 1. a3-a4 {mine} *");
  play(&windows[1], TWO_MOVES);
  g_autoptr(DamaRecord) record = load(windows[0].library, windows[0].ref, NULL, NULL);
  g_assert_cmpstr(dama_record_last(record)->comment, ==, "mine");
  g_assert_cmpint(plies_of(windows[1].library, windows[1].ref), ==, 2);
  close_windows(windows);
}

/* Timers run in the order in which they are due. */
static void wait_for_upkeep(void) {
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
  g_timeout_add_once(1600, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run(loop);
}

static void test_deleted_in_another_window(void) {
  Window windows[2];
  open_windows(windows);
  g_autoptr(GArray) ids = fixture_ids(1);
  g_assert_null(AWAIT(dama_library_set_deleted_async, windows[0].library, ids, true));
  play(&windows[1], TWO_MOVES);
  g_assert_cmpint(plies_of(windows[1].library, windows[1].ref), ==, 2);

  /* A window that starts now purges nothing that the first may still bring back. */
  DamaLibrary *third = dama_library_new(LIBRARY);
  settle(third);
  wait_for_upkeep();
  settle(third);
  library_end(&third);
  g_assert_null(AWAIT(dama_library_set_deleted_async, windows[0].library, ids, false));
  g_assert_cmpint(plies_of(windows[0].library, windows[0].ref), ==, 1);
  close_windows(windows);
}

/* Damage */

static void test_damaged_game(void) {
  make_library(LIBRARY, 0, 3);
  g_autoptr(DamaStore) store = fixture_open();
  fixture_save_pdn(store, "[White \"Ali\"] [Black \"Gül\"] 1. a3-a4 a6-a5 *");
  DAMA_RUN(store, "UPDATE records SET pdn = replace(pdn, 'a3-a4', 'c3-c4') WHERE game = 4");
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  g_autoptr(DamaGameRef) damaged = dama_library_game_ref(library, 4);
  g_autoptr(GError) error = NULL;
  g_assert_null(load(library, damaged, NULL, &error));
  g_assert_cmpstr(error->message, ==, "The game “Ali – Gül” is damaged");
  g_autoptr(GArray) ids = fixture_ids(4);
  g_autoptr(GPtrArray) summaries = dama_store_summarize(store, ids, NULL);
  g_assert_true(((DamaSummary *)summaries->pdata[0])->damaged);

  /* It holds nothing up. */
  dama_library_edit(library, damaged, &(DamaEdit){.star = DAMA_STAR_SET});
  g_autoptr(DamaGameRef) sound = dama_library_game_ref(library, 3);
  g_assert_cmpint(plies_of(library, sound), >, 0);
  settle(library);
  g_assert_cmpstr(told.notice, ==, error->message);
  g_assert_false(warns(library, ""));
  g_assert_cmpuint(told.damaged, ==, 0);
  library_end(&library);
}

static bool report_damage(DamaStore *store, void *state, GError **error) {
  g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED, "a rumour");
  return false;
}

static void test_damage_must_be_proven(void) {
  make_library(LIBRARY, 0, 3);
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(LIBRARY, &told);
  g_assert_false(succeeded(AWAIT(dama_library_read_async, library, report_damage, NULL, NULL)));
  settle(library);
  g_assert_cmpuint(told.damaged, ==, 0);
  g_assert_cmpuint(fixture_count(), ==, 3);
  library_end(&library);
}

/* Rescue files. These use the user's own library, which alone has them. */

static const char *in_folder(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, "dama", name, NULL);
  return g_intern_string(path);
}

#define OWN_LIBRARY in_folder(g_get_user_data_dir(), "library.db")
#define RESCUE_FILE in_folder(g_get_user_state_dir(), "unsaved.pdn")

static void run_on_own_library(const char *sql) {
  g_autoptr(DamaStore) store = dama_store_open(OWN_LIBRARY, DAMA_STORE_WRITE, NULL);
  DAMA_RUN(store, sql);
  g_assert_true(dama_store_check(store, NULL));
}

static void start_afresh(void) {
  fixture_remove(in_folder(g_get_user_data_dir(), NULL));
  fixture_remove(g_get_user_state_dir());
  g_assert_no_errno(g_mkdir_with_parents(in_folder(g_get_user_state_dir(), NULL), 0700));
}

static void break_library(void) {
  run_on_own_library("ALTER TABLE records RENAME pdn TO pdo");
}

static void mend_library(void) {
  run_on_own_library("ALTER TABLE records RENAME pdo TO pdn");
}

static bool file_has(const char *path, const char *part) {
  g_autofree char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, part);
}

/* The file is there before the library closes, so a kill or a lost display changes nothing. */
static void test_unexpected_error_is_rescued(void) {
  start_afresh();
  break_library();
  DamaLibrary *library = dama_library_new(NULL);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  g_autoptr(DamaGameRef) other = dama_game_ref_new();
  save(library, ref, TWO_MOVES);
  save(library, other, "[White \"Other\"] 1. b3-b4 *");
  g_assert_false(succeeded(AWAIT(dama_library_sync_async, library)));
  g_assert_true(warns(library, "pdn"));
  g_assert_true(file_has(RESCUE_FILE, "h6-h5"));
  g_assert_null(AWAIT(dama_library_secure_async, library));

  /* Another window leaves that file to its owner. */
  DamaLibrary *second = dama_library_new(NULL);
  g_autoptr(DamaGameRef) third = dama_game_ref_new();
  save(second, third, "[White \"Third\"] 1. c3-c4 *");
  library_end(&second);
  library_end(&library);
  g_assert_false(file_has(RESCUE_FILE, "Third"));

  /* Play goes on from the rescued game, though it cannot be written yet. */
  library = dama_library_new(NULL);
  g_autoptr(DamaGameRef) resumed = NULL;
  g_autoptr(DamaRecord) record = load(library, NULL, &resumed, NULL);
  g_assert_cmpuint(dama_record_last(record)->ply, ==, 2);
  save(library, resumed, THREE_MOVES);
  library_end(&library);

  mend_library();
  library = dama_library_new(NULL);
  g_assert_cmpint(plies_of(library, NULL), ==, 3);
  g_assert_cmpuint(fixture_count_in(OWN_LIBRARY), ==, 3);
  g_assert_no_errno(g_rmdir(in_folder(g_get_user_state_dir(), NULL)));
  library_end(&library);
}

static void test_restore_mends_what_cannot_be_written(void) {
  start_afresh();
  make_library(scratch_path("backup.db"), 0, 3);
  break_library();
  DamaLibrary *library = dama_library_new(NULL);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, TWO_MOVES);
  g_assert_null(AWAIT(dama_library_restore_async, library, scratch_path("backup.db")));
  settle(library);
  g_assert_cmpuint(fixture_count_in(OWN_LIBRARY), ==, 4);
  g_assert_false(warns(library, ""));
  g_assert_false(g_file_test(RESCUE_FILE, G_FILE_TEST_EXISTS));
  library_end(&library);
}

static void test_unreadable_rescue_file_is_kept(void) {
  start_afresh();
  const char *text = ONE_MOVE "\n[DamaId \"b\"] 1. a3-a7 *\n";
  g_assert_true(g_file_set_contents(RESCUE_FILE, text, -1, NULL));
  g_auto(Told) told = {0};
  DamaLibrary *library = library_new(NULL, &told);
  g_autoptr(DamaGameRef) ref = NULL;
  g_autoptr(DamaRecord) record = load(library, NULL, &ref, NULL);
  g_assert_nonnull(strstr(told.notice, "unsaved.pdn"));
  save(library, ref, TWO_MOVES);
  settle(library);
  break_library();
  save(library, ref, THREE_MOVES);
  library_end(&library);
  g_assert_true(file_has(RESCUE_FILE, text));

  /* Taking its first game in again undoes none of the later moves. */
  mend_library();
  for (size_t start = 0; start < 2; start++) {
    library = dama_library_new(NULL);
    g_assert_cmpint(plies_of(library, NULL), ==, 3);
    g_assert_cmpuint(fixture_count_in(OWN_LIBRARY), ==, 1);
    library_end(&library);
  }
}

static void test_nowhere_to_save(void) {
  start_afresh();
  break_library();
  fixture_remove(g_get_user_state_dir());
  g_assert_true(g_file_set_contents(g_get_user_state_dir(), "", 0, NULL));
  DamaLibrary *library = dama_library_new(NULL);
  g_assert_null(AWAIT(dama_library_secure_async, library));
  g_autoptr(DamaGameRef) ref = begin_game(library);
  save(library, ref, TWO_MOVES);
  g_assert_false(succeeded(AWAIT(dama_library_secure_async, library)));
  g_assert_null(AWAIT(dama_library_export_unsaved_async, library, scratch_path("mine.pdn")));
  g_assert_true(file_has(scratch_path("mine.pdn"), "1. a3-a4 h6-h5"));
  library_end(&library);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
    g_autofree char *before = g_strconcat("/mishaps/before-start/", losses[i].name, NULL);
    g_autofree char *during = g_strconcat("/watching/", losses[i].name, NULL);
    if (i + 1 < G_N_ELEMENTS(losses))
      g_test_add_data_func(before, &losses[i], test_lost_before_start);
    g_test_add_data_func(during, &losses[i], test_lost_while_running);
  }
  g_test_add_func("/mishaps/removed-between-moves", test_removed_between_moves);
  g_test_add_func("/mishaps/checkpoints-and-touches-are-no-loss",
                  test_checkpoints_and_touches_are_no_loss);
  g_test_add_func("/mishaps/locks-outlast-a-close", test_locks_outlast_a_close);
  g_test_add_func("/mishaps/library-is-no-game-file", test_library_is_no_game_file);
  g_test_add_func("/mishaps/two-windows-part-ways", test_two_windows_part_ways);
  g_test_add_func("/mishaps/two-windows-annotate", test_two_windows_annotate);
  g_test_add_func("/mishaps/deleted-in-another-window", test_deleted_in_another_window);
  g_test_add_func("/mishaps/damaged-game", test_damaged_game);
  g_test_add_func("/mishaps/damage-must-be-proven", test_damage_must_be_proven);
  g_test_add_func("/mishaps/unexpected-error-is-rescued", test_unexpected_error_is_rescued);
  g_test_add_func("/mishaps/restore-mends-what-cannot-be-written",
                  test_restore_mends_what_cannot_be_written);
  g_test_add_func("/mishaps/unreadable-rescue-file-is-kept", test_unreadable_rescue_file_is_kept);
  g_test_add_func("/mishaps/nowhere-to-save", test_nowhere_to_save);
  return g_test_run();
}
