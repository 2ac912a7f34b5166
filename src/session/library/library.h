/* The stored games, as the main thread sees them. No call waits for the disk, but for _flush().
 *
 * Signals:
 *   "changed" ()                        games were added, edited or deleted
 *   "edited" (DamaEntry *, DamaEdit *)  an edit has just been asked for; whoever holds that game
 *                                       applies it too, or their next save would undo it
 *   "deleted" (DamaEntry *)             the current game was deleted
 *   "damaged" (char *aside, char *backup)  the file was set aside and a new one begun; `backup`,
 *                                       the last automatic one, may be NULL
 * Properties:
 *   "warning"                    lasting plain text while games cannot be saved, else NULL */
#pragma once

#include "store/games.h"
#include "store/reviews.h"

#include <gio/gio.h>

/* A game's place in the library. It can be saved to before its first write has finished. */
#define DAMA_TYPE_ENTRY (dama_entry_get_type())
G_DECLARE_FINAL_TYPE(DamaEntry, dama_entry, DAMA, ENTRY, GObject)

/* A place for a game that is not stored yet. */
DamaEntry *dama_entry_new(void);
bool dama_entry_equal(DamaEntry *a, DamaEntry *b);
/* The game's id in the store, or 0 until its first write. */
int64_t dama_entry_id(DamaEntry *self);

#define DAMA_TYPE_LIBRARY (dama_library_get_type())
G_DECLARE_FINAL_TYPE(DamaLibrary, dama_library, DAMA, LIBRARY, GObject)

/* A NULL `path` is the user's own library. */
DamaLibrary *dama_library_new(const char *path);

/* A new entry for a game that the store named. */
DamaEntry *dama_library_entry(DamaLibrary *self, int64_t id);

/* Stores a copy of the game. What cannot be written now is kept and written when it can be. */
void dama_library_save(DamaLibrary *self, DamaEntry *entry, const DamaRecord *record);

/* Remembers which game is on the board; NULL for none. */
void dama_library_set_current(DamaLibrary *self, DamaEntry *entry);

/* Takes `record`; `entry` is lent. Both are NULL if there is no such game. `owner` is kept alive
 * until the call. */
typedef void (*DamaLoadFunc)(GObject *owner, DamaEntry *entry, DamaRecord *record);

/* Loads a game, with all saves made before. A NULL `entry` is the game last on the board. */
void dama_library_load(DamaLibrary *self, DamaEntry *entry, DamaLoadFunc loaded, GObject *owner);

/* These two are kept and retried like a save. */
void dama_library_edit(DamaLibrary *self, DamaEntry *entry, const DamaEdit *edit);
void dama_library_save_review(DamaLibrary *self, DamaEntry *entry, const char *text,
                              const char *engine_version, const DamaStoredReviewStats *stats);

/* `text` is lent, and NULL if the game has no review. */
typedef void (*DamaReviewLoadFunc)(GObject *owner, DamaEntry *entry, const char *text);
void dama_library_load_review(DamaLibrary *self, DamaEntry *entry, DamaReviewLoadFunc loaded,
                              GObject *owner);

/* Any other use of the store. */
typedef struct {
  /* On a worker, which has `data` to itself meanwhile. Not called if the store cannot be opened. */
  bool (*run)(DamaStore *store, void *data, GError **error);
  /* Afterwards on the main thread; `error` is NULL on success. May be NULL. */
  void (*reply)(GObject *owner, void *data, const GError *error);
  /* Last, on the main thread. May be NULL. */
  GDestroyNotify free_data;
} DamaStoreCall;

/* `call` is copied. `owner`, which may be NULL, is kept alive until the reply. A read sees all
 * that was written before it was asked for. A write without a reply is kept and retried like a
 * save, so it must be all or nothing. */
void dama_library_read(DamaLibrary *self, const DamaStoreCall *call, GObject *owner, void *data);
void dama_library_write(DamaLibrary *self, const DamaStoreCall *call, GObject *owner, void *data);

/* `error` is NULL on success. */
typedef void (*DamaDoneFunc)(GObject *owner, const GError *error);

/* Deletes the games in an array of int64_t, or undoes that. They are gone for good once the
 * library is next opened. `done` may be NULL. */
void dama_library_set_deleted(DamaLibrary *self, const GArray *ids, bool deleted, DamaDoneFunc done,
                              GObject *owner);

/* Writes the games in `ids`, or all if that is NULL, as PDN. */
void dama_library_export(DamaLibrary *self, const GArray *ids, const char *path, DamaDoneFunc done,
                         GObject *owner);
void dama_library_back_up(DamaLibrary *self, const char *path, DamaDoneFunc done, GObject *owner);
/* Replaces the library with a backup. The game on the board is added to it. */
void dama_library_restore(DamaLibrary *self, const char *path, DamaDoneFunc done, GObject *owner);

/* From now on "changed" also follows what other processes write. */
void dama_library_watch(DamaLibrary *self);

/* Blocks until all that was asked for is done. For shutdown and tests. */
void dama_library_flush(DamaLibrary *self);
