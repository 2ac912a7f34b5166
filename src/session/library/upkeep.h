/* The work that nobody asks for: indexing positions, purging deleted games, the automatic backup,
 * and noticing what other programs do. It follows a change and then stops: an idle library sets no
 * timer. */
#pragma once

#include "session/library/lanes.h"

typedef struct DamaUpkeep DamaUpkeep;

/* `hear` gets a DAMA_NEWS_NOTICE when some of the work fails. */
DamaUpkeep *dama_upkeep_new(DamaLanes *lanes, DamaNewsFunc hear, void *data);
/* Once the lanes are closed. */
void dama_upkeep_free(DamaUpkeep *self);

void dama_upkeep_schedule(DamaUpkeep *self);
/* For an import or a renaming. Pauses add up, and the next change brings the work back. */
void dama_upkeep_set_paused(DamaUpkeep *self, bool paused);

void dama_upkeep_watch(DamaUpkeep *self, const char *library);
