#include "store/store-private.h"

#include "base/i18n.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { BUSY_LIMIT_US = 10 * G_USEC_PER_SEC, BUSY_PAUSE_US = 1000, STEPS_BETWEEN_CHECKS = 10000 };

G_DEFINE_QUARK(DamaStoreError, dama_store_error)

char *dama_store_default_path(void) {
  return g_build_filename(g_get_user_data_dir(), "dama", "library.db", NULL);
}

char *dama_store_uri(const char *path, const char *query) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *escaped = g_uri_escape_string(absolute, "/", FALSE);
  return g_strconcat("file://", escaped, "?", query, NULL);
}

static int is_cancelled(void *data) {
  const DamaStore *self = data;
  return self->cancelled && atomic_load(self->cancelled);
}

/* SQLite's own handler backs off to 100 ms, and would miss the short gaps that an import in
 * another process leaves between its batches. */
static int on_busy(void *data, int tries) {
  DamaStore *self = data;
  if (tries == 0)
    self->busy_since_us = g_get_monotonic_time();
  g_usleep(BUSY_PAUSE_US);
  return !is_cancelled(self) && g_get_monotonic_time() - self->busy_since_us < BUSY_LIMIT_US;
}

static void finalize_statement(void *statement) {
  sqlite3_finalize(statement);
}

static DamaStore *open_connection(const char *path, const char *query) {
  DamaStore *self = g_new0(DamaStore, 1);
  self->path = g_strdup(path);
  self->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize_statement);
  g_autofree char *uri = dama_store_uri(path, query);
  const int code = sqlite3_open_v2(uri, &self->db,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI |
                                       SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE,
                                   NULL);
  if (code == SQLITE_OK)
    sqlite3_busy_handler(self->db, on_busy, self);
  else
    dama_store_fail(self, code);
  return self;
}

static bool has_log(const char *path) {
  g_autofree char *log = g_strconcat(path, "-wal", NULL);
  GStatBuf status;
  return g_stat(log, &status) == 0 && status.st_size > 0;
}

static bool is_read_only(const DamaStore *self) {
  return !self->failure && sqlite3_db_readonly(self->db, "main") == 1;
}

/* Closing would otherwise copy the write-ahead log into the file. */
static void leave_untouched(DamaStore *self) {
  if (self->db && has_log(self->path))
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

static bool inspect(DamaStore *self, int64_t *version, GError **error) {
  if (dama_schema_inspect(self, version, error))
    return true;
  leave_untouched(self);
  return false;
}

/* Two processes that make the same new library refuse each other here without waiting. */
static void enter_wal_mode(DamaStore *self) {
  int code = SQLITE_OK;
  int tries = 0;
  do
    code = sqlite3_exec(self->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
  while ((code & 0xff) == SQLITE_BUSY && on_busy(self, tries++));
  if (code != SQLITE_OK)
    dama_store_fail(self, code);
}

static DamaStore *open_for_writing(const char *path, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0700) != 0) {
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_UNAVAILABLE, g_strerror(errno));
    return NULL;
  }
  g_autoptr(DamaStore) self = open_connection(path, "mode=rwc");
  if (is_read_only(self))
    dama_store_fail(self, SQLITE_READONLY);
  int64_t version = 0;
  if (!inspect(self, &version, error))
    return NULL;
  enter_wal_mode(self);
  dama_store_script(self, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                          "PRAGMA journal_size_limit = 8000000");
  if (!dama_schema_migrate(self, error))
    return NULL;
  self->live = true;
  dama_store_changed_elsewhere(self);
  return g_steal_pointer(&self);
}

static DamaStore *open_empty(const char *path, GError **error) {
  g_autoptr(DamaStore) self = open_connection(path, "mode=memory");
  return dama_schema_migrate(self, error) ? g_steal_pointer(&self) : NULL;
}

DamaStore *dama_store_open_snapshot(const char *path, GError **error) {
  g_autoptr(DamaStore) self = open_connection(path, "mode=ro&immutable=1");
  int64_t version = 0;
  return inspect(self, &version, error) ? g_steal_pointer(&self) : NULL;
}

static DamaStore *open_for_reading(const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 ? errno == ENOENT || errno == ENOTDIR : status.st_size == 0)
    return open_empty(path, error);

  g_autoptr(GError) failure = NULL;
  g_autoptr(DamaStore) self = open_connection(path, "mode=rw");
  /* A log made now would be read-only too, and would stay so when the library no longer is. */
  if (is_read_only(self) && !has_log(path))
    return dama_store_open_snapshot(path, error);
  int64_t version = 0;
  if (inspect(self, &version, &failure)) {
    if (version == 0)
      return open_empty(path, error);
    self->live = !is_read_only(self);
    return dama_schema_migrate(self, error) ? g_steal_pointer(&self) : NULL;
  }
  /* A read-only or full folder has no room for the log's index; without a log none is needed. */
  if (failure->code == DAMA_STORE_ERROR_UNAVAILABLE && !has_log(path))
    return dama_store_open_snapshot(path, error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

DamaStore *dama_store_open(const char *path, DamaStoreAccess access, GError **error) {
  return access == DAMA_STORE_WRITE ? open_for_writing(path, error) : open_for_reading(path, error);
}

void dama_store_free(DamaStore *self) {
  if (self->damaged)
    leave_untouched(self);
  g_hash_table_unref(self->statements);
  sqlite3_close(self->db);
  g_clear_error(&self->failure);
  g_free(self->path);
  g_free(self);
}

const char *dama_store_path(const DamaStore *self) {
  return self->path;
}

bool dama_store_is_live(const DamaStore *self) {
  return self->live;
}

void dama_store_set_cancel_flag(DamaStore *self, atomic_bool *cancelled) {
  self->cancelled = cancelled;
  sqlite3_progress_handler(self->db, STEPS_BETWEEN_CHECKS, is_cancelled, self);
}

bool dama_store_changed_elsewhere(DamaStore *self) {
  const int64_t before = self->data_version;
  self->data_version = DAMA_RUN(self, "PRAGMA data_version");
  return dama_store_check(self, NULL) && self->data_version != before;
}
