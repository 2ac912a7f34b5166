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

/* Replaces the game `*id`; if there is none, it adds one and sets `*id`. A deleted game stays
 * deleted. */
bool dama_store_save(DamaStore *self, int64_t *id, const DamaPreparedGame *row, GError **error);

/* Adds those of the DamaPreparedGames that are not there already, all or none, and appends their
 * ids (int64_t) to `added`. */
bool dama_store_add(DamaStore *self, const GPtrArray *rows, GArray *added, GError **error);

/* Both set `*id`, to 0 if there is no such game: one equal to `row`; and the latest with the same
 * id tag or, if `row` has none, an equal one. */
bool dama_store_find_equal(DamaStore *self, const DamaPreparedGame *row, int64_t *id,
                           GError **error);
bool dama_store_find(DamaStore *self, const DamaPreparedGame *row, int64_t *id, GError **error);

/* Sets `*record` to NULL if the game does not exist or is deleted. */
bool dama_store_load(DamaStore *self, int64_t id, DamaRecord **record, GError **error);

/* Loads, changes and saves a game in one transaction. A missing game is passed over. */
bool dama_store_edit(DamaStore *self, int64_t id, const DamaEdit *edit, GError **error);

/* Hides or brings back the games in an array of int64_t. Hidden games stay until purged. */
bool dama_store_set_deleted(DamaStore *self, const GArray *ids, bool deleted, GError **error);

/* Removes for good a few of the games deleted before `time_us` (as g_get_real_time() counts), and
 * tells whether there may be `more`. */
bool dama_store_purge(DamaStore *self, int64_t time_us, bool *more, GError **error);

/* The game on the board, or 0. */
bool dama_store_current(DamaStore *self, int64_t *id, GError **error);
bool dama_store_set_current(DamaStore *self, int64_t id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPreparedGame, dama_prepared_game_free)
