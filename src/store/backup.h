/* The backups that the player makes and restores. */
#pragma once

#include "store/store.h"

/* Verifies the library and writes a copy, which replaces `path` only once it is whole. */
bool dama_store_back_up(DamaStore *self, const char *path, GError **error);

/* Replaces all that is stored with a sound backup, which is only read. What was stored before is
 * kept among the automatic backups. `amend`, unless NULL, first adds to a copy of the backup, so
 * that both arrive together. */
bool dama_store_restore(DamaStore *self, const char *path, DamaStoreFunc amend, void *state,
                        GError **error);
