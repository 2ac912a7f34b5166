/* library-bench FOLDER GAMES: makes FOLDER/games.pdn, imports it into FOLDER/library.db as the
 * window does, and times what the window asks of the store. */
#include "engine/engine.h"
#include "session/library/import.h"
#include "store/listing.h"
#include "store/positions.h"
#include "store/statistics.h"
#include "tools/library/sample.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>

enum { PAGE = 50, RUNS = 5, SAVE_INTERVAL_MS = 50 };

static double seconds(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void require(const GError *error) {
  if (error)
    g_error("%s", error->message);
}

/* Moves that are saved while the import runs. */
typedef struct {
  DamaLibrary *library;
  DamaGameRef *ref;
  DamaRecord *record;
  double asked; /* or 0 */
  double worst;
  bool finished;
} Play;

static void on_saved(GObject *library, GAsyncResult *result, void *data) {
  Play *play = data;
  g_autoptr(GError) error = NULL;
  dama_library_sync_finish(play->library, result, &error);
  require(error);
  play->worst = MAX(play->worst, seconds() - play->asked);
  play->asked = 0;
}

static gboolean save_move(void *data) {
  Play *play = data;
  if (play->asked == 0) {
    play->asked = seconds();
    dama_library_save(play->library, play->ref, play->record);
    dama_library_sync_async(play->library, NULL, on_saved, play);
  }
  return G_SOURCE_CONTINUE;
}

static void on_finished(Play *play) {
  play->finished = true;
}

static void on_claimed(GObject *library, GAsyncResult *result, void *play) {
  g_autoptr(GError) error = NULL;
  dama_library_claim_finish(DAMA_LIBRARY(library), result, &error);
  require(error);
  on_finished(play);
}

static void time_claim(Play *play, const GArray *ids) {
  const double start = seconds();
  play->finished = false;
  dama_library_claim_async(play->library, ids, DAMA_FIRST_PROFILE, on_claimed, play);
  while (!play->finished)
    g_main_context_iteration(NULL, TRUE);
  printf("%-34s %8.0f games/s\n", "claiming imported games", ids->len / (seconds() - start));
}

static void time_import(const char *database, const char *pdn) {
  g_autoptr(DamaLibrary) library = dama_library_new(database);
  g_autoptr(DamaGameRef) ref = dama_game_ref_new();
  g_autoptr(DamaRecord) record = dama_sample_game(G_MAXINT32);
  g_autoptr(GFile) file = g_file_new_for_path(pdn);
  Play play = {library, ref, record};
  dama_library_flush(library);

  const double start = seconds();
  g_autoptr(DamaImport) import = dama_import_files(library, &file, 1);
  g_signal_connect_swapped(import, "finished", G_CALLBACK(on_finished), &play);
  const guint timer = g_timeout_add(SAVE_INTERVAL_MS, save_move, &play);
  while (!play.finished)
    g_main_context_iteration(NULL, TRUE);
  const double taken = seconds() - start;
  g_source_remove(timer);
  while (play.asked != 0)
    g_main_context_iteration(NULL, TRUE);

  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%-34s %8.0f games/s\n", "import", dama_import_get_report(import)->added / taken);
  printf("%-34s %8.1f ms\n", "slowest save during the import", play.worst * 1000);
  printf("%-34s %8.1f MB\n", "peak memory", (double)usage.ru_maxrss / 1000);
  time_claim(&play, dama_import_get_report(import)->claimable);
}

static void time_index(const char *database) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaStore) store = dama_store_open(database, DAMA_STORE_WRITE, &error);
  require(error);
  const double start = seconds();
  for (bool more = true; more; require(error))
    dama_store_index(store, &more, &error);
  printf("%-34s %8.1f s\n", "position index", seconds() - start);
}

typedef struct {
  const char *name;
  void (*run)(DamaStore *store, const void *data, GError **error);
  const void *data;
} Question;

static void read_page(DamaStore *store, const DamaFilter *filter, bool last, GError **error) {
  uint32_t count = 0;
  if (!dama_store_count(store, filter, &count, error))
    return;
  g_assert(count > 0);
  g_autoptr(GArray) ids = dama_store_list(store, filter, last ? count - PAGE : 0, PAGE, error);
  g_autoptr(GPtrArray) summaries = ids ? dama_store_summarize(store, ids, error) : NULL;
  g_assert(summaries || *error);
}

static void first_page(DamaStore *store, const void *data, GError **error) {
  read_page(store, data, false, error);
}

static void last_page(DamaStore *store, const void *data, GError **error) {
  read_page(store, data, true, error);
}

static void look_up(DamaStore *store, const void *data, GError **error) {
  g_auto(DamaExploration) found = {0};
  if (!dama_store_explore(store, data, 0, 20, &found, error))
    return;
  g_assert(found.complete && found.games > 0);
  g_autoptr(GPtrArray) summaries = dama_store_summarize(store, found.latest, error);
  g_assert(summaries || *error);
}

static void statistics(DamaStore *store, const void *data, GError **error) {
  DamaStatistics stats;
  dama_store_statistics(store, DAMA_FIRST_PROFILE, DAMA_GAMES_ALL, dama_level_rating, &stats,
                        error);
}

static int compare_times(const void *a, const void *b) {
  const double *x = a;
  const double *y = b;
  return (*x > *y) - (*x < *y);
}

/* Each run opens the library anew, so SQLite's own cache is cold. */
static void time_question(const char *database, const Question *question) {
  double times[RUNS];
  for (size_t i = 0; i < RUNS; i++) {
    g_autoptr(GError) error = NULL;
    const double start = seconds();
    g_autoptr(DamaStore) store = dama_store_open(database, DAMA_STORE_READ, &error);
    require(error);
    question->run(store, question->data, &error);
    require(error);
    times[i] = (seconds() - start) * 1000;
  }
  qsort(times, RUNS, sizeof times[0], compare_times);
  printf("%-34s %8.1f ms (slowest %.1f)\n", question->name, times[RUNS / 2], times[RUNS - 1]);
}

static void time_questions(const char *database) {
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  g_autoptr(DamaRecord) game = dama_sample_game(1);
  char name[] = "isik";
  char level[] = "computer level 3";
  char letter[] = "k";
  char player[] = "Işık Kaya";
  const Question questions[] = {
      {"first page", first_page, &(DamaFilter){0}},
      {"last page, by date", last_page, &(DamaFilter){.order = DAMA_ORDER_NEWEST}},
      {"search for a name", first_page, &(DamaFilter){.search = name}},
      {"search for one letter", first_page, &(DamaFilter){.search = letter}},
      {"search for the list's own words", first_page, &(DamaFilter){.search = level}},
      {"filter by opponent's name", first_page,
       &(DamaFilter){.opponent = DAMA_OPPONENT_NAMED, .name = player}},
      {"look-up, start position", look_up, &start},
      {"look-up, middle game", look_up, &dama_record_last(game)->parent->parent->position},
      {"statistics", statistics, NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
    time_question(database, &questions[i]);
}

int main(int argc, char **argv) {
  guint64 games = 0;
  if (argc != 3 || !g_ascii_string_to_unsigned(argv[2], 10, 5000, 10000000, &games, NULL)) {
    fputs("Usage: library-bench FOLDER GAMES (5000 or more)\n", stderr);
    return 2;
  }
  g_autofree char *pdn = g_build_filename(argv[1], "games.pdn", NULL);
  g_autofree char *database = g_build_filename(argv[1], "library.db", NULL);
  if (g_file_test(database, G_FILE_TEST_EXISTS)) {
    fprintf(stderr, "library-bench: %s exists already\n", database);
    return 1;
  }
  g_autoptr(GError) error = NULL;
  g_mkdir_with_parents(argv[1], 0777);
  if (!dama_sample_file(pdn, 0, games, &error)) {
    fprintf(stderr, "library-bench: %s: %s\n", pdn, error->message);
    return 1;
  }

  time_import(database, pdn);
  time_index(database);
  GStatBuf status;
  if (g_stat(database, &status) == 0)
    printf("%-34s %8.1f MB\n", "size of the library", (double)status.st_size / 1e6);
  time_questions(database);
  return 0;
}
