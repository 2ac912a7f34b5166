/* Games that still cannot be saved when the window closes wait in another folder, which may be
 * writable when the library's is not, and are put into the library at a later start. */
#include "session/library/library-private.h"

#include "record/pdn.h"

#include <glib/gstdio.h>

char *dama_rescue_path(void) {
  return g_build_filename(g_get_user_state_dir(), "dama", "unsaved.pdn", NULL);
}

void dama_rescue_write(const char *path, const DamaRecord *record) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *earlier = NULL;
  g_mkdir_with_parents(folder, 0700);
  g_file_get_contents(path, &earlier, NULL, NULL);
  g_autoptr(GString) text = g_string_new(earlier);
  dama_pdn_write(record, text);
  g_file_set_contents(path, text->str, (gssize)text->len, NULL);
}

static bool run_recover(DamaStore *store, void *data, GError **error) {
  const char *path = data;
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_open(path, NULL, NULL);
  if (!reader)
    return true;
  dama_store_begin(store, DAMA_STORE_WRITE);
  g_autoptr(GError) unreadable = NULL;
  for (DamaRecord *record = NULL; dama_pdn_reader_next(reader, &record, &unreadable);
       g_clear_error(&unreadable)) {
    if (!record)
      continue;
    g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
    g_clear_pointer(&record, dama_record_free);
    int64_t id = 0;
    dama_store_find(store, row, &id, NULL);
    dama_store_save(store, &id, row, NULL);
    dama_store_set_current(store, id, NULL);
  }
  if (!dama_store_commit(store, error))
    return false;
  g_unlink(path);
  return true;
}

void dama_rescue_recover(DamaLibrary *self) {
  dama_library_submit(self, &(DamaTaskSpec){.call = {run_recover, NULL, g_free},
                                            .data = g_strdup(self->rescue_path),
                                            .kept = true});
}
