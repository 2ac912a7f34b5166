/* Stored games as a PDN file, each with its review written in, if it has one. */
#pragma once

#include "session/library/library.h"

/* `ids` (int64_t) is copied; NULL stands for all games. */
void dama_export_reviewed_async(DamaLibrary *library, const GArray *ids, const char *path,
                                GAsyncReadyCallback callback, void *data);
/* Sets `*reviewed` to the number of games that had a review. */
bool dama_export_reviewed_finish(DamaLibrary *library, GAsyncResult *result, uint32_t *reviewed,
                                 GError **error);
