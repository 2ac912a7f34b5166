#include "tools/match/contestant.h"

#include "cli/hub/text.h"
#include "engine/levels.h"
#include "engine/tuning.h"
#include "rules/board.h"
#include "tools/training/weights-file.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>

/* What a processor-time limit assumes until it has measured. */
enum { FIRST_NODES_PER_MS = 3000 };

struct DamaContestant {
  DamaWeights *weights; /* NULL for the built-in */
  DamaLimits limits;
  uint64_t seed;
  DamaEngine *engine; /* without this or `child`, it moves at random */
  FILE *to_child;
  FILE *from_child;
  GPid child;
  DamaStrength strength;
  clockid_t cpu_clock;
  double cpu_ms;   /* for each move, or 0 */
  double spent_ms; /* of processor time, on all of `moves` */
  uint64_t moves;
  uint64_t nodes;      /* of the last search */
  double recent_nodes; /* sums that favour the last few searches */
  double recent_ms;
};

static int64_t number(const DamaHubLine *settings, const char *key) {
  const char *text = dama_hub_line_get(settings, key);
  return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

/* Reads up to the line that begins with `command`, noting any score on the way. */
static bool await(DamaContestant *self, const char *command, DamaHubLine *line, int32_t *score,
                  GError **error) {
  fflush(self->to_child);
  char text[8192];
  while (fgets(text, sizeof text, self->from_child)) {
    dama_hub_line_clear(line);
    *line = dama_hub_line_parse(text);
    if (score && dama_hub_line_get(line, "score"))
      *score = (int32_t)(100 * g_ascii_strtod(dama_hub_line_get(line, "score"), NULL));
    if (dama_hub_line_get(line, "nodes"))
      self->nodes = number(line, "nodes");
    if (g_str_equal(line->command, command))
      return true;
  }
  g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "An engine ended before it said %s",
              command);
  return false;
}

static bool start_child(DamaContestant *self, const DamaHubLine *settings, GError **error) {
  g_auto(GStrv) argv = NULL;
  int input = -1;
  int output = -1;
  if (!g_shell_parse_argv(dama_hub_line_get(settings, "hub"), NULL, &argv, error) ||
      !g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                NULL, NULL, &self->child, &input, &output, NULL, error))
    return false;
  clock_getcpuclockid(self->child, &self->cpu_clock);
  self->to_child = fdopen(input, "w");
  self->from_child = fdopen(output, "r");
  g_auto(DamaHubLine) line = {0};
  fputs("hub\n", self->to_child);
  if (!await(self, "wait", &line, NULL, error))
    return false;
  fprintf(self->to_child,
          "set-param name=variant value=turkish\nset-param name=threads value=%" PRId64 "\n",
          MAX(number(settings, "threads"), 1));
  if (dama_hub_line_get(settings, "elo"))
    fprintf(self->to_child, "set-param name=elo value=%d\n", self->strength.elo);
  else if (self->strength.plays)
    fprintf(self->to_child, "set-param name=skill value=%" PRId64 "\n", number(settings, "level"));
  fputs("init\n", self->to_child);
  return await(self, "ready", &line, NULL, error);
}

static bool start_engine(DamaContestant *self, const DamaHubLine *settings, GError **error) {
  self->engine =
      dama_engine_new(&(DamaEngineOptions){number(settings, "threads"), number(settings, "hash"),
                                           dama_hub_line_get(settings, "tables")});
  const char *path = dama_hub_line_get(settings, "weights");
  if (path) {
    self->weights = dama_weights_read(path, error);
    if (!self->weights)
      return false;
    dama_engine_set_weights(self->engine, self->weights);
  }
  dama_engine_prepare(self->engine);
  return true;
}

static bool read_settings(const char *description, DamaHubLine *settings, GError **error) {
  static const char *const keys[] = {"hub",     "random", "weights", "level", "elo",
                                     "threads", "hash",   "tables",  "ms",    "nodes",
                                     "depth",   "time",   "inc",     "cpu",   NULL};
  *settings = dama_hub_line_parse("");
  g_auto(GStrv) items = g_strsplit(description, ",", -1);
  for (size_t i = 0; items[i]; i++) {
    g_auto(GStrv) pair = g_strsplit(items[i], "=", 2);
    if (g_strv_length(pair) != 2 || !g_strv_contains(keys, pair[0])) {
      g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "Unknown setting: %s", items[i]);
      return false;
    }
    g_hash_table_insert(settings->values, g_strdup(pair[0]), g_strdup(pair[1]));
  }
  return true;
}

DamaContestant *dama_contestant_new(const char *description, GError **error) {
  g_auto(DamaHubLine) settings = {0};
  if (!read_settings(description, &settings, error))
    return NULL;
  g_autoptr(DamaContestant) self = g_new0(DamaContestant, 1);
  self->strength = dama_hub_line_get(&settings, "elo")
                       ? dama_elo_strength((int32_t)number(&settings, "elo"))
                       : dama_level_strength(number(&settings, "level"));
  self->limits =
      (DamaLimits){number(&settings, "depth"), number(&settings, "nodes"), number(&settings, "ms"),
                   number(&settings, "time"), number(&settings, "inc")};
  const char *cpu = dama_hub_line_get(&settings, "cpu");
  self->cpu_ms = cpu ? g_ascii_strtod(cpu, NULL) : 0;
  self->cpu_clock = CLOCK_PROCESS_CPUTIME_ID;
  self->recent_nodes = FIRST_NODES_PER_MS;
  self->recent_ms = 1;
  const DamaLimits *limits = &self->limits;
  if (!limits->depth && !limits->nodes && !limits->move_ms && !limits->clock_ms &&
      !self->strength.plays && !cpu)
    self->limits.move_ms = 100;
  if (dama_hub_line_get(&settings, "hub")
          ? !start_child(self, &settings, error)
          : !number(&settings, "random") && !start_engine(self, &settings, error))
    return NULL;
  return g_steal_pointer(&self);
}

void dama_contestant_free(DamaContestant *self) {
  if (self->child) {
    fputs("quit\n", self->to_child);
    fclose(self->to_child);
    fclose(self->from_child);
    waitpid(self->child, NULL, 0);
  }
  dama_engine_free(self->engine);
  g_aligned_free(self->weights);
  g_free(self);
}

DamaLimits dama_contestant_limits(const DamaContestant *self) {
  return self->limits;
}

void dama_contestant_begin_game(DamaContestant *self, DamaRules rules, uint64_t seed) {
  self->seed = seed;
  if (self->engine)
    dama_engine_clear(self->engine);
  if (!self->child)
    return;
  fprintf(self->to_child, "set-param name=rules value=%s\nnew-game\nping\n",
          dama_rules_name(rules));
  /* Clearing is not on the clock. If the program has ended, its first move will tell. */
  g_auto(DamaHubLine) line = {0};
  await(self, "pong", &line, NULL, NULL);
}

static void append_limits(GString *out, DamaLimits limits) {
  g_string_append(out, "level");
  if (limits.depth)
    g_string_append_printf(out, " depth=%u", limits.depth);
  if (limits.nodes)
    g_string_append_printf(out, " nodes=%" PRIu64, limits.nodes);
  if (limits.move_ms)
    g_string_append_printf(out, " move-time=%.3f", (double)limits.move_ms / 1000);
  /* A Hub engine adds the increment before it thinks. */
  if (limits.clock_ms)
    g_string_append_printf(out, " time=%.3f inc=%.3f",
                           (double)MAX(limits.clock_ms - limits.increment_ms, 1) / 1000,
                           (double)limits.increment_ms / 1000);
}

static bool ask_child(DamaContestant *self, const DamaPosition *history, const DamaMove *moves,
                      size_t plies, DamaLimits limits, DamaMove *move, int32_t *score,
                      GError **error) {
  g_autoptr(GString) out = g_string_new("pos pos=");
  dama_hub_position_append(out, &history[0]);
  for (size_t i = 0; i < plies; i++) {
    g_string_append(out, i ? " " : " moves=\"");
    dama_hub_move_append(out, moves[i]);
  }
  g_string_append(out, plies ? "\"\n" : "\n");
  append_limits(out, limits);
  fprintf(self->to_child, "%s\ngo think\n", out->str);

  g_auto(DamaHubLine) line = {0};
  if (!await(self, "done", &line, score, error))
    return false;
  const char *answer = dama_hub_line_get(&line, "move");
  if (answer && dama_hub_move_parse(&history[plies], answer, move))
    return true;
  char fen[DAMA_FEN_SIZE];
  g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "Illegal move \"%s\" in %s",
              answer ? answer : "", dama_fen_format(&history[plies], fen));
  return false;
}

static bool choose(DamaContestant *self, const DamaPosition *history, const DamaMove *moves,
                   size_t plies, DamaLimits limits, DamaMove *move, int32_t *score,
                   GError **error) {
  *score = 0;
  if (self->child)
    return ask_child(self, history, moves, plies, limits, move, score, error);
  self->seed = dama_mix(self->seed + 1);
  if (!self->engine) {
    DAMA_LEGAL_MOVES(legal, &history[plies]);
    *move = legal.moves[self->seed % legal.count];
    return true;
  }
  const DamaSearchRequest request = {history, plies + 1, limits, 1, self->strength, self->seed};
  DamaSearchResult result;
  dama_engine_search(self->engine, &request, NULL, NULL, NULL, &result);
  *move = result.lines[0].moves[0];
  *score = result.lines[0].score;
  self->nodes = result.nodes;
  return true;
}

static double read_cpu_ms(const DamaContestant *self) {
  struct timespec now = {0};
  clock_gettime(self->cpu_clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Engines keep time by the wall, so processor time is granted as nodes, at their recent speed. */
bool dama_contestant_choose(DamaContestant *self, const DamaPosition *history,
                            const DamaMove *moves, size_t plies, DamaLimits limits, DamaMove *move,
                            int32_t *score, GError **error) {
  if (self->cpu_ms > 0)
    limits.nodes = 1 + (uint64_t)(self->cpu_ms * self->recent_nodes / self->recent_ms);
  const double start = read_cpu_ms(self);
  if (!choose(self, history, moves, plies, limits, move, score, error))
    return false;
  const double spent = read_cpu_ms(self) - start;
  self->spent_ms += spent;
  self->moves++;
  /* A search that ended early is mostly overhead. */
  if (self->nodes >= limits.nodes) {
    self->recent_nodes = 0.7 * self->recent_nodes + (double)self->nodes;
    self->recent_ms = 0.7 * self->recent_ms + spent;
  }
  return true;
}

double dama_contestant_cpu_ms(const DamaContestant *self) {
  return self->spent_ms / (double)MAX(self->moves, 1);
}
