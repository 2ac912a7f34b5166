#include "store/export.h"
#include "base/i18n.h"
#include "cli/io.h"
#include "store/collections.h"
#include "store/listing.h"

/* A failure is reported, and gives 0. */
static int64_t find_collection(const DamaCommand *self, DamaStore *store, const char *name) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) all = dama_store_collections(store, NULL, &error);
  const DamaCollection *found = all ? dama_collection_with_name(all, name) : NULL;
  if (found)
    return found->id;
  if (!all) {
    dama_database_failed(self, dama_store_path(store), error);
    return 0;
  }
  dama_command_failed(self, _("There is no collection named “%s”"), name);
  for (uint32_t i = 0; i < all->len; i++)
    fprintf(stderr, "  %s\n", g_array_index(all, DamaCollection, i).name);
  return 0;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *path = NULL;
  g_autofree char *output = NULL;
  g_autofree char *collection = NULL;
  g_auto(DamaFilter) filter = {0};
  const GOptionEntry options[] = {
      DAMA_DATABASE_OPTION(&path),
      {"collection", 0, 0, G_OPTION_ARG_STRING, &collection,
       N_("Only the games in this collection"), "NAME"},
      {"search", 0, 0, G_OPTION_ARG_STRING, &filter.search,
       N_("Only the games that this search finds"), "TEXT"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       N_("Write to this file, which is replaced only once all is written"), "FILE"},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  g_autoptr(DamaStore) store = dama_database_open(self, path, DAMA_STORE_READ);
  filter.collection = store && collection ? find_collection(self, store, collection) : 0;
  if (!store || (collection && !filter.collection))
    return DAMA_EXIT_FAILURE;

  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) ids =
      filter.search || collection ? dama_store_list(store, &filter, 0, -1, &error) : NULL;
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
