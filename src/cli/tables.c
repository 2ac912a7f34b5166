#include "engine/tables/tables.h"
#include "base/i18n.h"
#include "cli/io.h"

#include <stdio.h>
#include <unistd.h>

/* A terminal gets one line that changes; a log gets a line for each tenth. */
static void show_progress(double fraction, void *data) {
  int32_t *shown = data;
  const bool terminal = isatty(STDERR_FILENO);
  const int32_t percent = terminal ? (int32_t)(100 * fraction) : (int32_t)(10 * fraction) * 10;
  if (percent != *shown)
    fprintf(stderr, "%3d%%%c", percent, terminal && percent < 100 ? '\r' : '\n');
  *shown = percent;
}

static DamaExit solve(const DamaCommand *self, const char *dir, const DamaTablesPlan *plan,
                      uint64_t limit) {
  if (plan->damaged)
    fprintf(stderr, "%s\n", _("The endgame tables are damaged, and will be built again."));
  g_autoptr(GError) error = NULL;
  int32_t shown = -1;
  const DamaTablesOptions options = {limit, g_get_num_processors(), NULL, show_progress, &shown};
  if (!dama_tables_solve(dir, plan, &options, &error))
    return g_error_matches(error, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT)
               /* Translators: %s is a sentence without its full stop. */
               ? dama_command_failed(self, _("%s. Raise it with --limit."), error->message)
               : dama_command_failed(self, "%s", error->message);
  g_autofree char *name = g_filename_display_name(dir);
  /* Translators: the first %s is a name such as “casual”, the second is a folder. */
  printf(_("The endgame tables (%s) are ready in %s\n"), dama_rules_name(plan->rules), name);
  g_autofree char *used = g_format_size(dama_tables_disk_use(dir));
  g_autofree char *allowed = g_format_size(limit);
  /* Translators: both are sizes on disk, such as 55 MB. */
  printf(_("%s of %s used"), used, allowed);
  putchar('\n');
  return DAMA_EXIT_OK;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *dir = NULL;
  g_autofree char *fen = NULL;
  int limit_mb = DAMA_TABLES_DEFAULT_LIMIT_MB;
  const GOptionEntry options[] = {
      {"fen", 0, 0, G_OPTION_ARG_STRING, &fen, N_("Solve this ending of up to five pieces"), "FEN"},
      {"limit", 0, 0, G_OPTION_ARG_INT, &limit_mb, N_("Most disk space for the endgame tables"),
       "MB"},
      {"dir", 0, 0, G_OPTION_ARG_FILENAME, &dir, N_("Use this folder instead of the cache"), "DIR"},
      {NULL},
  };
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, options, &rules, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (limit_mb < 1)
    return dama_command_misused(self, _("--limit must be at least 1"));
  DamaPosition position;
  if (fen && !dama_read_position(self, fen, rules, &position))
    return DAMA_EXIT_FAILURE;
  if (fen && dama_count(dama_position_occupied(&position)) > DAMA_MOST_TABLE_PIECES)
    return dama_command_failed(self, _("Too many pieces: %d. Endings of up to five can be solved"),
                               dama_count(dama_position_occupied(&position)));
  if (!dir)
    dir = dama_tables_default_dir();
  const DamaTablesPlan plan =
      fen ? dama_tables_plan(dir, &position) : dama_tables_plan_four_pieces(dir, rules);
  return solve(self, dir, &plan, (uint64_t)limit_mb * DAMA_MEGABYTE);
}

const DamaCommand dama_command_tables = {"tables", "", N_("Solve endings of four or five pieces"),
                                         run};
