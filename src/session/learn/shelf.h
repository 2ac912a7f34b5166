/* The user's own sets of puzzles, kept in the library. No call waits for the disk. A set is known
 * by its id or by its name, whatever the case and accents, and lasts while it has a puzzle.
 *
 * Signals:
 *   "changed" ()  also when it is first loaded */
#pragma once

#include "learn/own-puzzles.h"
#include "session/library/library.h"
#include "store/puzzle-sets.h"

#define DAMA_TYPE_SHELF (dama_shelf_get_type())
G_DECLARE_FINAL_TYPE(DamaShelf, dama_shelf, DAMA, SHELF, GObject)

/* It is empty until loaded, and is not to be changed before that. */
DamaShelf *dama_shelf_new(DamaLibrary *library);
/* Reads it again. */
void dama_shelf_load(DamaShelf *self);
/* True once a read has ended, even in failure. */
bool dama_shelf_is_loaded(DamaShelf *self);

/* Lent until the next "changed": an array of DamaPuzzleSet, the oldest first; and one or NULL. */
const GPtrArray *dama_shelf_get_all(DamaShelf *self);
const DamaPuzzleSet *dama_shelf_find(DamaShelf *self, int64_t id);
const DamaPuzzleSet *dama_shelf_find_named(DamaShelf *self, const char *name);

/* A new record; NULL if its text is damaged. */
DamaRecord *dama_puzzle_set_read(const DamaPuzzleSet *set, uint32_t index);
/* A new array of those that are not. */
GPtrArray *dama_puzzle_set_read_all(const DamaPuzzleSet *set);

/* Puts a puzzle into the set of that name, which is made if need be. It takes the place of one with
 * the same position. It fails at a limit. */
bool dama_shelf_keep(DamaShelf *self, const char *name, const DamaRecord *puzzle, GError **error);

typedef struct {
  int64_t set;
  uint32_t added;
  uint32_t known; /* the set had their positions already */
} DamaShelved;

/* The same for a file's puzzles, which replace none. A set that has just these puzzles is the
 * file's, though it has been renamed. At a limit, nothing is added. */
bool dama_shelf_import(DamaShelf *self, const DamaPuzzleFile *file, DamaShelved *shelved,
                       GError **error);

/* Returns false, and changes nothing, if the name is empty or another set's. */
bool dama_shelf_rename(DamaShelf *self, int64_t id, const char *name);

/* Both return what was taken out, for dama_shelf_restore(); NULL if there is no such thing. */
DamaPuzzleSet *dama_shelf_delete(DamaShelf *self, int64_t id);
DamaPuzzleSet *dama_shelf_remove(DamaShelf *self, int64_t id, uint32_t index);
void dama_shelf_restore(DamaShelf *self, const DamaPuzzleSet *part);
