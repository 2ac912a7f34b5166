/* A key file that only the user can read, for secrets that must outlast the program. The disk is
 * used by a worker. */
#pragma once

#include <glib.h>

typedef struct {
  /* What the file had, lent for the call. It is empty if there is none, or it cannot be read. */
  void (*read)(GKeyFile *keys, void *data);
  /* Once for a run of writes that fail. */
  void (*failed)(const GError *error, void *data);
} DamaPrivateFileFuncs;

typedef struct DamaPrivateFile DamaPrivateFile;

/* Begins to read the file. */
DamaPrivateFile *dama_private_file_new(const char *path, const DamaPrivateFileFuncs *funcs,
                                       void *data);
/* Waits for what is being written, and calls nobody. */
void dama_private_file_free(DamaPrivateFile *self);

/* Replaces the file, unless that is what was last written. `then`, which may be NULL, is called
 * with `data` once that and all earlier writes have succeeded or failed. */
void dama_private_file_write(DamaPrivateFile *self, GKeyFile *keys, void (*then)(void *data));
/* Blocks until the file is read and written, for tests. */
void dama_private_file_flush(DamaPrivateFile *self);
