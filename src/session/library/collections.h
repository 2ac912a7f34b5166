/* Reading and changing the library's collections. */
#pragma once

#include "session/library/library.h"
#include "store/collections.h"
#include "store/cross-table.h"
#include "store/players.h"

/* A new array of DamaCollection. `chosen` is an array of int64_t, or NULL. */
void dama_library_collections_async(DamaLibrary *self, const GArray *chosen,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data);
/* A new array of int64_t, in the order the games were added. */
void dama_library_members_async(DamaLibrary *self, int64_t collection, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
/* A new array of DamaPlayerName. A `collection` of 0 is the whole library. */
void dama_library_players_async(DamaLibrary *self, int64_t collection, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
/* For those three. */
GArray *dama_library_array_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

void dama_library_cross_table_async(DamaLibrary *self, int64_t collection,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data);
DamaCrossTable *dama_library_cross_table_finish(DamaLibrary *self, GAsyncResult *result,
                                                GError **error);

typedef enum {
  DAMA_COLLECTION_ADD, /* the collection is made, unless one has its id or name */
  DAMA_COLLECTION_REMOVE,
  DAMA_COLLECTION_RENAME,
  DAMA_COLLECTION_DELETE,
} DamaCollectionVerb;

typedef struct {
  DamaCollectionVerb verb;
  DamaCollection collection;
  DamaGameSet *games;
  uint32_t epoch; /* in which the games have these ids */
} DamaCollectionChange;

/* `ids` is an array of int64_t, or NULL for none. */
DamaCollectionChange *dama_collection_change_new(DamaLibrary *library, DamaCollectionVerb verb,
                                                 const DamaCollection *collection,
                                                 const GArray *ids);
void dama_collection_change_free(DamaCollectionChange *self);

/* Takes `change`. The result is the change as it was made, with the games that it made a difference
 * to. Made again as DAMA_COLLECTION_ADD, it undoes a removal or a deletion. */
void dama_library_change_collection_async(DamaLibrary *self, DamaCollectionChange *change,
                                          GAsyncReadyCallback callback, void *data);
DamaCollectionChange *dama_library_change_collection_finish(DamaLibrary *self, GAsyncResult *result,
                                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaCollectionChange, dama_collection_change_free)
