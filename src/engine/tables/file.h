/* A four-piece table in its file. Blocks are read and verified when they are first needed, so that
 * opening costs nothing and no damaged value is ever used. */
#pragma once

#include "engine/tables/index.h"

#include <glib.h>

typedef struct DamaTableFile DamaTableFile;

/* Free it with g_free(). */
char *dama_table_file_path(const char *dir, DamaRules rules);

/* Makes `*file` (which may be NULL) what is now at `path`: the same, a new one, or NULL if there is
 * none of the right size. No other thread may be reading it. */
void dama_table_file_refresh(DamaTableFile **file, const char *path, DamaRules rules);
void dama_table_file_free(DamaTableFile *self);

/* From any thread. Returns false if the entry's block is damaged, or another thread is loading it.
 */
bool dama_table_file_read(DamaTableFile *self, uint32_t index, DamaTableValue *value);

/* Replaces the file atomically with DAMA_FOUR_PIECE_ENTRIES values. */
bool dama_table_file_write(const char *path, DamaRules rules, const DamaTableValue *values,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaTableFile, dama_table_file_free)
