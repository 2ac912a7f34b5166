/* What the pages ask of the library. Each answer comes on the main thread, and `owner` is kept
 * alive until then. `error` is NULL on success. */
#pragma once

#include "session/library/library.h"
#include "store/listing.h"
#include "store/positions.h"
#include "store/statistics.h"

/* `stats` is lent. */
typedef void (*DamaStatisticsFunc)(GObject *owner, DamaHelpFilter filter,
                                   const DamaStatistics *stats, const GError *error);
void dama_library_ask_statistics(DamaLibrary *self, DamaHelpFilter filter,
                                 DamaStatisticsFunc answered, GObject *owner);

/* `names` is lent, and NULL after a failure. */
typedef void (*DamaNamesFunc)(GObject *owner, const char *const *names);
void dama_library_ask_frequent_names(DamaLibrary *self, uint32_t limit, DamaNamesFunc answered,
                                     GObject *owner);

typedef struct {
  DamaPosition position;
  int64_t except; /* a game to leave out */
  uint32_t max_games;
  DamaExploration found;
  GPtrArray *games; /* a DamaSummary for each of `found.latest` that could be read */
} DamaLookup;

void dama_lookup_clear(DamaLookup *self);

/* `lookup` has the question's first three fields and the answer, and the callee clears it. */
typedef void (*DamaLookupFunc)(GObject *owner, DamaLookup lookup, const GError *error);
void dama_library_look_up(DamaLibrary *self, const DamaPosition *position, int64_t except,
                          uint32_t max_games, DamaLookupFunc answered, GObject *owner);
