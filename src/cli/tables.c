#include "engine/tables/tables.h"
#include "base/i18n.h"
#include "cli/command.h"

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

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *dir = NULL;
  const GOptionEntry options[] = {
      {"dir", 0, 0, G_OPTION_ARG_FILENAME, &dir, N_("Use this folder instead of the cache"), "DIR"},
      {NULL},
  };
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, options, &rules, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (!dir)
    dir = dama_tables_default_dir();

  const DamaTablesState state = dama_tables_check(dir, rules);
  if (state == DAMA_TABLES_DAMAGED)
    fprintf(stderr, "%s\n", _("The endgame tables are damaged, and will be built again."));
  g_autoptr(GError) error = NULL;
  int32_t shown = -1;
  if (state != DAMA_TABLES_READY &&
      !dama_tables_build(dir, rules, NULL, show_progress, &shown, &error))
    return dama_command_failed(self, "%s", error->message);
  g_autofree char *name = g_filename_display_name(dir);
  /* Translators: the first %s is a name such as “casual”, the second is a folder. */
  printf(_("The endgame tables (%s) are ready in %s\n"), dama_rules_name(rules), name);
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_tables = {"tables", "", N_("Build the four-piece endgame tables"),
                                         run};
