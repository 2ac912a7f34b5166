/* The stored games, as the main thread sees them. No call waits for the disk, but for _flush() and
 * _close().
 *
 * What the player did (a save, an edit, a review, the current game) is kept in order and tried
 * again until it is written, so those calls have no result and cannot be cancelled. All else is an
 * _async and _finish pair, which sees every write asked for before it. A cancelled call ends with
 * G_IO_ERROR_CANCELLED, and is not begun if it still waits.
 *
 * Signals:
 *   "changed" ()                          something that is stored has changed
 *   "edited" (DamaGameRef *, DamaEdit *)  an edit has just been asked for; whoever holds that game
 *                                         applies it too, or their next save would undo it
 *   "deleted" (DamaGameRef *)             a held game was deleted
 *   "damaged" (char *aside, char *backup) the file was set aside and a new one begun; `backup`,
 *                                         the last automatic one, may be NULL
 *   "lost" (char *backup)                 the library was removed, emptied or replaced
 *   "notice" (char *text)                 something else that the player should hear once
 * Properties:
 *   "warning"                    lasting plain text while games cannot be saved, else NULL */
#pragma once

#include "record/edit.h"
#include "store/reviews.h"

#include <gio/gio.h>

/* A game's place in the library. It can be saved to before its first write has finished. */
#define DAMA_TYPE_GAME_REF (dama_game_ref_get_type())
G_DECLARE_FINAL_TYPE(DamaGameRef, dama_game_ref, DAMA, GAME_REF, GObject)

/* A place for a game that is not stored yet. */
DamaGameRef *dama_game_ref_new(void);
/* Either may be NULL. */
bool dama_game_ref_equal(DamaGameRef *a, DamaGameRef *b);
/* The game's id in the store, or 0 until its first write. It can change, as after a restore. */
int64_t dama_game_ref_id(DamaGameRef *self);

#define DAMA_TYPE_LIBRARY (dama_library_get_type())
G_DECLARE_FINAL_TYPE(DamaLibrary, dama_library, DAMA, LIBRARY, GObject)

/* A NULL `path` is the user's own library. */
DamaLibrary *dama_library_new(const char *path);

/* A new reference to a game that the store named. */
DamaGameRef *dama_library_game_ref(DamaLibrary *self, int64_t id);

/* An open game is held: it gets "deleted", and is saved again, as it last was, whenever the library
 * is restored or begun anew. `record` is copied, and is NULL for a game that is not stored yet. */
void dama_library_hold(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record);
void dama_library_release(DamaLibrary *self, DamaGameRef *ref);

/* Stores a copy of the game. If another window has changed it meanwhile, both versions are kept. */
void dama_library_save(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record);
void dama_library_edit(DamaLibrary *self, DamaGameRef *ref, const DamaEdit *edit);
/* `record` is the game as it was reviewed. */
void dama_library_save_review(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record,
                              const char *text, const char *engine_version,
                              const DamaStoredReviewStats *stats);
/* Remembers which game is on Play, also one that is saved only later; NULL for none. */
void dama_library_set_current(DamaLibrary *self, DamaGameRef *ref);

/* A NULL `ref` is the current game. The result is a new record, and `*ref` (`ref` may be NULL) a
 * new reference to hold and save it by. If there is no such game, the error is
 * G_IO_ERROR_NOT_FOUND; any other has a message for the player. */
void dama_library_load_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data);
DamaRecord *dama_library_load_finish(DamaLibrary *self, GAsyncResult *result, DamaGameRef **ref,
                                     GError **error);

/* A new string; G_IO_ERROR_NOT_FOUND if the game has no review. */
void dama_library_load_review_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, void *data);
char *dama_library_load_review_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Any other use of the store runs on a worker, which has `state` to itself meanwhile. This takes
 * `state`, and on success the result hands it back. */
void dama_library_read_async(DamaLibrary *self, DamaStoreFunc read, void *state,
                             GDestroyNotify free_state, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data);
void *dama_library_read_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Takes `state`. It is kept and tried again like a save, so it must be all or nothing. */
void dama_library_write(DamaLibrary *self, DamaStoreFunc write, void *state,
                        GDestroyNotify free_state);

/* Succeeds once all that was asked for before is on the disk, or tells why it is not. */
void dama_library_sync_async(DamaLibrary *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data);
bool dama_library_sync_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* For quitting. It fails only if some game is neither in the library nor in a rescue file; such
 * games can then be written to a file of the player's choice. */
void dama_library_secure_async(DamaLibrary *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, void *data);
bool dama_library_secure_finish(DamaLibrary *self, GAsyncResult *result, GError **error);
void dama_library_export_unsaved_async(DamaLibrary *self, const char *path,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       void *data);
bool dama_library_export_unsaved_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Deletes the games in an array of int64_t, or undoes that. They are gone for good once the
 * library is next opened. */
void dama_library_set_deleted_async(DamaLibrary *self, const GArray *ids, bool deleted,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data);
bool dama_library_set_deleted_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Makes the games in `ids` a profile's own, as DamaEdit's `claimant` says, a few at a time. It
 * cannot be cancelled. */
void dama_library_claim_async(DamaLibrary *self, const GArray *ids, int64_t claimant,
                              GAsyncReadyCallback callback, void *data);
bool dama_library_claim_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Writes the games in `ids`, or all if that is NULL, as PDN. */
void dama_library_export_async(DamaLibrary *self, const GArray *ids, const char *path,
                               GCancellable *cancellable, GAsyncReadyCallback callback, void *data);
bool dama_library_export_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

void dama_library_back_up_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
bool dama_library_back_up_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* Replaces the library with a backup. The held games are added to it. */
void dama_library_restore_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
bool dama_library_restore_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* From now on "changed" also follows what other processes write. */
void dama_library_watch(DamaLibrary *self);

/* Blocks until all that was asked for is done, for tests. The callbacks of _async calls may still
 * wait for the main loop. */
void dama_library_flush(DamaLibrary *self);

/* Blocks until all is written, or else is in a rescue file, and closes the library. It needs no
 * main loop. Calls in progress hold a reference, so the last unref alone may come too late. */
void dama_library_close(DamaLibrary *self);
