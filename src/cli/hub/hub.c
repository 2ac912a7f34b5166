/* The protocol's own words, errors included, are for programs and stay in English. */
#include "base/i18n.h"
#include "cli/command.h"
#include "cli/hub/search.h"
#include "cli/hub/text.h"
#include "cli/io.h"
#include "engine/levels.h"
#include "engine/tables/tables.h"

#include <math.h>
#include <stdio.h>

/* `tt-size` is the base-2 logarithm of the number of entries, of which 2^16 make a megabyte. */
enum { MIN_TT_SIZE = 16, DEFAULT_TT_SIZE = 21, MAX_TT_SIZE = 28, MAX_LINE_BYTES = 1 << 20 };
/* Any more is accepted too, and like this is the whole engine. */
enum { MAX_ELO = 3000 };

typedef struct {
  DamaRules rules;
  uint32_t threads;
  uint32_t tt_size;
  uint32_t level;
  uint32_t elo;
  DamaStrength strength; /* by whichever of the two was set last */
  uint64_t seed;
  DamaLimits limits; /* they hold until `level` lines give others */
  DamaLimits asked;  /* what the `level` lines since the last `go` add up to */
  GArray *history;   /* of DamaPosition; empty after a bad `pos` */
  DamaEngine *engine;
  DamaHubSearch *search;
} Hub;

static void complain(const char *message) {
  dama_hub_say("error message=\"%s\"", message);
}

static void introduce(Hub *self, const DamaHubLine *line) {
  dama_hub_say("id name=Dama version=" DAMA_VERSION);
  dama_hub_say("param name=variant value=turkish type=enum values=\"turkish\"");
  g_autofree char *rule_sets = dama_rules_names(" ");
  dama_hub_say("param name=rules value=%s type=enum values=\"%s\"", dama_rules_name(self->rules),
               rule_sets);
  dama_hub_say("param name=threads value=%u type=int min=1 max=%d", self->threads,
               DAMA_MAX_THREADS);
  dama_hub_say("param name=tt-size value=%u type=int min=%d max=%d", self->tt_size, MIN_TT_SIZE,
               MAX_TT_SIZE);
  dama_hub_say("param name=skill value=%u type=int min=0 max=%d", self->level, DAMA_LEVELS);
  dama_hub_say("param name=elo value=%u type=int min=0 max=%d", self->elo, MAX_ELO);
  dama_hub_say("wait");
}

static bool read_count(const char *text, uint32_t min, uint32_t max, uint32_t *count) {
  gint64 number = 0;
  if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL)) {
    complain("the value is not a whole number");
    return false;
  }
  *count = CLAMP(number, min, max);
  return true;
}

static void set_elo(Hub *self, const char *text) {
  char *end = NULL;
  const double elo = g_ascii_strtod(text, &end);
  if (end == text || *end || isnan(elo)) {
    complain("the value is not a number");
    return;
  }
  self->elo = (uint32_t)CLAMP(elo, 0, MAX_ELO);
  self->strength = dama_elo_strength((int32_t)self->elo);
}

static void set_param(Hub *self, const DamaHubLine *line) {
  const char *name = dama_hub_line_get(line, "name");
  const char *value = dama_hub_line_get(line, "value");
  if (!name || !value) {
    complain("set-param needs a name and a value");
  } else if (g_str_equal(name, "variant")) {
    if (!g_str_equal(value, "turkish"))
      complain("the only variant is turkish");
  } else if (g_str_equal(name, "rules")) {
    if (!dama_rules_parse(value, &self->rules))
      complain("unknown rules");
    for (size_t i = 0; i < self->history->len; i++)
      g_array_index(self->history, DamaPosition, i).rules = self->rules;
  } else if (g_str_equal(name, "skill")) {
    if (read_count(value, 0, DAMA_LEVELS, &self->level))
      self->strength = dama_level_strength(self->level);
  } else if (g_str_equal(name, "elo")) {
    set_elo(self, value);
  } else if (g_str_equal(name, "threads") || g_str_equal(name, "tt-size")) {
    if (g_str_equal(name, "threads"))
      read_count(value, 1, DAMA_MAX_THREADS, &self->threads);
    else
      read_count(value, MIN_TT_SIZE, MAX_TT_SIZE, &self->tt_size);
    dama_hub_search_finish(self->search);
    g_clear_pointer(&self->engine, dama_engine_free);
  }
}

static DamaEngine *get_engine(Hub *self) {
  if (!self->engine) {
    g_autofree char *tables_dir = dama_tables_default_dir();
    self->engine = dama_engine_new(
        &(DamaEngineOptions){self->threads, 1U << (self->tt_size - MIN_TT_SIZE), tables_dir});
  }
  return self->engine;
}

static void init(Hub *self, const DamaHubLine *line) {
  dama_hub_search_finish(self->search);
  dama_engine_prepare(get_engine(self));
  dama_hub_say("ready");
}

static void new_game(Hub *self, const DamaHubLine *line) {
  dama_hub_search_finish(self->search);
  dama_engine_clear(get_engine(self));
  self->seed = g_random_int();
}

static void set_position(Hub *self, const DamaHubLine *line) {
  const char *text = dama_hub_line_get(line, "pos");
  const char *moves_text = dama_hub_line_get(line, "moves");
  DamaPosition position = dama_position_start(self->rules);
  g_array_set_size(self->history, 0);
  if (text && !dama_hub_position_parse(text, self->rules, &position)) {
    complain("bad position");
    return;
  }
  g_array_append_val(self->history, position);
  g_auto(GStrv) moves = g_strsplit_set(moves_text ? moves_text : "", " \t", -1);
  for (size_t i = 0; moves[i]; i++) {
    DamaMove move;
    if (!*moves[i])
      continue;
    if (!dama_hub_move_parse(&position, moves[i], &move)) {
      dama_hub_say("error message=\"move %u is not legal\"", self->history->len);
      g_array_set_size(self->history, 0);
      return;
    }
    position = dama_play(&position, move);
    g_array_append_val(self->history, position);
  }
}

/* `known` if the key is absent; else at least 1, so that nothing given can mean "no limit". */
static int64_t read_limit(const DamaHubLine *line, const char *key, double unit, double max,
                          int64_t known) {
  const char *text = dama_hub_line_get(line, key);
  if (!text)
    return known;
  const double value = g_ascii_strtod(text, NULL) * unit + 0.5;
  return value >= 1 ? (int64_t)MIN(value, max) : 1;
}

static void set_level(Hub *self, const DamaHubLine *line) {
  DamaLimits *asked = &self->asked;
  if (dama_hub_line_get(line, "infinite")) {
    self->limits = *asked = (DamaLimits){0};
    return;
  }
  asked->depth = read_limit(line, "depth", 1, INT32_MAX, asked->depth);
  asked->nodes = read_limit(line, "nodes", 1, 1e18, (int64_t)asked->nodes);
  asked->move_ms = read_limit(line, "move-time", 1000, INT32_MAX, asked->move_ms);
  asked->clock_ms = read_limit(line, "time", 1000, INT32_MAX, asked->clock_ms);
  asked->increment_ms = read_limit(line, "inc", 1000, INT32_MAX, asked->increment_ms);
  asked->moves_to_go = g_strcmp0(dama_hub_line_get(line, "moves"), "0")
                           ? read_limit(line, "moves", 1, INT32_MAX, asked->moves_to_go)
                           : 0;
  if (asked->depth || asked->nodes || asked->move_ms || asked->clock_ms)
    self->limits = *asked;
  /* Hub tells the time before the increment, which is granted as the move begins. */
  if (asked->clock_ms)
    self->limits.clock_ms += asked->increment_ms;
}

static void go(Hub *self, const DamaHubLine *line) {
  dama_hub_search_finish(self->search);
  self->asked = (DamaLimits){0};
  if (self->history->len == 0) {
    complain("no position");
    dama_hub_say("done");
    return;
  }
  const DamaSearchRequest request = {
      .history = &g_array_index(self->history, DamaPosition, 0),
      .history_count = self->history->len,
      .limits = self->limits,
      .strength = dama_hub_line_get(line, "analyze") ? (DamaStrength){0} : self->strength,
      .seed = self->seed,
  };
  dama_hub_search_start(self->search, get_engine(self), &request,
                        dama_hub_line_get(line, "ponder") != NULL);
}

static void ping(Hub *self, const DamaHubLine *line) {
  dama_hub_say("pong");
}

static void stop(Hub *self, const DamaHubLine *line) {
  dama_hub_search_stop(self->search);
}

static void ponder_hit(Hub *self, const DamaHubLine *line) {
  dama_hub_search_ponder_hit(self->search);
}

static const struct {
  const char *name;
  void (*obey)(Hub *self, const DamaHubLine *line);
} commands[] = {
    {"hub", introduce},    {"set-param", set_param},   {"init", init}, {"new-game", new_game},
    {"pos", set_position}, {"level", set_level},       {"go", go},     {"ping", ping},
    {"stop", stop},        {"ponder-hit", ponder_hit},
};

static void converse(Hub *self) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (dama_read_line(stdin, text, MAX_LINE_BYTES)) {
    if (text->len > MAX_LINE_BYTES) {
      complain("the line is too long");
      continue;
    }
    g_auto(DamaHubLine) line = dama_hub_line_parse(text->str);
    if (g_str_equal(line.command, "quit"))
      return;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
      if (g_str_equal(line.command, commands[i].name))
        commands[i].obey(self, &line);
  }
  /* Commands from a file end before their search does. */
  dama_hub_search_finish(self->search);
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  if (!dama_command_parse(self, NULL, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  Hub hub = {.rules = DAMA_RULES_TOURNAMENT,
             .threads = 1,
             .elo = MAX_ELO,
             .tt_size = DEFAULT_TT_SIZE,
             .seed = g_random_int(),
             .limits.move_ms = 1000,
             .history = g_array_new(FALSE, FALSE, sizeof(DamaPosition)),
             .search = dama_hub_search_new()};
  const DamaPosition start = dama_position_start(hub.rules);
  g_array_append_val(hub.history, start);
  converse(&hub);
  dama_hub_search_free(hub.search);
  dama_engine_free(hub.engine);
  g_array_unref(hub.history);
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_hub = {"hub", "", N_("Play as an engine over the Hub protocol"),
                                      run};
