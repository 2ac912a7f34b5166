#include "store/export.h"
#include "base/i18n.h"
#include "cli/io.h"
#include "store/listing.h"

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *path = NULL;
  g_autofree char *output = NULL;
  g_auto(DamaFilter) filter = {0};
  const GOptionEntry options[] = {
      DAMA_DATABASE_OPTION(&path),
      {"search", 0, 0, G_OPTION_ARG_STRING, &filter.search,
       N_("Only the games that this search finds"), "TEXT"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       N_("Write to this file, which is replaced only once all is written"), "FILE"},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  g_autoptr(DamaStore) store = dama_database_open(self, path, DAMA_STORE_READ);
  if (!store)
    return DAMA_EXIT_FAILURE;

  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) ids = filter.search ? dama_store_list(store, &filter, 0, -1, &error) : NULL;
  const bool to_file = output && strcmp(output, "-") != 0;
  if (to_file && dama_store_is_missing(store))
    return dama_command_failed(self, _("There is no library to export, so %s is left as it was"),
                               output);
  if (!error && (to_file ? dama_store_export_file(store, ids, output, &error)
                         : dama_store_export(store, ids, stdout, &error)))
    return DAMA_EXIT_OK;
  if (error->domain == DAMA_STORE_ERROR)
    return dama_database_failed(self, dama_store_path(store), error);
  /* main() reports a failure of standard output. */
  return to_file ? dama_command_failed(self, "%s: %s", output, error->message) : DAMA_EXIT_FAILURE;
}

const DamaCommand dama_command_export = {"export", "", N_("Write the library’s games as PDN"), run};
