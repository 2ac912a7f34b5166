#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"
#include "engine/engine.h"
#include "engine/tables/tables.h"

#include <inttypes.h>

enum { DEFAULT_MS = 1000, HASH_MB = 64, UNSET = INT32_MIN };

static const char *const proof_names[] = {
    [DAMA_PROOF_WIN] = "win", [DAMA_PROOF_DRAW] = "draw", [DAMA_PROOF_LOSS] = "loss"};

static GStrv format_moves(DamaPosition position, const DamaLine *line) {
  GStrv texts = g_new0(char *, line->length + 1);
  for (uint32_t i = 0; i < line->length; i++) {
    texts[i] = dama_move_format(&position, line->moves[i], g_malloc(DAMA_MOVE_TEXT_SIZE));
    position = dama_play(&position, line->moves[i]);
  }
  return texts;
}

static void write_value(GString *out, const char *move, const DamaLine *line) {
  dama_json_string(out, "move", move);
  dama_json_int(out, "score", line->score);
  if (line->proof != DAMA_PROOF_NONE) {
    dama_json_string(out, "result", proof_names[line->proof]);
    dama_json_int(out, "plies", line->plies);
  }
}

static void print_json(const DamaPosition *position, const DamaSearchResult *result) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_auto(GStrv) best = format_moves(*position, &result->lines[0]);
  dama_json_begin_object(out, NULL);
  write_value(out, best[0], &result->lines[0]);
  dama_json_double(out, "chance", dama_winning_chance(result->lines[0].score, position->rules));
  dama_json_int(out, "depth", result->depth);
  dama_json_int(out, "nodes", (int64_t)result->nodes);
  dama_json_int(out, "ms", result->elapsed_ms);
  dama_json_begin_array(out, "lines");
  for (uint32_t i = 0; i < result->line_count; i++) {
    g_auto(GStrv) moves = format_moves(*position, &result->lines[i]);
    dama_json_begin_object(out, NULL);
    write_value(out, moves[0], &result->lines[i]);
    dama_json_begin_array(out, "moves");
    for (size_t ply = 0; moves[ply]; ply++)
      dama_json_string(out, NULL, moves[ply]);
    dama_json_end_array(out);
    dama_json_end_object(out);
  }
  dama_json_end_array(out);
  dama_json_end_object(out);
  puts(out->str);
}

static char *describe(const DamaLine *line) {
  switch (line->proof) {
  case DAMA_PROOF_WIN:
    return g_strdup_printf(ngettext("Win in %u ply", "Win in %u plies", line->plies), line->plies);
  case DAMA_PROOF_LOSS:
    return g_strdup_printf(ngettext("Loss in %u ply", "Loss in %u plies", line->plies),
                           line->plies);
  case DAMA_PROOF_DRAW:
    return g_strdup(_("Draw"));
  default:
    return g_strdup_printf("%+.2f", line->score / 100.0);
  }
}

static void print_text(const DamaPosition *position, const DamaSearchResult *result) {
  for (uint32_t i = 0; i < MAX(result->line_count, 1); i++) {
    g_auto(GStrv) moves = format_moves(*position, &result->lines[i]);
    g_autofree char *value = describe(&result->lines[i]);
    g_autofree char *line = g_strjoinv(" ", moves);
    printf("%s  %s\n", value, line);
  }
  g_autofree char *nodes = g_strdup_printf("%" PRIu64, result->nodes);
  /* Translators: how far the computer looked ahead, and how many positions it looked at. */
  printf(_("Depth: %u. Positions searched: %s.\n"), result->depth, nodes);
}

static bool in_range(const DamaCommand *self, const char *name, int value, int32_t max) {
  if (value == UNSET || (value >= 1 && value <= max))
    return true;
  dama_report_range(self, name, 1, max);
  return false;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *fen = NULL;
  int ms = UNSET;
  int depth = UNSET;
  int lines = 1;
  int threads = 1;
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      DAMA_FEN_OPTION(&fen),
      {"movetime", 0, 0, G_OPTION_ARG_INT, &ms, N_("Milliseconds to search"), "MS"},
      {"depth", 0, 0, G_OPTION_ARG_INT, &depth, N_("Depth to search"), "N"},
      {"lines", 0, 0, G_OPTION_ARG_INT, &lines, N_("Number of best lines"), "N"},
      {"threads", 0, 0, G_OPTION_ARG_INT, &threads, N_("Number of threads"), "N"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, options, &rules, 0, 0, &argc, &argv) ||
      !in_range(self, "--movetime", ms, INT32_MAX) ||
      !in_range(self, "--depth", depth, DAMA_MAX_DEPTH) ||
      !in_range(self, "--lines", lines, DAMA_MAX_LINES) ||
      !in_range(self, "--threads", threads, DAMA_MAX_THREADS))
    return DAMA_EXIT_USAGE;
  DamaPosition position;
  if (!dama_read_position(self, fen, rules, &position))
    return DAMA_EXIT_FAILURE;

  if (ms == UNSET && depth == UNSET)
    ms = DEFAULT_MS;
  const DamaSearchRequest request = {
      &position, 1, {.depth = MAX(depth, 0), .move_ms = MAX(ms, 0)}, MAX(lines, 1)};
  g_autofree char *tables_dir = dama_tables_default_dir();
  /* A short search would spend much of its time waiting for a large table's pages. */
  const uint32_t hash_mb = ms == UNSET ? HASH_MB : CLAMP(ms / 16, 2, 4 * HASH_MB);
  g_autoptr(DamaEngine) engine =
      dama_engine_new(&(DamaEngineOptions){MAX(threads, 1), hash_mb, tables_dir});
  DamaSearchResult result = {0};
  if (dama_outcome(&position, 1, NULL) != DAMA_OUTCOME_NONE)
    dama_engine_probe(engine, &position, &result.lines[0]);
  else
    dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
  (json ? print_json : print_text)(&position, &result);
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_analyze = {"analyze", "", N_("Find the best moves in a position"),
                                          run};
