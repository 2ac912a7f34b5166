/* Stored games as PDN, in the order in which they were added. */
#pragma once

#include "store/store.h"

#include <stdio.h>

/* The games in `ids` (int64_t), or all if that is NULL. A damaged game is a failure, after the
 * others are written. */
bool dama_store_export(DamaStore *self, const GArray *ids, FILE *out, GError **error);

/* The same into a file, which is replaced only once all is written. */
bool dama_store_export_file(DamaStore *self, const GArray *ids, const char *path, GError **error);

/* Returns a new text for a game, given its PDN and its stored review; or NULL to leave it. */
typedef char *(*DamaAnnotateFunc)(const char *pdn, const char *review, void *data);

/* As dama_store_export_file(), with each reviewed game passed through `annotate`. */
bool dama_store_export_reviewed(DamaStore *self, const GArray *ids, DamaAnnotateFunc annotate,
                                void *data, const char *path, GError **error);
