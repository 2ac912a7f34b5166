#include "store/backup.h"

#include "base/i18n.h"
#include "store/replacement.h"
#include "store/store-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define DAILY_PREFIX "daily-"

/* A backup is due after a second for each so many bytes of the last, and at least daily: a small
 * library is copied often, and a large one does not keep the disk busy. */
enum { BYTES_FOR_A_SECOND = 4000, DAY_SECONDS = 24 * 60 * 60, DAILY_BACKUPS_KEPT = 3 };

static char *backup_folder(const char *library) {
  return g_strconcat(library, ".backups", NULL);
}

/* A path that does not exist yet: the prefix, the date and time, and `suffix`. */
static char *unused_path(const char *prefix, const char *suffix) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *time = g_date_time_format(now, "%Y-%m-%d-%H%M%S");
  char *path = g_strconcat(prefix, time, suffix, NULL);
  for (uint32_t number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
    g_free(path);
    path = g_strdup_printf("%s%s-%u%s", prefix, time, number, suffix);
  }
  return path;
}

static char *unused_backup_path(const char *library, const char *reason) {
  g_autofree char *folder = backup_folder(library);
  g_mkdir_with_parents(folder, 0700);
  g_autofree char *prefix = g_build_filename(folder, reason, NULL);
  return unused_path(prefix, ".db");
}

static int compare_latest_first(const void *a, const void *b) {
  return strcmp(*(char *const *)b, *(char *const *)a);
}

static GPtrArray *list_backups(const char *library, const char *prefix) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *folder = backup_folder(library);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
    if (g_str_has_prefix(name, prefix))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_latest_first);
  return paths;
}

static void prune(const char *library, const char *prefix, uint32_t kept) {
  g_autoptr(GPtrArray) paths = list_backups(library, prefix);
  for (uint32_t i = kept; i < paths->len; i++)
    g_unlink(paths->pdata[i]);
}

char *dama_latest_backup(const char *path) {
  g_autoptr(GPtrArray) paths = list_backups(path, DAILY_PREFIX);
  return paths->len > 0 ? g_strdup(paths->pdata[0]) : NULL;
}

bool dama_store_verify(DamaStore *self, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(self, "PRAGMA quick_check(1)");
  if (dama_query_next(self, query) && strcmp(dama_query_text(query, 0), "ok") != 0)
    dama_store_fail(self, SQLITE_CORRUPT);
  /* A check that was cut short reports what it could not read as damage. */
  if (self->cancelled && atomic_load(self->cancelled)) {
    g_clear_error(&self->failure);
    dama_store_fail(self, SQLITE_INTERRUPT);
  }
  return dama_store_check(self, error);
}

bool dama_store_check_elsewhere(const DamaStore *self, const char *path, GError **error) {
  GStatBuf ours;
  GStatBuf theirs;
  if (g_stat(self->path, &ours) != 0 || g_stat(path, &theirs) != 0 ||
      ours.st_dev != theirs.st_dev || ours.st_ino != theirs.st_ino)
    return true;
  g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                      _("That file is the library itself"));
  return false;
}

/* SQLite opens each file with O_NOFOLLOW, which the document portal of a sandbox refuses. Such a
 * file is read or written by way of a stand-in among the automatic backups. */
static bool needs_stand_in(const char *path) {
  const int fd = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0)
    return errno == ELOOP;
  close(fd);
  return false;
}

static bool begin_stand_in(const DamaStore *self, DamaReplacement *stand_in, GError **error) {
  g_autofree char *path = unused_backup_path(self->path, "stand-in-");
  return dama_replacement_begin(stand_in, path, error);
}

static bool copy_bytes(FILE *input, FILE *output) {
  char buffer[1 << 16];
  for (size_t size = 0; (size = fread(buffer, 1, sizeof buffer, input)) > 0;)
    if (fwrite(buffer, 1, size, output) != size)
      return false;
  return !ferror(input);
}

static bool copy_file(const char *from, const char *to, GError **error) {
  FILE *input = fopen(from, "rbe");
  if (!input)
    return dama_fail_from_errno(error);
  FILE *output = fopen(to, "wbe");
  bool copied = (output && copy_bytes(input, output)) || dama_fail_from_errno(error);
  if (output && fclose(output) != 0 && copied)
    copied = dama_fail_from_errno(error);
  fclose(input);
  return copied;
}

static bool vacuum_into(DamaStore *self, const char *path, GError **error) {
  /* Network folders may have no locks, and nothing else knows this file. */
  g_autofree char *uri = dama_store_uri(path, "nolock=1");
  DAMA_RUN(self, "VACUUM INTO ?", dama_text(uri));
  return dama_store_check(self, error);
}

static bool fill(DamaStore *self, const char *path, GError **error) {
  if (!needs_stand_in(path))
    return vacuum_into(self, path, error);
  g_auto(DamaReplacement) stand_in = {0};
  return begin_stand_in(self, &stand_in, error) && vacuum_into(self, stand_in.temporary, error) &&
         copy_file(stand_in.temporary, path, error);
}

bool dama_store_back_up(DamaStore *self, const char *path, GError **error) {
  g_auto(DamaReplacement) replacement = {0};
  return dama_store_check_elsewhere(self, path, error) &&
         dama_replacement_begin(&replacement, path, error) &&
         fill(self, replacement.temporary, error) && dama_replacement_commit(&replacement, error);
}

static bool has_content(DamaStore *self) {
  return DAMA_RUN(self, "SELECT EXISTS (SELECT 1 FROM games WHERE deleted = 0)"
                        " OR EXISTS (SELECT 1 FROM lessons)"
                        " OR EXISTS (SELECT 1 FROM puzzle_attempts)");
}

static bool is_due(const char *library) {
  g_autofree char *latest = dama_latest_backup(library);
  GStatBuf backup;
  if (!latest || g_stat(latest, &backup) != 0)
    return true;
  const int64_t age = g_get_real_time() / G_USEC_PER_SEC - backup.st_mtime;
  return age < 0 || age >= MIN(backup.st_size / BYTES_FOR_A_SECOND, DAY_SECONDS);
}

bool dama_store_back_up_if_due(DamaStore *self, GError **error) {
  if (!is_due(self->path) || !has_content(self))
    return dama_store_check(self, error);
  if (!dama_store_verify(self, error))
    return false;

  g_autofree char *folder = backup_folder(self->path);
  if (g_mkdir_with_parents(folder, 0700) != 0)
    return dama_fail_from_errno(error);
  prune(self->path, ".dama-", 0); /* what a killed process left half written */
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, DAILY_PREFIX "%Y-%m-%d.db");
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (!dama_store_back_up(self, path, error))
    return false;
  prune(self->path, DAILY_PREFIX, DAILY_BACKUPS_KEPT);
  return true;
}

/* What is wrong with a backup says nothing of the library, so its errors have one plain code. */
static DamaStore *open_backup(const char *path, GError **error) {
  g_autoptr(GError) failure = NULL;
  g_autoptr(DamaStore) backup = dama_store_open_snapshot(path, &failure);
  int64_t version = 0;
  if (backup && dama_store_verify(backup, &failure) &&
      dama_schema_inspect(backup, &version, &failure) && version > 0)
    return g_steal_pointer(&backup);
  g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                      failure && failure->code != DAMA_STORE_ERROR_DAMAGED
                          ? failure->message
                          : _("The file is not a backup of a Dama library, or it is damaged"));
  return NULL;
}

bool dama_store_restore(DamaStore *self, const char *path, GError **error) {
  if (!dama_store_check_elsewhere(self, path, error))
    return false;
  g_auto(DamaReplacement) stand_in = {0};
  if (needs_stand_in(path) &&
      !(begin_stand_in(self, &stand_in, error) && copy_file(path, stand_in.temporary, error)))
    return false;
  g_autoptr(DamaStore) backup = open_backup(stand_in.temporary ? stand_in.temporary : path, error);
  if (!backup)
    return false;
  if (has_content(self)) {
    g_autofree char *kept = unused_backup_path(self->path, "before-restore-");
    if (!dama_store_back_up(self, kept, error))
      return false;
  }
  if (!dama_store_check(self, error))
    return false;

  /* One transaction on the live file, so other connections stay valid. */
  sqlite3_backup *copy = sqlite3_backup_init(self->db, "main", backup->db, "main");
  const int code = copy ? sqlite3_backup_step(copy, -1) : sqlite3_errcode(self->db);
  sqlite3_backup_finish(copy);
  if (code != SQLITE_DONE)
    dama_store_fail(self, code);
  return dama_schema_migrate(self, error);
}

char *dama_set_aside(const char *path, char **backup, GError **error) {
  g_autofree char *prefix = g_strconcat(path, ".damaged-", NULL);
  g_autofree char *aside = unused_path(prefix, "");
  /* The file goes last: a log left without it would be played into the new library. */
  static const char *const suffixes[] = {"-wal", "-shm", "-journal", ""};
  for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
    g_autofree char *from = g_strconcat(path, suffixes[i], NULL);
    g_autofree char *to = g_strconcat(aside, suffixes[i], NULL);
    if (g_rename(from, to) != 0 && errno != ENOENT) {
      dama_fail_from_errno(error);
      return NULL;
    }
  }

  *backup = dama_latest_backup(path);
  if (*backup) {
    g_autofree char *kept = unused_backup_path(path, "before-damage-");
    if (g_rename(*backup, kept) == 0) {
      g_free(*backup);
      *backup = g_steal_pointer(&kept);
    }
  }
  return g_steal_pointer(&aside);
}
