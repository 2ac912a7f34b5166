/* Fails the Nth read, write, sync or growth of a file, once and for good, in each kind of work.
 * Then the disk is mended, the library is opened again, and nothing acknowledged may be missing.
 * It tries a few N for each; `-m slow` tries them all. */
#include "library/faults.h"
#include "library/fixture.h"
#include "store/auto-backup.h"
#include "store/backup.h"
#include "store/sql.h"

#include <glib/gstdio.h>

enum {
  OLD_GAMES = 12,
  RELEASED_GAMES = 19,
  BACKUP_GAMES = 5,
  IMPORTED_GAMES = 450,
  TRIED_IN_A_QUICK_RUN = 2
};

static const char *own(const char *name) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "dama", name, NULL);
  return g_intern_string(path);
}

#define OWN_LIBRARY own("library.db")

/* What the player was told is done. */
typedef struct {
  int64_t plies;
  uint32_t imported;
  bool done;
} Acknowledged;

typedef struct {
  const char *name;
  const char *library; /* to start from, or NULL for none */
  void (*work)(DamaLibrary *library, Acknowledged *acknowledged);
  /* `games` leaves out the one that was played. */
  void (*check)(uint32_t games, const Acknowledged *acknowledged);
} Work;

static void play(DamaLibrary *library, DamaGameRef *ref, const char *pdn, int64_t plies,
                 Acknowledged *acknowledged) {
  save(library, ref, pdn);
  if (succeeded(AWAIT(dama_library_secure_async, library)))
    acknowledged->plies = plies;
}

static void do_nothing(DamaLibrary *library, Acknowledged *acknowledged) {}

static void check_untouched(uint32_t games, const Acknowledged *acknowledged) {
  g_assert_cmpuint(games, ==, OLD_GAMES);
}

static void check_new(uint32_t games, const Acknowledged *acknowledged) {
  g_assert_cmpuint(games, ==, 0);
}

static void check_released(uint32_t games, const Acknowledged *acknowledged) {
  g_assert_cmpuint(games, ==, RELEASED_GAMES);
}

/* The library that the released window wrote, with a lesson and a puzzle. */
static void check_learning(uint32_t games, const Acknowledged *acknowledged) {
  check_untouched(games, acknowledged);
  g_autoptr(DamaStore) store = dama_store_open(OWN_LIBRARY, DAMA_STORE_READ, NULL);
  g_assert_cmpint(DAMA_RUN(store,
                           "SELECT count(*) FROM lessons JOIN puzzle_attempts USING (profile)"
                           " JOIN profiles ON profiles.id = profile"),
                  ==, 1);
}

static void do_restore_released(DamaLibrary *library, Acknowledged *acknowledged) {
  acknowledged->done =
      succeeded(AWAIT(dama_library_restore_async, library, scratch_path("released.db")));
}

static void check_restore_released(uint32_t games, const Acknowledged *acknowledged) {
  g_assert_true(games == RELEASED_GAMES || (!acknowledged->done && games == OLD_GAMES));
}

static void do_import(DamaLibrary *library, Acknowledged *acknowledged) {
  g_autoptr(DamaImport) import = import_file(library, scratch_path("games.pdn"));
  settle(library);
  const DamaImportReport *report = dama_import_get_report(import);
  acknowledged->imported = report->added;
  acknowledged->done = !report->failure && report->refused == 0;
}

static void check_import(uint32_t games, const Acknowledged *acknowledged) {
  g_assert_cmpuint(games, >=, OLD_GAMES + acknowledged->imported);
  g_assert_cmpuint(games, <=, OLD_GAMES + IMPORTED_GAMES);
  g_assert_true(!acknowledged->done || acknowledged->imported == IMPORTED_GAMES);
}

static bool back_up_now(DamaStore *store, void *state, GError **error) {
  return fixture_back_up_now(store, error);
}

static void do_backup(DamaLibrary *library, Acknowledged *acknowledged) {
  acknowledged->done = succeeded(AWAIT(dama_library_back_up_async, library, own("mine.db")));
  succeeded(AWAIT(dama_library_read_async, library, back_up_now, NULL, NULL));
}

static void check_backup(uint32_t games, const Acknowledged *acknowledged) {
  check_untouched(games, acknowledged);
  fixture_assert_sound_copy(own("mine.db"));
  const uint32_t copied = fixture_count_in(own("mine.db"));
  g_assert_true(acknowledged->done ? copied >= OLD_GAMES : copied == BACKUP_GAMES);
  g_autofree char *latest = dama_latest_backup(OWN_LIBRARY);
  fixture_assert_sound_copy(latest);
  g_assert_cmpuint(fixture_count_in(latest), >=, OLD_GAMES);
}

static void do_restore(DamaLibrary *library, Acknowledged *acknowledged) {
  acknowledged->done = succeeded(AWAIT(dama_library_restore_async, library, own("mine.db")));
}

/* A commit whose sync failed may count after all; then too, what it replaced is kept. */
static void check_restore(uint32_t games, const Acknowledged *acknowledged) {
  if (!acknowledged->done && games == OLD_GAMES)
    return;
  g_assert_cmpuint(games, ==, BACKUP_GAMES);
  g_autoptr(GDir) dir = g_dir_open(own("library.db.backups"), 0, NULL);
  const char *name = NULL;
  while (!g_str_has_prefix(name = g_dir_read_name(dir), "before-restore-"))
    g_assert_nonnull(name);
  g_autofree char *kept = g_build_filename(own("library.db.backups"), name, NULL);
  fixture_assert_sound_copy(kept);
  g_assert_cmpuint(fixture_count_in(kept), >=, OLD_GAMES);
}

static const Work works[] = {
    {"save", "old.db", do_nothing, check_untouched},
    {"import", "old.db", do_import, check_import},
    {"backup", "old.db", do_backup, check_backup},
    {"restore", "old.db", do_restore, check_restore},
    {"migration-from-nothing", NULL, do_nothing, check_new},
    {"migration-from-release", "released.db", do_nothing, check_released},
    {"migration-of-learning", "learned.db", do_nothing, check_learning},
    {"migration-of-a-backup", "old.db", do_restore_released, check_restore_released},
};

static void make_files(void) {
  g_autoptr(DamaStore) store = dama_store_open(scratch_path("old.db"), DAMA_STORE_WRITE, NULL);
  fixture_add_samples(store, 0, BACKUP_GAMES);
  g_assert_true(dama_store_back_up(store, scratch_path("backup.db"), NULL));
  fixture_add_samples(store, BACKUP_GAMES, OLD_GAMES - BACKUP_GAMES);
  fixture_copy(g_test_get_filename(G_TEST_DIST, "store", "version-1.db", NULL),
               scratch_path("released.db"));
  fixture_copy(g_test_get_filename(G_TEST_DIST, "library", "released", "library.db", NULL),
               scratch_path("learned.db"));
  g_autoptr(GString) games = g_string_new(NULL);
  for (uint32_t i = 0; i < IMPORTED_GAMES; i++) /* two batches */
    g_string_append_printf(games, "[Round \"%u\"]\n1. a3-a4 *\n", i + 1);
  g_assert_true(g_file_set_contents(scratch_path("games.pdn"), games->str, -1, NULL));
}

static void prepare(const Work *work) {
  fixture_remove(own(NULL));
  fixture_remove(g_get_user_state_dir());
  g_assert_no_errno(g_mkdir(own(NULL), 0700));
  fixture_copy(scratch_path("backup.db"), own("mine.db"));
  if (work->library)
    fixture_copy(scratch_path(work->library), OWN_LIBRARY);
  if (work->work == do_backup) {
    g_autoptr(DamaStore) store = dama_store_open(OWN_LIBRARY, DAMA_STORE_WRITE, NULL);
    g_assert_true(fixture_back_up_now(store, NULL));
  }
}

/* Returns how many calls of that kind were made. */
static uint32_t run(const Work *work, FaultKind kind, uint32_t first, uint32_t count) {
  prepare(work);
  g_auto(Told) told = {0};
  Acknowledged acknowledged = {0};
  faults_begin(kind, first, count);
  DamaLibrary *library = library_new(NULL, &told);
  g_autoptr(DamaGameRef) ref = begin_game(library);
  play(library, ref, ONE_MOVE, 1, &acknowledged);
  work->work(library, &acknowledged);
  play(library, ref, TWO_MOVES, 2, &acknowledged);
  play(library, ref, THREE_MOVES, 3, &acknowledged);
  library_end(&library);
  const uint32_t calls = faults_end();

  library = library_new(NULL, &told);
  g_autoptr(DamaRecord) current = load(library, NULL, NULL, NULL);
  const bool played = current && g_strcmp0(dama_record_tag(current, DAMA_TAG_ID), "a") == 0;
  g_assert_cmpint(played ? dama_record_last(current)->ply : 0, >=, acknowledged.plies);
  /* One failure alone never keeps a move from being acknowledged. */
  g_assert_true(count > 1 || acknowledged.plies == 3);
  settle(library);
  g_assert_false(warns(library, ""));
  library_end(&library);
  g_assert_cmpuint(told.damaged + told.lost, ==, 0);
  fixture_assert_sound_at(OWN_LIBRARY);
  g_autoptr(DamaStore) store = dama_store_open(OWN_LIBRARY, DAMA_STORE_READ, NULL);
  const int64_t versions =
      DAMA_RUN(store, "SELECT count(*) FROM records WHERE pdn LIKE '%[DamaId \"a\"]%'");
  g_assert_cmpint(versions, <=, 1);
  work->check(fixture_count_in(OWN_LIBRARY) - versions, &acknowledged);
  return calls;
}

static void ignore(const char *text) {}

static void test_work(const void *data) {
  /* A read is tried three times before anyone hears that it failed. */
  static const struct {
    FaultKind kind;
    uint32_t count;
  } faults[] = {{FAULT_READ, 1},          {FAULT_READ, 3},           {FAULT_READ, UINT32_MAX},
                {FAULT_WRITE, 1},         {FAULT_WRITE, UINT32_MAX}, {FAULT_SYNC, 1},
                {FAULT_SYNC, UINT32_MAX}, {FAULT_SPACE, 1},          {FAULT_SPACE, UINT32_MAX}};
  const Work *work = data;
  make_files();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const GPrintFunc printer = g_set_printerr_handler(ignore); /* games that could be saved nowhere */
  uint32_t runs = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
    const uint32_t calls = run(work, faults[i].kind, 0, 0);
    g_assert_cmpuint(calls, >, 0);
    for (uint32_t n = 1; n <= (g_test_slow() ? calls : TRIED_IN_A_QUICK_RUN); n++) {
      const uint32_t first =
          g_test_slow() ? n : (uint32_t)g_rand_int_range(random, 1, (int32_t)calls + 1);
      if (g_test_verbose())
        g_test_message("kind %d, %u from call %u", faults[i].kind, faults[i].count, first);
      runs += run(work, faults[i].kind, first, faults[i].count) >= first;
    }
  }
  g_set_printerr_handler(printer);
  g_test_message("%s: %u runs with a fault", work->name, runs);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(works); i++) {
    g_autofree char *path = g_strconcat("/faults/", works[i].name, NULL);
    g_test_add_data_func(path, &works[i], test_work);
  }
  return g_test_run();
}
