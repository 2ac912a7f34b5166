/* Kills a process that plays, imports and backs up, at random moments. `-m slow` makes it 2,000
 * times. */
#include "record/details.h"
#include "session/library/import.h"
#include "store/fixture.h"
#include "store/positions.h"
#include "store/sql.h"
#include "tools/library/sample.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum { IMPORTED_GAMES = 1500, KILLS_FOR_A_LIBRARY = 5, MAX_LIFE_US = 250 * 1000 };

/* The victim. It plays one game after another, each seeded by its number. */

typedef struct {
  DamaLibrary *library;
  DamaGameRef *ref;
  DamaRecord *record;
  GRand *random;
  uint32_t number;
  uint32_t backups;
  char *backup_path;
} Player;

static void begin_game(Player *player, uint32_t number) {
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  g_clear_pointer(&player->record, dama_record_free);
  player->record = dama_record_new(&start);
  dama_record_stamp(player->record);
  player->number = number;
  g_rand_set_seed(player->random, number);
}

static void play(Player *player);

static bool run_index(DamaStore *store, void *data, GError **error) {
  const Player *player = data;
  bool more = false;
  return dama_record_last(player->record)->ply % 16 != 0 || dama_store_index(store, &more, error);
}

/* Writes are done in order, so this reply acknowledges the save before it. */
static void acknowledge(GObject *library, GAsyncResult *result, void *data) {
  Player *player = data;
  g_assert_true(dama_library_sync_finish(player->library, result, NULL));
  printf("%d %u %u\n", (int)dama_game_ref_id(player->ref), player->number,
         dama_record_last(player->record)->ply);
  fflush(stdout);
  play(player);
}

static void play(Player *player) {
  while (!player->ref || !dama_sample_move(player->record, player->random)) {
    g_clear_object(&player->ref);
    player->ref = dama_game_ref_new();
    dama_library_set_current(player->library, player->ref);
    begin_game(player, player->number + 1);
  }
  dama_library_save(player->library, player->ref, player->record);
  dama_library_write(player->library, run_index, player, NULL);
  dama_library_sync_async(player->library, NULL, acknowledge, player);
}

static bool run_backup(DamaStore *store, void *data, GError **error) {
  return fixture_back_up_now(store, error);
}

/* The player's backup and the automatic one, by turns and without a pause. */
static void back_up(GObject *library, GAsyncResult *result, void *data) {
  Player *player = data;
  g_assert_true(!result || !g_task_had_error(G_TASK(result)));
  if (player->backups++ % 2)
    dama_library_read_async(player->library, run_backup, NULL, NULL, NULL, back_up, player);
  else
    dama_library_back_up_async(player->library, player->backup_path, NULL, back_up, player);
}

static void acknowledge_import(DamaImport *import) {
  const DamaImportReport *report = dama_import_get_report(import);
  printf("imported %u\n", report->added + report->known);
  fflush(stdout);
}

G_GNUC_NORETURN static void be_killed(const char *database, const char *pdn, const char *seed) {
  puts("ready");
  fflush(stdout);
  Player player = {.library = dama_library_new(database),
                   .random = g_rand_new(),
                   .number = g_ascii_strtoull(seed, NULL, 10)};
  GFile *file = g_file_new_for_path(pdn);
  g_signal_connect(dama_import_files(player.library, &file, 1), "progress",
                   G_CALLBACK(acknowledge_import), NULL);
  player.backup_path = g_strconcat(database, ".mine", NULL);
  back_up(NULL, NULL, &player);
  play(&player);
  while (true)
    g_main_context_iteration(NULL, TRUE);
}

/* The test. */

static void assert_kept(DamaStore *store, const char *acknowledgement) {
  char *rest = NULL;
  const int64_t id = g_ascii_strtoll(acknowledgement, &rest, 10);
  Player player = {.random = g_rand_new()};
  begin_game(&player, g_ascii_strtoull(rest, &rest, 10));
  const uint64_t plies = g_ascii_strtoull(rest, NULL, 10);

  g_autoptr(DamaRecord) stored = NULL;
  g_assert_true(dama_store_load(store, id, &stored, NULL));
  g_assert_nonnull(stored);
  const DamaNode *node = dama_record_root(stored);
  for (uint64_t ply = 0; ply < plies; ply++) {
    dama_sample_move(player.record, player.random);
    node = node->next;
    g_assert_nonnull(node);
    g_assert_true(dama_move_equal(node->move, dama_record_last(player.record)->move));
  }
  dama_record_free(player.record);
  g_rand_free(player.random);
}

/* Returns the acknowledgements that the victim printed. */
static GPtrArray *run_and_kill(uint32_t round, uint32_t life_us) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *seed = g_strdup_printf("%u", round * 1000);
  g_autoptr(GSubprocess) victim =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program, "--victim",
                       scratch_path("home/library.db"), scratch_path("many.pdn"), seed, NULL);
  g_autoptr(GDataInputStream) output =
      g_data_input_stream_new(g_subprocess_get_stdout_pipe(victim));
  g_autofree char *ready = g_data_input_stream_read_line(output, NULL, NULL, NULL);
  g_assert_cmpstr(ready, ==, "ready");
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  /* However slow the machine, most kills come after play has begun. */
  if (round % KILLS_FOR_A_LIBRARY != 0)
    g_ptr_array_add(lines, g_data_input_stream_read_line(output, NULL, NULL, NULL));
  g_usleep(life_us);
  g_subprocess_force_exit(victim);
  for (char *line = NULL; (line = g_data_input_stream_read_line(output, NULL, NULL, NULL));)
    g_ptr_array_add(lines, line);
  g_assert_true(g_subprocess_wait(victim, NULL, NULL));
  g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);
  return lines;
}

/* The games that are played here have neither names nor a level. */
static uint32_t count_imported(DamaStore *store) {
  return DAMA_RUN(store, "SELECT count(*) FROM games WHERE white <> '' OR level <> 0");
}

/* Checks them all, and tells whether the kill left one half written. */
static bool check_backups(void) {
  if (g_file_test(scratch_path("home/library.db.mine"), G_FILE_TEST_EXISTS))
    fixture_assert_sound_copy(scratch_path("home/library.db.mine"));
  bool interrupted = false;
  const char *const folders[] = {scratch_path("home"), scratch_path("home/library.db.backups")};
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autoptr(GDir) dir = g_dir_open(folders[i], 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
      g_autofree char *path = g_build_filename(folders[i], name, NULL);
      g_assert_null(strstr(name, "damage"));
      g_assert_null(strstr(name, "loss"));
      if (g_str_has_prefix(name, ".dama-"))
        interrupted |= g_unlink(path) == 0;
      else if (g_str_has_prefix(name, "daily-"))
        fixture_assert_sound_copy(path);
    }
  }
  return interrupted;
}

static void test_kills(void) {
  g_assert_true(dama_sample_file(scratch_path("many.pdn"), 0, IMPORTED_GAMES, NULL));
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const uint32_t kills = g_test_slow() ? 2000 : 20;
  uint32_t moves = 0;
  uint32_t during_import = 0;
  uint32_t during_backup = 0;
  for (uint32_t round = 0; round < kills; round++) {
    /* A new library now and then, so that kills also meet its making and a fresh import. */
    const bool fresh = round % KILLS_FOR_A_LIBRARY == 0;
    if (fresh)
      fixture_remove(scratch_path("home"));
    g_autoptr(GPtrArray) lines =
        run_and_kill(round, g_rand_int_range(random, 0, fresh ? MAX_LIFE_US / 10 : MAX_LIFE_US));

    fixture_assert_sound_at(scratch_path("home/library.db"));
    g_autoptr(DamaStore) store =
        dama_store_open(scratch_path("home/library.db"), DAMA_STORE_READ, NULL);
    const uint32_t imported = count_imported(store);
    for (uint32_t i = 0; i < lines->len; i++) {
      const char *line = lines->pdata[i];
      if (g_str_has_prefix(line, "imported ")) {
        g_assert_cmpuint(imported, >=, g_ascii_strtoull(strchr(line, ' '), NULL, 10));
      } else {
        assert_kept(store, line);
        moves++;
      }
    }
    during_import += imported < IMPORTED_GAMES;
    during_backup += check_backups();
  }
  g_test_message(
      "%u kills, %u before the import was complete, %u during a backup; %u acknowledged moves",
      kills, during_import, during_backup, moves);
  g_assert_cmpuint(moves, >, 0);
}

/* The victim is killed as it begins on the released library, which it must migrate. */
static void test_kills_during_migration(void) {
  enum { RELEASED_GAMES = 12, FIRST_LIFE_US = 8000 };
  g_assert_true(dama_sample_file(scratch_path("many.pdn"), 0, 1, NULL));
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const uint32_t kills = g_test_slow() ? 500 : 10;
  const char *path = scratch_path("home/library.db");
  uint32_t unmigrated = 0;
  double life_us = FIRST_LIFE_US;
  for (uint32_t round = 0; round < kills; round++) {
    fixture_remove(scratch_path("home"));
    g_assert_no_errno(g_mkdir(scratch_path("home"), 0700));
    fixture_copy(g_test_get_filename(G_TEST_DIST, "library", "released", "library.db", NULL), path);
    g_ptr_array_unref(run_and_kill(0, (uint32_t)life_us));
    g_autoptr(DamaStore) store = dama_store_open(path, DAMA_STORE_READ, NULL);
    const bool early = DAMA_RUN(store, "PRAGMA user_version") == 1;
    unmigrated += early;
    /* The kills close in on the moment of its commit, whatever the machine's speed. */
    const double step = g_rand_double_range(random, 1, 2);
    life_us = early ? MIN(life_us * step + 1, G_USEC_PER_SEC) : life_us / step;
    fixture_assert_sound_at(path);
    g_assert_cmpint(
        DAMA_RUN(store, "SELECT count(*) FROM records WHERE game <= ?", dama_int(RELEASED_GAMES)),
        ==, RELEASED_GAMES);
    g_assert_cmpint(
        DAMA_RUN(store, "SELECT count(*) FROM lessons JOIN puzzle_attempts USING (profile)"), ==,
        1);
  }
  g_test_message("%u kills, %u before the migration was complete", kills, unmigrated);
}

int main(int argc, char **argv) {
  if (argc == 5 && strcmp(argv[1], "--victim") == 0)
    be_killed(argv[2], argv[3], argv[4]);
  scratch_init(&argc, &argv);
  g_test_add_func("/library/kills", test_kills);
  g_test_add_func("/library/kills-during-migration", test_kills_during_migration);
  return g_test_run();
}
