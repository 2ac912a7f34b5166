/* Whole copies of the library. The automatic ones are in the folder `LIBRARY.backups`. */
#pragma once

#include "store/store.h"

/* Fails with DAMA_STORE_ERROR_DAMAGED unless every page of the database is sound. */
bool dama_store_verify(DamaStore *self, GError **error);

/* Fails if writing to `path` would overwrite the library itself. */
bool dama_store_check_elsewhere(const DamaStore *self, const char *path, GError **error);

/* Writes a copy, which replaces `path` only once it is whole. */
bool dama_store_back_up(DamaStore *self, const char *path, GError **error);

/* Verifies the library and writes today's automatic backup, if there are games and the last one
 * is old enough. Of the daily backups, the last three are kept. */
bool dama_store_back_up_if_due(DamaStore *self, GError **error);

/* Replaces all that is stored with a sound backup. What was stored before is kept among the
 * automatic backups. */
bool dama_store_restore(DamaStore *self, const char *path, GError **error);

/* The path of the last daily backup of the library at `path`, or NULL. */
char *dama_latest_backup(const char *path);

/* Renames a damaged library, which must be closed, and gives its new path. `*backup` receives the
 * last daily backup, renamed so that later ones never replace it, or NULL. */
char *dama_set_aside(const char *path, char **backup, GError **error);
