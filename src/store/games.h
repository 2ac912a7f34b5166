/* Games in and out of the store. A game's id is above 0, grows in the order of adding, and is not
 * used again. */
#pragma once

#include "record/edit.h"
#include "store/store.h"

/* A game made ready for storing. Making one needs no store, so it can be done on another thread
 * and outside a transaction. */
typedef struct DamaPreparedGame DamaPreparedGame;

DamaPreparedGame *dama_prepared_game_new(const DamaRecord *record);
void dama_prepared_game_free(DamaPreparedGame *self);
const char *dama_prepared_game_pdn(const DamaPreparedGame *self);

/* Hashes of the whole text, and of the main line. Both are stored. */
int64_t dama_prepared_game_digest(const DamaPreparedGame *self);
int64_t dama_prepared_game_line(const DamaPreparedGame *self);

/* Replaces the game `*id`; if there is none, it adds one and sets `*id`. A deleted game stays
 * deleted. */
bool dama_store_save(DamaStore *self, int64_t *id, const DamaPreparedGame *row, GError **error);

/* Adds those of the DamaPreparedGames that are not there already, all or none. Each gets its new id
 * in `ids`, or 0. */
bool dama_store_add(DamaStore *self, const GPtrArray *rows, int64_t *ids, GError **error);

/* The same, and puts all of them in a collection, unless that is 0. Each gets in `stored` the id
 * that it has now, whether it was added or was there. */
bool dama_store_add_to(DamaStore *self, int64_t collection, const GPtrArray *rows, int64_t *ids,
                       int64_t *stored, GError **error);

/* Whether the game is stored as someone else's. */
bool dama_store_is_sent(DamaStore *self, int64_t id, bool *sent, GError **error);

/* A stored game as someone last saw it. */
typedef struct {
  int64_t id;
  int64_t digest;
} DamaVersion;

/* Sets `*version` to the game as it is now, with the id 0 if there is none, and tells whether it is
 * `deleted`. */
bool dama_store_version(DamaStore *self, int64_t id, DamaVersion *version, bool *deleted,
                        GError **error);

/* Saves a game that may be there in another version: as the game `*id`, or with the same id tag. Of
 * two versions, one that has all that the other has stands for both; otherwise `record` is added,
 * and `*forked` is set; it joins the other's collections. It sets `*id`. */
bool dama_store_merge(DamaStore *self, int64_t *id, const DamaRecord *record, bool *forked,
                      GError **error);

/* Sets `*record` to NULL if the game does not exist or is deleted. A text that is no longer as it
 * was written is DAMA_STORE_ERROR_DAMAGED_GAME. */
bool dama_store_load(DamaStore *self, int64_t id, DamaRecord **record, GError **error);

/* Whether a stored text is the one that its digest was made from. */
bool dama_text_is_sound(int64_t digest, const char *pdn);
/* Sets DAMA_STORE_ERROR_DAMAGED_GAME, naming the game, and returns false. */
bool dama_store_fail_for_game(DamaStore *self, int64_t id, GError **error);
/* A new array with the ids (int64_t) of such games. It reads them all. */
GArray *dama_store_damaged_games(DamaStore *self, GError **error);

/* Loads, changes and saves a game in one transaction. A missing game is passed over. */
bool dama_store_edit(DamaStore *self, int64_t id, const DamaEdit *edit, GError **error);

/* Hides or brings back the games in an array of int64_t. Hidden games stay until purged. */
bool dama_store_set_deleted(DamaStore *self, const GArray *ids, bool deleted, GError **error);

/* The games that are hidden now, to be purged later: a new array that only the next call reads. */
GArray *dama_store_deletions(DamaStore *self, GError **error);
/* Removes a few of them for good, and from the array; but none that was brought back since. */
bool dama_store_purge(DamaStore *self, GArray *deletions, GError **error);

/* The game on Play, or 0. */
bool dama_store_current(DamaStore *self, int64_t *id, GError **error);
bool dama_store_set_current(DamaStore *self, int64_t id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPreparedGame, dama_prepared_game_free)
