#include "base/i18n.h"
#include "base/json.h"
#include "cli/command.h"
#include "cli/io.h"

#include <stdio.h>

static bool print_json(DamaRecord *record, void *data) {
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_game_write_json(out, record);
  dama_json_end_object(out);
  return puts(out->str) >= 0;
}

static bool print_text(DamaRecord *record, void *data) {
  g_autofree char *summary = dama_game_summary(record);
  return puts(summary) >= 0;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  gboolean json = FALSE;
  g_autofree char *encoding = NULL;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      DAMA_ENCODING_OPTION(&encoding),
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 1, INT32_MAX, &argc, &argv))
    return DAMA_EXIT_USAGE;
  uint32_t bad = 0;
  for (int i = 1; i < argc; i++)
    bad += dama_read_games(argv[i], encoding, json ? print_json : print_text, NULL);
  return bad > 0 ? DAMA_EXIT_FAILURE : DAMA_EXIT_OK;
}

const DamaCommand dama_command_check = {"check", "FILE…", N_("Check the games in PDN files"), run};
