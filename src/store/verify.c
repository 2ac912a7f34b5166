#include "store/verify.h"

#include "store/games.h"
#include "store/store-private.h"
#include "store/system.h"

#include <glib/gstdio.h>

/* SQLite 3.44 checks the search index by writing to it. That must neither hold up a save nor, once
 * refused, pass for damage. */
static void check_pages(DamaStore *self, const char *pragma) {
  dama_store_script(self, "PRAGMA query_only = ON");
  DamaQuery *query = DAMA_QUERY(self, pragma);
  while (dama_query_next(self, query)) {
    const char *finding = dama_query_text(query, 0);
    if (strcmp(finding, "ok") != 0 && !g_str_has_prefix(finding, "unable to validate"))
      dama_store_fail(self, SQLITE_CORRUPT);
  }
  dama_query_release(query);
  sqlite3_exec(self->db, "PRAGMA query_only = OFF", NULL, NULL, NULL);
  /* A check that was cut short reports what it could not read as damage. */
  if (self->cancelled && atomic_load(self->cancelled)) {
    g_clear_error(&self->failure);
    dama_store_fail(self, SQLITE_INTERRUPT);
  }
}

bool dama_store_verify(DamaStore *self, GError **error) {
  check_pages(self, "PRAGMA quick_check(4)");
  g_autoptr(DamaStore) model = dama_store_open_blank(self->path);
  if (!dama_schema_compare(self, model, error))
    return false;
  g_autoptr(GArray) damaged = dama_store_damaged_games(self, error);
  return damaged && (damaged->len == 0 ||
                     dama_store_fail_for_game(self, g_array_index(damaged, int64_t, 0), error));
}

bool dama_is_proven_damaged(const char *path) {
  GStatBuf before;
  GStatBuf after;
  if (g_stat(path, &before) != 0)
    return false;
  dama_system_take_read_failure();
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaStore) store = dama_store_open(path, DAMA_STORE_READ, &error);
  if (store) {
    dama_store_leave_untouched(store);
    check_pages(store, "PRAGMA integrity_check(4)");
    /* Older versions of SQLite leave the search index out. This changes nothing. */
    DAMA_RUN(store, "INSERT INTO search (search) VALUES ('integrity-check')");
    dama_store_check(store, &error);
  }
  /* Another window may have set it aside meanwhile. */
  return g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED) &&
         g_stat(path, &after) == 0 && after.st_ino == before.st_ino;
}
