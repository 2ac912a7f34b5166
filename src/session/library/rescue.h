/* Games that cannot be saved wait in files in another folder, which may be writable when the
 * library's is not. Each process has a file of its own, and holds a lock on it; a later start takes
 * in the files that nobody holds. */
#pragma once

#include "record/record.h"

typedef struct DamaRescue DamaRescue;

DamaRescue *dama_rescue_new(const char *folder);
/* The files stay. */
void dama_rescue_free(DamaRescue *self);

/* Takes `record`. `current` tells that it was on Play. */
typedef void (*DamaRescuedFunc)(DamaRecord *record, bool current, void *data);

/* Reads the files of earlier runs, the oldest first. One that cannot be read in full is kept, and
 * `error` tells the player of it. */
bool dama_rescue_read(DamaRescue *self, DamaRescuedFunc take, void *data, GError **error);

/* Makes the DamaRecords the content of this process's file. `current` is one of them, or NULL. */
bool dama_rescue_write(DamaRescue *self, const GPtrArray *records, const DamaRecord *current,
                       GError **error);

/* Removes what was read and written, once it is all in the library. */
void dama_rescue_discard(DamaRescue *self);

/* Writes the DamaRecords to any file, as plain PDN. */
bool dama_write_games(const GPtrArray *records, const char *path, GError **error);
