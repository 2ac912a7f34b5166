/* Named sets of games, such as a tournament's. A game can be in several, and a deleted game is back
 * in its collections if it is brought back. */
#pragma once

#include "store/game-set.h"
#include "store/profiles.h"

typedef struct {
  int64_t id;                /* random, so that it is no other collection's after a restore */
  char name[DAMA_NAME_SIZE]; /* as a profile's is made, and compared */
  uint32_t games;
  uint32_t chosen; /* how many of the games that were asked about it has */
} DamaCollection;

/* One that is not stored yet. */
DamaCollection dama_collection_make(const char *name);
/* Fails for a name with nothing to see in it, which cannot be stored. */
bool dama_collection_check_name(const DamaCollection *self, GError **error);

/* In an array of DamaCollection; NULL if there is none such. */
const DamaCollection *dama_collection_with_id(const GArray *collections, int64_t id);
const DamaCollection *dama_collection_with_name(const GArray *collections, const char *name);

/* A new array of DamaCollection, by name. `chosen` may be NULL. */
GArray *dama_store_collections(DamaStore *self, const DamaGameSet *chosen, GError **error);

/* Adds the collection, unless there is one with its id or name: then `collection` becomes that. */
bool dama_store_ensure_collection(DamaStore *self, DamaCollection *collection, GError **error);
/* It fails if another has that name. */
bool dama_store_rename_collection(DamaStore *self, const DamaCollection *collection,
                                  GError **error);
/* Its games stay. Returns a new set of them, with which it can be made again. */
DamaGameSet *dama_store_delete_collection(DamaStore *self, int64_t id, GError **error);

/* Both leave in `games` those that it made a difference to: none, if the collection is gone. */
bool dama_store_collect(DamaStore *self, int64_t collection, DamaGameSet *games, GError **error);
bool dama_store_uncollect(DamaStore *self, int64_t collection, DamaGameSet *games, GError **error);

/* These three are for use within a transaction, and leave a failure with the store. */

/* A new set of the games that are not deleted. */
DamaGameSet *dama_store_members(DamaStore *self, int64_t collection);
/* Puts `heir` in each collection that `game` is in. */
void dama_store_inherit_collections(DamaStore *self, int64_t game, int64_t heir);
void dama_store_leave_collections(DamaStore *self, int64_t game);
