#include "store/import.h"
#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"
#include "record/details.h"
#include "record/export-names.h"
#include "store/collections.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
  DamaStore *store;
  DamaEdit owner;
  int64_t heir;              /* of the games that name no profile */
  DamaCollection collection; /* with the id 0 for none */
  DamaBatch batch;
  uint32_t added;
  uint32_t known;
  uint32_t refused;
  GError *error;
} Import;

static bool store_batch(Import *import) {
  const GPtrArray *rows = import->batch.rows;
  g_autofree int64_t *ids = g_new(int64_t, rows->len);
  g_autofree int64_t *stored = g_new(int64_t, rows->len);
  /* Only now, so that a mistyped file leaves no empty collection. */
  if (import->collection.id && rows->len > 0 &&
      !dama_store_ensure_collection(import->store, &import->collection, &import->error))
    return false;
  if (!dama_store_add_to(import->store, import->collection.id, rows, ids, stored, &import->error))
    return false;
  for (uint32_t i = 0; i < rows->len; i++) {
    import->added += ids[i] != 0;
    import->known += ids[i] == 0;
  }
  dama_batch_clear(&import->batch);
  import->batch = dama_batch_empty();
  return true;
}

static bool is_first_profiles(const DamaRecord *record) {
  const DamaDetails details = dama_record_details(record);
  return dama_mode_has_own_side(details.mode) &&
         details.profiles[details.own_side] == DAMA_FIRST_PROFILE;
}

static bool take_game(DamaRecord *record, void *data) {
  Import *import = data;
  dama_record_drop_export_names(record);
  /* What was someone else's where it came from stays so. */
  if (!dama_record_tag(record, DAMA_TAG_SENT))
    dama_edit_apply(&import->owner, record);
  if (import->heir != DAMA_FIRST_PROFILE && is_first_profiles(record))
    dama_edit_apply(&(DamaEdit){.owner = DAMA_OWNER_CLAIM, .claimant = import->heir}, record);
  dama_batch_add(&import->batch, record);
  if (!dama_batch_is_full(&import->batch))
    return true;
  const bool stored = store_batch(import);
  /* Whatever is printed next is longer, and covers it. */
  if (isatty(STDERR_FILENO))
    fprintf(stderr, "%u…\r", import->added + import->known);
  return stored;
}

static void print_counts(const Import *import, bool json) {
  if (!json) {
    /* Translators: numbers of games. */
    printf(_("%u added, %u already there, %u refused\n"), import->added, import->known,
           import->refused);
    return;
  }
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_int(out, "added", import->added);
  dama_json_int(out, "already_there", import->known);
  dama_json_int(out, "refused", import->refused);
  dama_json_end_object(out);
  puts(out->str);
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  gboolean json = FALSE;
  gboolean sent = FALSE;
  g_autofree char *name = NULL;
  g_autofree char *path = NULL;
  g_autofree char *encoding = NULL;
  g_autofree char *collection = NULL;
  const GOptionEntry options[] = {
      DAMA_DATABASE_OPTION(&path),
      DAMA_ENCODING_OPTION(&encoding),
      DAMA_PROFILE_OPTION(&name, N_("Count the games as this profile’s")),
      {"collection", 0, 0, G_OPTION_ARG_STRING, &collection,
       N_("Put the games in this collection, which is made if need be"), "NAME"},
      {"not-mine", 0, 0, G_OPTION_ARG_NONE, &sent, N_("Count the games as someone else’s")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 1, INT32_MAX, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (sent && name)
    return dama_command_misused(self, _("%s cannot be used with %s"), "--not-mine", "--profile");
  const DamaCollection wanted = collection ? dama_collection_make(collection) : (DamaCollection){0};
  g_autoptr(GError) unnamed = NULL;
  if (collection && !dama_collection_check_name(&wanted, &unnamed))
    return dama_command_misused(self, "%s", unnamed->message);
  g_autoptr(DamaStore) store = dama_database_open(self, path, DAMA_STORE_WRITE);
  const int64_t profile = store ? dama_database_profile(self, store, name) : 0;
  if (!profile)
    return DAMA_EXIT_FAILURE;

  Import import = {.store = store,
                   .owner = {.owner = sent   ? DAMA_OWNER_DISOWN
                                      : name ? DAMA_OWNER_CLAIM
                                             : DAMA_OWNER_KEEP,
                             .claimant = profile},
                   .heir = profile,
                   .collection = wanted,
                   .batch = dama_batch_empty()};
  for (int i = 1; i < argc && !import.error; i++) {
    g_autoptr(GError) itself = NULL;
    if (dama_check_outside_library(dama_store_path(store), argv[i], &itself)) {
      import.refused += dama_read_games(argv[i], encoding, take_game, &import);
    } else {
      fprintf(stderr, "%s: %s\n", argv[i], itself->message);
      import.refused++;
    }
  }
  if (!import.error)
    store_batch(&import);
  dama_batch_clear(&import.batch);

  print_counts(&import, json);
  g_autoptr(GError) error = import.error;
  if (error)
    return dama_database_failed(self, dama_store_path(store), error);
  return import.refused > 0 ? DAMA_EXIT_FAILURE : DAMA_EXIT_OK;
}

const DamaCommand dama_command_import = {"import", "FILE…",
                                         N_("Add the games in PDN files to the library"), run};
