/* The one file for all four-piece boards that Dama 1.0 built. It is still read, so that nobody has
 * to solve them again. Blocks are verified when they are first needed. */
#pragma once

#include "engine/tables/index.h"

#include <glib.h>

typedef struct DamaReleasedFile DamaReleasedFile;

/* Free it with g_free(). */
char *dama_released_file_path(const char *dir, DamaRules rules);

/* Makes `*file` (which may be NULL) what is now at `path`: the same, a new one, or NULL if there is
 * none of the right size. No other thread may be reading it. */
void dama_released_file_refresh(DamaReleasedFile **file, const char *path, DamaRules rules);
void dama_released_file_free(DamaReleasedFile *self);

/* From any thread. Returns false if the entry's block is damaged, or another thread is loading it.
 */
bool dama_released_file_read(DamaReleasedFile *self, uint32_t index, DamaTableValue *value);

/* Whether the file is there, and all of it passes. */
bool dama_released_file_is_sound(const char *path, DamaRules rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaReleasedFile, dama_released_file_free)
