#include "store/store-private.h"

#include "base/i18n.h"
#include "base/replacement.h"
#include "store/system.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { BUSY_PAUSE_US = 1000, STEPS_BETWEEN_CHECKS = 10000 };

G_DEFINE_QUARK(DamaStoreError, dama_store_error)

char *dama_store_default_path(void) {
  return g_build_filename(g_get_user_data_dir(), "dama", "library.db", NULL);
}

static char *uri_of(const char *path, const char *query) {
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
  return !is_cancelled(self) && g_get_monotonic_time() - self->busy_since_us < self->patience_us;
}

static void finalize_statement(void *statement) {
  sqlite3_finalize(statement);
}

static DamaStore *open_connection(const char *path, const char *query) {
  dama_system_prepare();
  DamaStore *self = g_new0(DamaStore, 1);
  self->patience_us = DAMA_USUAL_PATIENCE_US;
  self->path = g_strdup(path);
  self->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize_statement);
  g_autofree char *uri = uri_of(path, query);
  const int code = sqlite3_open_v2(uri, &self->db,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI |
                                       SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE,
                                   NULL);
  if (code == SQLITE_OK) {
    sqlite3_busy_handler(self->db, on_busy, self);
    dama_store_add_functions(self);
  } else {
    dama_store_fail(self, code);
  }
  return self;
}

/* SQLite keeps its log beside the file that a link points to. */
static char *file_path(const char *library, int file) {
  static const char *const suffixes[DAMA_FILES] = {"", "-wal", "-shm"};
  g_autofree char *real = dama_real_path(library);
  return g_strconcat(real, suffixes[file], NULL);
}

static bool stat_file(const char *library, int file, GStatBuf *status) {
  g_autofree char *path = file_path(library, file);
  return g_stat(path, status) == 0;
}

static bool has_log(const char *path) {
  GStatBuf status;
  return stat_file(path, DAMA_FILE_LOG, &status) && status.st_size > 0;
}

static int64_t modified_ns(const GStatBuf *status) {
  return status->st_mtim.tv_sec * INT64_C(1000000000) + status->st_mtim.tv_nsec;
}

static sqlite3_file *main_file(const DamaStore *self) {
  sqlite3_file *file = NULL;
  sqlite3_file_control(self->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
  return file;
}

/* From the header of the log's index, as SQLite's "WAL-mode File Format" lays it out. */
static uint64_t latest_checkpoint(sqlite3_file *file) {
  enum { REGION_BYTES = 32768, SALT = 8, COPIED = 24, ATTEMPTED = 32 };
  volatile void *region = NULL;
  if (file->pMethods->xShmMap(file, 0, REGION_BYTES, 0, &region) != SQLITE_OK || !region)
    return 0;
  const volatile uint32_t *words = region;
  const uint32_t copied = words[COPIED];
  return copied == words[ATTEMPTED] ? (uint64_t)words[SALT] << 32 | (copied + 1) : 0;
}

/* The file's start holds its size and the root of every table, and its end the latest rows. */
static DamaFileSight look_at_file(const DamaStore *self) {
  enum { BLOCK = 4096, BLOCKS = 48 };
  sqlite3_file *file = main_file(self);
  DamaFileSight sight = {latest_checkpoint(file)};
  sqlite3_int64 size = 0;
  bool read = file->pMethods->xFileSize(file, &size) == SQLITE_OK;
  const int64_t count = size / BLOCK;
  for (int64_t i = 0; read && i < count; i = i == BLOCKS ? MAX(i + 1, count - BLOCKS) : i + 1) {
    uint32_t words[BLOCK / sizeof(uint32_t)] = {0};
    read = file->pMethods->xRead(file, words, BLOCK, i * BLOCK) == SQLITE_OK;
    for (size_t n = 0; n < G_N_ELEMENTS(words); n++)
      sight.sample = sight.sample * 31 + words[n];
  }
  if (!read || latest_checkpoint(file) != sight.checkpoint)
    sight.checkpoint = 0;
  return sight;
}

/* SQLite writes to the main file only in a checkpoint. Any other change is a file copied over it,
 * which nothing else gives away if that is an older copy of this same library. */
static bool has_changed_unexplained(DamaStore *self) {
  const DamaFileSight now = look_at_file(self);
  if (now.checkpoint && now.checkpoint == self->sight.checkpoint &&
      now.sample != self->sight.sample)
    return true;
  self->sight = now;
  return false;
}

static void note_files(DamaStore *self) {
  self->live = true;
  GStatBuf status;
  for (int file = DAMA_FILES - 1; file >= 0; file--)
    self->inodes[file] = stat_file(self->path, file, &status) ? status.st_ino : 0;
  self->modified_ns = self->inodes[DAMA_FILE_MAIN] ? modified_ns(&status) : 0;
}

static bool is_read_only(const DamaStore *self) {
  return !self->failure && sqlite3_db_readonly(self->db, "main") == 1;
}

void dama_store_leave_untouched(DamaStore *self) {
  if (self->db)
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

static bool inspect(DamaStore *self, int64_t *version, GError **error) {
  if (dama_schema_inspect(self, version, error))
    return true;
  if (has_log(self->path))
    dama_store_leave_untouched(self);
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
  if (!dama_store_state(self, "identity", 0))
    DAMA_RUN(self, "INSERT OR IGNORE INTO state VALUES ('identity', random() | 1)");
  self->identity = dama_store_state(self, "identity", 0);
  if (!dama_store_check(self, error))
    return NULL;
  note_files(self);
  if (self->inodes[DAMA_FILE_LOG_INDEX])
    self->sight = look_at_file(self);
  dama_store_changed_elsewhere(self);
  return g_steal_pointer(&self);
}

DamaStore *dama_store_open_blank(const char *path) {
  return open_connection(path, "mode=memory");
}

static DamaStore *open_empty(const char *path, GError **error) {
  g_autoptr(DamaStore) self = dama_store_open_blank(path);
  self->missing = true;
  return dama_schema_migrate(self, error) ? g_steal_pointer(&self) : NULL;
}

DamaStore *dama_store_open_snapshot(const char *path, GError **error) {
  g_autoptr(DamaStore) self = open_connection(path, "mode=ro&immutable=1");
  int64_t version = 0;
  return inspect(self, &version, error) && dama_schema_stand_in(self, version, error)
             ? g_steal_pointer(&self)
             : NULL;
}

/* Exclusive locking needs no index beside a log. */
DamaStore *dama_store_open_draft(const char *path, GError **error) {
  g_autoptr(DamaStore) self = open_connection(path, "mode=rw");
  dama_store_script(self, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF");
  int64_t version = 0;
  if (!dama_schema_inspect(self, &version, error))
    return NULL;
  if (version == 0)
    dama_store_fail(self, SQLITE_NOTADB);
  dama_store_script(self, "PRAGMA journal_mode = MEMORY");
  return dama_schema_migrate(self, error) ? g_steal_pointer(&self) : NULL;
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
    if (!is_read_only(self) && !dama_schema_is_older(version))
      note_files(self);
    return dama_schema_stand_in(self, version, error) ? g_steal_pointer(&self) : NULL;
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

typedef enum { IN_PLACE, MOVED, OVERWRITTEN } Whereabouts;

/* A copy made by a backup is not in WAL mode, and an emptied file has no header at all. */
static bool has_lost_header(DamaStore *self) {
  enum { WRITE_VERSION_OFFSET = 18, WAL_VERSION = 2 };
  sqlite3_file *file = main_file(self);
  uint8_t version = 0;
  const int code = file->pMethods->xRead(file, &version, 1, WRITE_VERSION_OFFSET);
  return code == SQLITE_IOERR_SHORT_READ || (code == SQLITE_OK && version == 1);
}

/* The file alone has no identity until its log is first copied into it. */
static bool has_other_identity(DamaStore *self) {
  g_autoptr(DamaStore) file = open_connection(self->path, "mode=ro&immutable=1");
  const int64_t identity = dama_store_state(file, "identity", 0);
  return identity && self->identity && identity != self->identity;
}

/* What cannot be found out now counts as in place. */
static Whereabouts find_file(DamaStore *self, int file) {
  GStatBuf status;
  if (!self->inodes[file])
    return IN_PLACE;
  if (!stat_file(self->path, file, &status))
    return errno == ENOENT || errno == ENOTDIR ? MOVED : IN_PLACE;
  if (status.st_ino != self->inodes[file])
    return MOVED;
  if (file != DAMA_FILE_MAIN)
    return IN_PLACE;
  const bool modified = modified_ns(&status) != self->modified_ns;
  if ((self->inodes[DAMA_FILE_LOG] && has_lost_header(self)) ||
      (modified && has_other_identity(self)))
    return OVERWRITTEN;
  if (self->identity && self->inodes[DAMA_FILE_LOG_INDEX] &&
      (modified || latest_checkpoint(main_file(self)) != self->sight.checkpoint) &&
      has_changed_unexplained(self))
    return OVERWRITTEN;
  self->modified_ns = modified_ns(&status);
  return IN_PLACE;
}

bool dama_store_is_in_place(DamaStore *self) {
  for (int file = 0; file < DAMA_FILES; file++)
    if (find_file(self, file) != IN_PLACE)
      return false;
  return true;
}

void dama_store_abandon(DamaStore *self) {
  /* A log is good as long as its file is, and an index as long as its log is. */
  bool orphaned = false;
  for (int file = 0; file < DAMA_FILES; file++) {
    const bool there = find_file(self, file) == IN_PLACE;
    g_autofree char *path = file_path(self->path, file);
    if (orphaned && there && self->inodes[file])
      g_unlink(path);
    orphaned |= !there;
  }
  dama_store_leave_untouched(self);
  dama_store_free(self);
}

bool dama_check_outside_library(const char *library, const char *path, GError **error) {
  GStatBuf ours;
  GStatBuf theirs;
  for (int file = 0; file < DAMA_FILES && g_stat(path, &theirs) == 0; file++) {
    if (stat_file(library, file, &ours) && ours.st_dev == theirs.st_dev &&
        ours.st_ino == theirs.st_ino) {
      g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                          _("That file is the library itself"));
      return false;
    }
  }
  return true;
}

bool dama_store_copy_into(DamaStore *self, const char *path, GError **error) {
  /* Network folders may have no locks, and nothing else knows this file. */
  g_autofree char *uri = uri_of(path, "nolock=1");
  DAMA_RUN(self, "VACUUM INTO ?", dama_text(uri));
  return dama_store_check(self, error);
}

void dama_store_free(DamaStore *self) {
  if ((self->damaged && has_log(self->path)) || !dama_store_is_in_place(self))
    dama_store_leave_untouched(self);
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

bool dama_store_is_missing(const DamaStore *self) {
  return self->missing;
}

void dama_store_set_patience(DamaStore *self, int64_t microseconds) {
  self->patience_us = microseconds;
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
