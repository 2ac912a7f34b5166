/* Mines and verifies the puzzles that ship with the program. */
#include "tools/puzzles/examine.h"
#include "tools/puzzles/mine.h"
#include "tools/puzzles/twins.h"

#include <stdio.h>

#define USAGE                                                                                      \
  "mine    adds puzzles from self-play to FILE, until each kind has its share\n"                   \
  "verify  checks the puzzles in FILE by deep searches, in both ways of crowning"

typedef struct {
  int seed;
  int games;
  int sample;
  int effort;
  gboolean prune;
  char *tables;
} Options;

static bool load(const char *path, GArray *puzzles, GError **error) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return false;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (guint i = 0; lines[i] && *lines[i]; i++) {
    DamaPuzzle puzzle;
    if (!dama_puzzle_parse(lines[i], &puzzle)) {
      g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s:%u: not a puzzle", path, i + 1);
      return false;
    }
    dama_puzzle_name_themes(&puzzle);
    g_array_append_val(puzzles, puzzle);
  }
  return true;
}

static int by_rating(const void *a, const void *b) {
  return ((const DamaPuzzle *)a)->rating - ((const DamaPuzzle *)b)->rating;
}

static bool save(const char *path, GArray *puzzles, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_array_sort(puzzles, by_rating);
  for (guint i = 0; i < puzzles->len; i++)
    dama_puzzle_write(&g_array_index(puzzles, DamaPuzzle, i), text);
  return g_file_set_contents(path, text->str, (gssize)text->len, error);
}

/* Removes the bad puzzles, and returns how many there were. All are checked for twins. */
static guint verify(DamaEngine *engine, const char *path, GArray *puzzles, const Options *options) {
  g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
  const guint count = puzzles->len;
  const guint sample = options->sample > 0 ? MIN((guint)options->sample, count) : count;
  for (guint left = count, wanted = sample; left > 0; left--) {
    const DamaPuzzle *puzzle = &g_array_index(puzzles, DamaPuzzle, left - 1);
    const bool chosen = (guint)g_rand_int_range(random, 0, (gint32)left) < wanted;
    wanted -= chosen;
    const char *fault = chosen ? dama_puzzle_verify(engine, puzzle, MAX(options->effort, 1)) : NULL;
    if (dama_puzzle_has_twin(puzzle, puzzles, left - 1))
      fault = "it nearly repeats another";
    if (fault) {
      fprintf(stderr, "%s:%u: %s\n", path, left, fault);
      g_array_remove_index(puzzles, left - 1);
    }
  }
  printf("%u puzzles, %u searched, %u bad\n", count, sample, count - puzzles->len);
  return count - puzzles->len;
}

/* The file is saved as it grows, so a run that is stopped goes on with another seed. */
static bool mine(DamaEngine *engine, const char *path, GArray *puzzles, const Options *options,
                 GError **error) {
  enum { BATCH = 25 };
  g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
  for (int left = options->games; left > 0; left -= BATCH) {
    if (!dama_puzzles_mine(engine, random, MIN(left, BATCH), puzzles))
      left = 0;
    if (!save(path, puzzles, error))
      return false;
  }
  return true;
}

static bool run(bool mines, const char *path, const Options *options, GError **error) {
  g_autoptr(GArray) puzzles = g_array_new(FALSE, FALSE, sizeof(DamaPuzzle));
  if ((!mines || g_file_test(path, G_FILE_TEST_EXISTS)) && !load(path, puzzles, error))
    return false;
  g_autoptr(DamaEngine) engine =
      dama_engine_new(&(DamaEngineOptions){.hash_mb = 4, .tables_dir = options->tables});
  if (mines)
    return mine(engine, path, puzzles, options, error);
  const bool good = verify(engine, path, puzzles, options) == 0;
  return options->prune ? save(path, puzzles, error) : good;
}

int main(int argc, char **argv) {
  Options options = {.seed = 1, .games = 100000, .effort = 1};
  const GOptionEntry entries[] = {
      {"seed", 0, 0, G_OPTION_ARG_INT, &options.seed, "For the games, or the sample", "N"},
      {"games", 0, 0, G_OPTION_ARG_INT, &options.games, "Play no more games than this", "N"},
      {"sample", 0, 0, G_OPTION_ARG_INT, &options.sample, "Search only this many puzzles", "N"},
      {"effort", 0, 0, G_OPTION_ARG_INT, &options.effort, "Verify with N times the nodes", "N"},
      {"tables", 0, 0, G_OPTION_ARG_FILENAME, &options.tables, "Use the endgame tables in DIR",
       "DIR"},
      {"prune", 0, 0, G_OPTION_ARG_NONE, &options.prune, "Remove the bad puzzles from FILE"},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new("mine|verify FILE");
  g_option_context_set_summary(context, USAGE);
  g_option_context_add_main_entries(context, entries, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 3 ||
      (strcmp(argv[1], "mine") != 0 && strcmp(argv[1], "verify") != 0)) {
    fprintf(stderr, "%s\n", error ? error->message : "Usage: dama-puzzles mine|verify FILE");
    return 2;
  }
  const bool good = run(strcmp(argv[1], "mine") == 0, argv[2], &options, &error);
  g_free(options.tables);
  if (error)
    fprintf(stderr, "%s\n", error->message);
  return good ? 0 : 1;
}
