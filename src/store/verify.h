/* Whether a library is sound. */
#pragma once

#include "store/store.h"

/* Fails unless every page is sound (DAMA_STORE_ERROR_DAMAGED), the tables are those that Dama makes
 * (_FAILED) and, last, every game is as it was written (_DAMAGED_GAME). */
bool dama_store_verify(DamaStore *self, GError **error);

/* Whether a thorough check of the file, on a connection of its own and with every read succeeding,
 * finds that SQLite cannot use it. */
bool dama_is_proven_damaged(const char *path);
