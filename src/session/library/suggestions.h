/* What the library offers to someone who is filling in a game's details: see store/names.h. */
#pragma once

#include "session/library/library.h"

void dama_library_complete_name_async(DamaLibrary *self, const char *typed,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      void *data);
GStrv dama_library_complete_name_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

/* A new record; NULL without an error if there is no such game. */
void dama_library_last_event_async(DamaLibrary *self, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, void *data);
DamaRecord *dama_library_last_event_finish(DamaLibrary *self, GAsyncResult *result, GError **error);
