#include "session/library/rescue.h"

#include "base/i18n.h"
#include "base/replacement.h"
#include "record/pdn.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* A file's first line, which PDN readers pass over, has the number of the game on Play, or 0.
 * Without that line it is the last game. */
#define CURRENT_MARK "% on Play: "

typedef struct {
  char *path;
  int lock;
  int64_t modified;
} File;

struct DamaRescue {
  char *folder;
  File own;      /* without a path until it is first written */
  GArray *taken; /* of File */
};

static void file_clear(void *data) {
  File *file = data;
  if (file->path)
    close(file->lock);
  g_clear_pointer(&file->path, g_free);
}

DamaRescue *dama_rescue_new(const char *folder) {
  DamaRescue *self = g_new0(DamaRescue, 1);
  self->folder = g_strdup(folder);
  self->taken = g_array_new(FALSE, FALSE, sizeof(File));
  g_array_set_clear_func(self->taken, file_clear);
  return self;
}

void dama_rescue_free(DamaRescue *self) {
  file_clear(&self->own);
  g_array_unref(self->taken);
  g_free(self->folder);
  g_free(self);
}

/* Fails with EWOULDBLOCK if another process has the file. A folder without locks is used anyway. */
static bool open_locked(const char *path, int flags, File *file) {
  const int fd = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0600);
  if (fd < 0)
    return false;
  struct stat status;
  if ((flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat(fd, &status) != 0 ||
      status.st_nlink == 0) {
    close(fd);
    errno = EWOULDBLOCK;
    return false;
  }
  *file = (File){g_strdup(path), fd, status.st_mtime};
  return true;
}

/* Only the first is told. */
static void note_failure(GError **error, const char *path, const char *cause) {
  g_autofree char *name = g_filename_display_name(path);
  if (!*error)
    /* Translators: a file, and a cause such as "Permission denied". */
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                _("Unsaved games in %s could not be taken in, and the file is kept: %s"), name,
                cause);
}

static bool take_games(GBytes *bytes, DamaRescuedFunc take, void *data, GError **error) {
  const char *text = g_bytes_get_data(bytes, NULL);
  const bool marked = g_str_has_prefix(text, CURRENT_MARK);
  const uint64_t current = marked ? g_ascii_strtoull(text + strlen(CURRENT_MARK), NULL, 10) : 0;
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, error);
  DamaRecord *record = NULL;
  g_autoptr(GError) refusal = NULL;
  for (uint64_t number = 1; reader && dama_pdn_reader_next(reader, &record, &refusal); number++) {
    if (record)
      take(record, !marked || number == current, data);
    else if (!*error)
      *error = g_error_copy(refusal);
    g_clear_error(&refusal);
  }
  return !*error;
}

/* Whether the file can go once its games are in the library. */
static bool read_file(const File *file, DamaRescuedFunc take, void *data, GError **error) {
  g_autoptr(GError) failure = NULL;
  char *text = NULL;
  size_t size = 0;
  if (!g_file_get_contents(file->path, &text, &size, &failure)) {
    note_failure(error, file->path, failure->message);
    return false;
  }
  g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
  if (size == 0 || take_games(bytes, take, data, &failure))
    return true;
  note_failure(error, file->path, failure->message);
  return false;
}

static int compare_ages(const void *a, const void *b) {
  const File *x = a;
  const File *y = b;
  return (x->modified > y->modified) - (x->modified < y->modified);
}

bool dama_rescue_read(DamaRescue *self, DamaRescuedFunc take, void *data, GError **error) {
  GError *failure = NULL;
  g_autoptr(GDir) dir = g_dir_open(self->folder, 0, NULL);
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
    if (!g_str_has_prefix(name, "unsaved") || !g_str_has_suffix(name, ".pdn"))
      continue;
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    File file;
    if (open_locked(path, O_RDONLY, &file))
      g_array_append_val(self->taken, file);
    else if (errno != EWOULDBLOCK && errno != ENOENT)
      note_failure(&failure, path, g_strerror(errno));
  }
  g_array_sort(self->taken, compare_ages);
  for (uint32_t i = 0; i < self->taken->len;) {
    if (read_file(&g_array_index(self->taken, File, i), take, data, &failure))
      i++;
    else
      g_array_remove_index(self->taken, i);
  }
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}

static bool claim_name(DamaRescue *self, GError **error) {
  if (g_mkdir_with_parents(self->folder, 0700) != 0)
    return dama_fail_from_errno(error);
  for (uint32_t number = 1; !self->own.path; number++) {
    g_autofree char *path = number == 1
                                ? g_strdup_printf("%s/unsaved.pdn", self->folder)
                                : g_strdup_printf("%s/unsaved-%u.pdn", self->folder, number);
    if (!open_locked(path, O_WRONLY | O_CREAT | O_EXCL, &self->own) && errno != EEXIST &&
        errno != EWOULDBLOCK)
      return dama_fail_from_errno(error);
  }
  return true;
}

static bool fill(const char *path, const char *heading, const GPtrArray *records, GError **error) {
  g_autoptr(GString) text = g_string_new(heading);
  for (uint32_t i = 0; i < records->len; i++)
    dama_pdn_write(records->pdata[i], text);
  return g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                  0600, error);
}

bool dama_rescue_write(DamaRescue *self, const GPtrArray *records, const DamaRecord *current,
                       GError **error) {
  guint index = 0;
  const bool has_current = g_ptr_array_find((GPtrArray *)records, current, &index);
  g_autofree char *heading = g_strdup_printf("%s%u\n", CURRENT_MARK, has_current ? index + 1 : 0);
  g_auto(DamaReplacement) replacement = {0};
  if (!claim_name(self, error) || !dama_replacement_begin(&replacement, self->own.path, error) ||
      !fill(replacement.temporary, heading, records, error))
    return false;
  /* Locked before it has the name. */
  File next;
  if (!open_locked(replacement.temporary, O_WRONLY, &next))
    return dama_fail_from_errno(error);
  const bool written = dama_replacement_commit(&replacement, error);
  if (written) {
    const int older = self->own.lock;
    self->own.lock = next.lock;
    next.lock = older;
  }
  file_clear(&next);
  return written;
}

void dama_rescue_discard(DamaRescue *self) {
  if (self->own.path)
    g_unlink(self->own.path);
  file_clear(&self->own);
  for (uint32_t i = 0; i < self->taken->len; i++)
    g_unlink(g_array_index(self->taken, File, i).path);
  g_array_set_size(self->taken, 0);
}

bool dama_write_games(const GPtrArray *records, const char *path, GError **error) {
  g_auto(DamaReplacement) replacement = {0};
  return dama_replacement_begin(&replacement, path, error) &&
         fill(replacement.temporary, NULL, records, error) &&
         dama_replacement_commit(&replacement, error);
}
