/* library-bench FOLDER GAMES: makes FOLDER/games.pdn, imports it into FOLDER/library.db as the
 * window does, and times what the window asks of the store.
 *
 * library-bench --collections FOLDER GAMES: times the pages and searches of collections. It makes
 * FOLDER/library.db by the quickest way, unless an earlier run has left it there. */
#include "engine/engine.h"
#include "session/library/import.h"
#include "store/collections.h"
#include "store/finding.h"
#include "store/import.h"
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

/* As DamaGameList reads. */
static void read_page(DamaStore *store, const DamaFilter *filter, bool last, GError **error) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  uint32_t stored = 0;
  dama_store_begin(store, DAMA_STORE_READ);
  g_autoptr(DamaFinding) found = dama_finding_new(store, filter);
  const uint32_t count = dama_finding_count(found);
  dama_store_count(store, &(DamaFilter){.collection = filter->collection}, &stored, NULL);
  dama_finding_list(found, last ? count - PAGE : 0, PAGE, ids);
  g_autoptr(GPtrArray) summaries = dama_store_summarize(store, ids, NULL);
  if (dama_store_commit(store, error))
    g_assert(count > 0 && summaries->len == MIN(count, PAGE));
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

typedef struct {
  double median; /* in milliseconds */
  double slowest;
} Timing;

/* Each run opens the library anew, so SQLite's own cache is cold. */
static Timing measure(const char *database, const Question *question) {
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
  return (Timing){times[RUNS / 2], times[RUNS - 1]};
}

static void time_question(const char *database, const Question *question) {
  const Timing timing = measure(database, question);
  printf("%-34s %8.1f ms (slowest %.1f)\n", question->name, timing.median, timing.slowest);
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

/* Collections */

#define RARE_WORD "gayyim"

enum { SMALL_COLLECTION = 200, RARE_GAMES = 20 };

static void add_samples(DamaStore *store, uint32_t games, GError **error) {
  for (uint32_t number = 0; number < games && !*error;) {
    g_auto(DamaBatch) batch = dama_batch_empty();
    while (number < games && !dama_batch_is_full(&batch)) {
      g_autoptr(DamaRecord) record = dama_sample_game(number++);
      dama_batch_add(&batch, record);
    }
    g_autofree int64_t *ids = g_new(int64_t, batch.rows->len);
    dama_store_add(store, batch.rows, ids, error);
  }
}

/* `count` of the `ids`, evenly spread. */
static GArray *spread(const GArray *ids, uint32_t count) {
  GArray *some = g_array_new(FALSE, FALSE, sizeof(int64_t));
  for (uint32_t i = 0; i < count; i++)
    g_array_append_val(some, g_array_index(ids, int64_t, (uint64_t)i * ids->len / count));
  return some;
}

/* It has a few games with a word that no others have. */
static int64_t collect(DamaStore *store, const char *name, const GArray *ids) {
  g_autoptr(GError) error = NULL;
  DamaCollection collection = dama_collection_make(name);
  g_autoptr(DamaGameSet) games = dama_game_set_of(ids);
  g_autoptr(GArray) rare = spread(ids, RARE_GAMES);
  dama_store_begin(store, DAMA_STORE_WRITE);
  dama_store_ensure_collection(store, &collection, NULL);
  dama_store_collect(store, collection.id, games, NULL);
  for (uint32_t i = 0; i < rare->len; i++)
    dama_store_edit(store, g_array_index(rare, int64_t, i), &(DamaEdit){.notes = RARE_WORD}, NULL);
  dama_store_commit(store, &error);
  require(error);
  return collection.id;
}

/* A line for each search, with the first page's time in each order. */
static void time_collection(const char *database, const char *name, int64_t id, uint32_t games) {
  static const struct {
    const char *name;
    const char *search;
    DamaOutcomeFilter outcome;
  } searches[] = {
      {"first page"},
      {"a rare word", RARE_WORD},
      {"a common name", "isik"},
      {"two common words", "kaya izmir"},
      {"one letter", "k"},
      {"the list's own words", "computer level 3"},
      {"filter by result", NULL, DAMA_OUTCOME_FILTER_WHITE_WON},
  };
  g_autofree char *heading = g_strdup_printf("%s, %u games", name, games);
  printf("\n%-34s    added   newest   oldest  longest shortest\n", heading);
  for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
    g_auto(DamaFilter) filter = {
        .search = g_strdup(searches[i].search), .outcome = searches[i].outcome, .collection = id};
    printf("%-34s", searches[i].name);
    for (filter.order = DAMA_ORDER_ADDED; filter.order <= DAMA_ORDER_SHORTEST; filter.order++)
      printf(" %8.1f", measure(database, &(Question){NULL, first_page, &filter}).median);
    puts(" ms");
  }
}

static void list_collections(DamaStore *store, const void *data, GError **error) {
  g_autoptr(GArray) all = dama_store_collections(store, NULL, error);
  g_assert(all || *error);
}

static int time_collections(const char *database, uint32_t games) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaStore) store = dama_store_open(database, DAMA_STORE_WRITE, &error);
  require(error);
  uint32_t stored = 0;
  if (dama_store_count(store, &(DamaFilter){0}, &stored, &error) && stored == 0)
    add_samples(store, games, &error);
  require(error);
  g_autoptr(GArray) all =
      dama_store_list(store, &(DamaFilter){.order = DAMA_ORDER_OLDEST}, 0, -1, &error);
  require(error);
  if (all->len != games) {
    fprintf(stderr, "library-bench: %s has %u games\n", database, all->len);
    return 1;
  }
  /* The worst case for "newest first": all its games come last in that order. */
  g_autoptr(GArray) oldest = g_array_set_size(g_array_copy(all), games / 20);
  /* As one import leaves them. */
  g_autoptr(GArray) imported =
      dama_store_list(store, &(DamaFilter){0}, games / 2, games / 10, NULL);
  g_autoptr(GArray) small = spread(all, SMALL_COLLECTION);
  g_autoptr(GArray) medium = spread(all, games / 100);
  const struct {
    const char *name;
    const GArray *ids;
  } collections[] = {{"Small", small},
                     {"Medium", medium},
                     {"The oldest", oldest},
                     {"One import", imported},
                     {"Huge", all}};
  for (size_t i = 0; i < G_N_ELEMENTS(collections); i++)
    time_collection(database, collections[i].name,
                    collect(store, collections[i].name, collections[i].ids),
                    collections[i].ids->len);
  puts("");
  time_question(database, &(Question){"the list of collections", list_collections});
  return 0;
}

int main(int argc, char **argv) {
  guint64 games = 0;
  const bool collections = argc > 1 && g_str_equal(argv[1], "--collections");
  argc -= collections;
  argv += collections;
  if (argc != 3 || !g_ascii_string_to_unsigned(argv[2], 10, 5000, 10000000, &games, NULL)) {
    fputs("Usage: library-bench [--collections] FOLDER GAMES (5000 or more)\n", stderr);
    return 2;
  }
  g_autofree char *pdn = g_build_filename(argv[1], "games.pdn", NULL);
  g_autofree char *database = g_build_filename(argv[1], "library.db", NULL);
  if (collections)
    return time_collections(database, games);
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
