/* What library.c lends to the files that are built on it, in this folder. */
#pragma once

#include "session/library/library.h"
#include "session/library/upkeep.h"

DamaPlace *dama_game_ref_get_place(DamaGameRef *self);

DamaLanes *dama_library_get_lanes(DamaLibrary *self);
DamaUpkeep *dama_library_get_upkeep(DamaLibrary *self);
const char *dama_library_get_path(DamaLibrary *self);

bool dama_library_holds(DamaLibrary *self, DamaGameRef *ref);
/* A new array with a DamaOpenGame for each held game that was saved. */
GArray *dama_library_copy_held(DamaLibrary *self);

/* Submits `call` with a new task. */
void dama_library_begin(DamaLibrary *self, DamaCall call, GCancellable *cancellable,
                        GAsyncReadyCallback callback, void *data);

void dama_library_announce_change(DamaLibrary *self);
/* Emits "deleted" for the held games among the ids (int64_t). */
void dama_library_announce_deletion(DamaLibrary *self, const GArray *ids);
