/* A Hub engine's search. It runs on its own thread, which prints its `info` and `done` lines. */
#pragma once

#include "engine/engine.h"

typedef struct DamaHubSearch DamaHubSearch;

DamaHubSearch *dama_hub_search_new(void);
void dama_hub_search_free(DamaHubSearch *self);

/* Copies the request. The engine must be left alone until the search has been stopped or finished.
 * One that ponders, or has no limits, holds its `done` back until then. */
void dama_hub_search_start(DamaHubSearch *self, DamaEngine *engine,
                           const DamaSearchRequest *request, bool ponder);

/* These do nothing where no search runs. */
void dama_hub_search_stop(DamaHubSearch *self);
void dama_hub_search_ponder_hit(DamaHubSearch *self);
/* Waits for a search that ends by itself, and stops any other. */
void dama_hub_search_finish(DamaHubSearch *self);

/* Writes a whole line to standard output at once, from any thread. */
void dama_hub_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
