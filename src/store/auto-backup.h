/* The copies that Dama makes by itself, in the folder `LIBRARY.backups`, and what they tell of the
 * library. Nothing here trusts the system's clock to say which copy is the latest. */
#pragma once

#include "store/store.h"

/* Writes today's backup, if the library has anything in it and today's is old enough, and thins out
 * the older ones. It never replaces a backup with more games than the library. Damaged games are
 * left out of the copy, and then the result is DAMA_STORE_ERROR_DAMAGED_GAME. A library that has
 * lost something (see below) is not copied: DAMA_STORE_ERROR_LOST. */
bool dama_store_back_up_if_due(DamaStore *self, GError **error);

/* The path of the last automatic backup of the library at `path`, or NULL. */
char *dama_latest_backup(const char *path);

/* Sets `*backup` to the last backup if that holds what the library lost by being removed, emptied
 * or replaced; else to NULL. */
bool dama_store_find_loss(DamaStore *self, char **backup, GError **error);

/* Renames the last backup so that it stays for good, and sets `*backup` to its path, or to NULL if
 * there is none. From now on the library is not held against it. */
bool dama_store_accept_loss(DamaStore *self, const char *reason, char **backup, GError **error);

/* For a store whose files are no longer in place: writes all that it can still read as the last
 * backup. */
bool dama_store_salvage(DamaStore *self, GError **error);

/* Renames a damaged library, which must be closed, and gives its new path. */
char *dama_set_aside(const char *path, GError **error);

/* For backup.c. */

/* A path in the folder that is not taken, or NULL if the folder cannot be made. */
char *dama_unused_backup_path(const char *library, const char *reason, GError **error);
/* Writes a copy under such a path, unless the library is empty. */
bool dama_store_keep_copy(DamaStore *self, const char *reason, GError **error);
/* Marks `successor`, which is about to replace the library, as the same library and as no loss. */
bool dama_store_hand_over(DamaStore *self, DamaStore *successor, GError **error);
