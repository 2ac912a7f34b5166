#include "base/replacement.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

bool dama_fail_from_errno(GError **error) {
  const int cause = errno;
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
  return false;
}

char *dama_real_path(const char *path) {
  char *real = realpath(path, NULL);
  char *copy = g_strdup(real ? real : path);
  free(real);
  return copy;
}

bool dama_replacement_begin(DamaReplacement *self, const char *path, GError **error) {
  GStatBuf old;
  const bool exists = g_stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                        _("That is a folder, a pipe or a device, not a file"));
    return false;
  }
  /* Through a link, it is the linked file that is replaced. */
  self->target = dama_real_path(path);

  g_autofree char *folder = g_path_get_dirname(self->target);
  g_autofree char *temporary = g_build_filename(folder, ".dama-XXXXXX", NULL);
  const int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return dama_fail_from_errno(error);
  if (exists)
    fchmod(fd, (old.st_mode & 0666) | S_IWUSR);
  close(fd);
  self->temporary = g_steal_pointer(&temporary);
  return true;
}

static bool synchronize(const char *path, GError **error) {
  const int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return dama_fail_from_errno(error);
  const bool done = fsync(fd) == 0 || dama_fail_from_errno(error);
  close(fd);
  return done;
}

bool dama_replacement_commit(DamaReplacement *self, GError **error) {
  if (!synchronize(self->temporary, error))
    return false;
  if (g_rename(self->temporary, self->target) != 0)
    return dama_fail_from_errno(error);
  g_clear_pointer(&self->temporary, g_free);
  /* Not every file system can do this for a folder, and the file is whole either way. */
  g_autofree char *folder = g_path_get_dirname(self->target);
  synchronize(folder, NULL);
  return true;
}

void dama_replacement_clear(DamaReplacement *self) {
  if (self->temporary)
    g_unlink(self->temporary);
  g_clear_pointer(&self->temporary, g_free);
  g_clear_pointer(&self->target, g_free);
}
