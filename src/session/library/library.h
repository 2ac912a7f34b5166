/* The stored games, as the main thread sees them. No call waits for the disk, but for _flush().
 *
 * Signals:
 *   "changed" ()                 games were added, edited or deleted
 *   "edited" (DamaEntry *)       the names, event, notes or star of a game were changed in the list
 *   "deleted" (DamaEntry *)      a game was deleted
 * Properties:
 *   "warning"                    lasting plain text while games cannot be saved, else NULL */
#pragma once

#include "record/record.h"

#include <gio/gio.h>

/* A game's place in the library. It can be saved to before its first write has finished. */
#define DAMA_TYPE_ENTRY (dama_entry_get_type())
G_DECLARE_FINAL_TYPE(DamaEntry, dama_entry, DAMA, ENTRY, GObject)

/* A place for a game that is not stored yet. */
DamaEntry *dama_entry_new(void);
bool dama_entry_equal(DamaEntry *a, DamaEntry *b);

#define DAMA_TYPE_LIBRARY (dama_library_get_type())
G_DECLARE_FINAL_TYPE(DamaLibrary, dama_library, DAMA, LIBRARY, GObject)

/* A NULL `path` is the user's own library. */
DamaLibrary *dama_library_new(const char *path);

/* Stores a copy of the game. What cannot be written now is kept and written when it can be. */
void dama_library_save(DamaLibrary *self, DamaEntry *entry, const DamaRecord *record);

/* Remembers which game is on the board; NULL for none. */
void dama_library_set_current(DamaLibrary *self, DamaEntry *entry);

/* Takes `record`; `entry` is lent. Both are NULL if there is no such game. `owner` is kept alive
 * until the call. */
typedef void (*DamaLoadFunc)(GObject *owner, DamaEntry *entry, DamaRecord *record);

/* Loads a game, with all saves made before. A NULL `entry` is the game last on the board. */
void dama_library_load(DamaLibrary *self, DamaEntry *entry, DamaLoadFunc loaded, GObject *owner);

/* Blocks until all that was asked for is done. For shutdown and tests. */
void dama_library_flush(DamaLibrary *self);
