#include "store/backup.h"

#include "base/i18n.h"
#include "base/replacement.h"
#include "store/auto-backup.h"
#include "store/store-private.h"
#include "store/verify.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

/* SQLite opens each file with O_NOFOLLOW, which the document portal of a sandbox refuses. Such a
 * file is written by way of a stand-in among the automatic backups. */
static bool needs_stand_in(const char *path) {
  const int fd = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0)
    return errno == ELOOP;
  close(fd);
  return false;
}

static bool begin_stand_in(const DamaStore *self, DamaReplacement *stand_in, GError **error) {
  g_autofree char *path = dama_unused_backup_path(self->path, "stand-in", error);
  return path && dama_replacement_begin(stand_in, path, error);
}

static bool copy_bytes(int input, int output) {
  char buffer[1 << 16];
  ssize_t size = 0;
  while ((size = read(input, buffer, sizeof buffer)) > 0) {
    for (ssize_t done = 0, written = 0; done < size; done += written) {
      written = write(output, buffer + done, size - done);
      if (written < 0)
        return false;
    }
  }
  return size == 0;
}

static bool copy_file(const char *from, const char *to, GError **error) {
  const int input = open(from, O_RDONLY | O_CLOEXEC);
  if (input < 0)
    return dama_fail_from_errno(error);
  const int output = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  bool copied = (output >= 0 && copy_bytes(input, output)) || dama_fail_from_errno(error);
  if (output >= 0 && close(output) != 0 && copied)
    copied = dama_fail_from_errno(error);
  close(input);
  return copied;
}

static bool fill(DamaStore *self, const char *path, GError **error) {
  if (!needs_stand_in(path))
    return dama_store_copy_into(self, path, error);
  g_auto(DamaReplacement) stand_in = {0};
  return begin_stand_in(self, &stand_in, error) &&
         dama_store_copy_into(self, stand_in.temporary, error) &&
         copy_file(stand_in.temporary, path, error);
}

bool dama_store_back_up(DamaStore *self, const char *path, GError **error) {
  g_auto(DamaReplacement) replacement = {0};
  return dama_check_outside_library(self->path, path, error) && dama_store_verify(self, error) &&
         dama_replacement_begin(&replacement, path, error) &&
         fill(self, replacement.temporary, error) && dama_replacement_commit(&replacement, error);
}

/* A backup is opened as a copy of its own. So its log is played in, if it was taken from a library
 * in use, and an older format is migrated, while the player's file stays as it is. */
typedef struct {
  DamaReplacement file;
  DamaStore *store;
} Draft;

static const char *const companions[] = {"-wal", "-journal"};

static void draft_clear(Draft *self) {
  g_clear_pointer(&self->store, dama_store_free);
  for (size_t i = 0; self->file.temporary && i < G_N_ELEMENTS(companions); i++) {
    g_autofree char *path = g_strconcat(self->file.temporary, companions[i], NULL);
    g_unlink(path);
  }
  dama_replacement_clear(&self->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static bool copy_with_companions(const char *path, const char *to, GError **error) {
  g_autofree char *real = dama_real_path(path);
  bool copied = copy_file(path, to, error);
  for (size_t i = 0; copied && i < G_N_ELEMENTS(companions); i++) {
    g_autofree char *companion = g_strconcat(real, companions[i], NULL);
    g_autofree char *copy = g_strconcat(to, companions[i], NULL);
    copied = !g_file_test(companion, G_FILE_TEST_IS_REGULAR) || copy_file(companion, copy, error);
  }
  return copied;
}

/* What is wrong with a backup says nothing of the library, so its errors have one plain code. */
static bool open_backup(DamaStore *self, const char *path, Draft *draft, GError **error) {
  g_autoptr(GError) failure = NULL;
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && begin_stand_in(self, &draft->file, &failure) &&
      copy_with_companions(path, draft->file.temporary, &failure))
    draft->store = dama_store_open_draft(draft->file.temporary, &failure);
  if (draft->store && dama_store_verify(draft->store, &failure) &&
      dama_store_hand_over(self, draft->store, &failure))
    return true;
  const bool unusable = !failure ||
                        g_error_matches(failure, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED) ||
                        g_error_matches(failure, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED);
  g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                      unusable ? _("The file is not a backup of a Dama library, or it is damaged")
                               : failure->message);
  return false;
}

bool dama_store_restore(DamaStore *self, const char *path, DamaStoreFunc amend, void *state,
                        GError **error) {
  g_auto(Draft) draft = {0};
  if (!dama_check_outside_library(self->path, path, error) ||
      !open_backup(self, path, &draft, error) || (amend && !amend(draft.store, state, error)) ||
      !dama_store_keep_copy(self, "before-restore", error))
    return false;

  /* One transaction on the live file, so other connections stay valid. */
  sqlite3_backup *copy = sqlite3_backup_init(self->db, "main", draft.store->db, "main");
  const int code = copy ? sqlite3_backup_step(copy, -1) : sqlite3_errcode(self->db);
  sqlite3_backup_finish(copy);
  if (code != SQLITE_DONE)
    dama_store_fail(self, code);
  return dama_store_check(self, error);
}
