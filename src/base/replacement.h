/* A file that takes another's place all at once, or not at all. Unlike g_file_replace(), it never
 * falls back on writing in place, and it has a path that SQLite can write to. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  char *target;
  char *temporary; /* an empty file beside the target, to be filled by the caller */
} DamaReplacement;

/* It refuses to take the place of anything but a plain file. */
bool dama_replacement_begin(DamaReplacement *self, const char *path, GError **error);
/* Puts the file on the disk and then in the target's place. */
bool dama_replacement_commit(DamaReplacement *self, GError **error);
/* Removes the file unless it was committed. */
void dama_replacement_clear(DamaReplacement *self);

/* A new string: the path with its links followed, or as it is if there is no such file. */
char *dama_real_path(const char *path);

/* Sets a G_FILE_ERROR from errno, and returns false. */
bool dama_fail_from_errno(GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaReplacement, dama_replacement_clear)
