/* Weights on disk, in the format of engine/weights.h. Free them with g_aligned_free(). */
#pragma once

#include "engine/weights.h"

#include <glib.h>

/* All zeros, but for the header. */
DamaWeights *dama_weights_new(void);

/* Refuses a file of another version or shape, and names both. One of version 1, which had no header
 * and only the value, is read with zeros for the rest. */
DamaWeights *dama_weights_read(const char *path, GError **error);

bool dama_weights_write(const DamaWeights *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaWeights, g_aligned_free)
