/* What the pages ask of the library. */
#pragma once

#include "session/library/library.h"
#include "store/listing.h"
#include "store/positions.h"
#include "store/statistics.h"

/* For a view that wants only its latest answer. Both cancel the question in `*slot`, if any; the
 * first puts a new cancellable there and lends it. */
GCancellable *dama_cancellable_renew(GCancellable **slot);
void dama_cancellable_clear(GCancellable **slot);

void dama_library_statistics_async(DamaLibrary *self, int64_t profile, DamaHelpFilter filter,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   void *data);
bool dama_library_statistics_finish(DamaLibrary *self, GAsyncResult *result, DamaStatistics *stats,
                                    GError **error);

/* The computer's strength that suits the player now, as a rating; -1 after a failure. */
void dama_library_matched_strength_async(DamaLibrary *self, int64_t profile,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         void *data);
int32_t dama_library_matched_strength_finish(DamaLibrary *self, GAsyncResult *result,
                                             GError **error);

/* For a finished game whose save has been asked for. */
void dama_library_standing_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, void *data);
bool dama_library_standing_finish(DamaLibrary *self, GAsyncResult *result, DamaStanding *standing,
                                  GError **error);

/* A new reference to the game against the computer that the profile last left unfinished; NULL if
 * it has none. */
void dama_library_unfinished_async(DamaLibrary *self, int64_t profile, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, void *data);
DamaGameRef *dama_library_unfinished_finish(DamaLibrary *self, GAsyncResult *result,
                                            GError **error);

void dama_library_frequent_names_async(DamaLibrary *self, int64_t collection, uint32_t limit,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       void *data);
GStrv dama_library_frequent_names_finish(DamaLibrary *self, GAsyncResult *result, GError **error);

typedef struct {
  DamaPosition position;
  int64_t except; /* a game to leave out */
  uint32_t max_games;
  DamaExploration found;
  GPtrArray *games; /* a DamaSummary for each of `found.latest` that could be read */
} DamaLookup;

void dama_lookup_clear(DamaLookup *self);

void dama_library_look_up_async(DamaLibrary *self, const DamaPosition *position, int64_t except,
                                uint32_t max_games, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
/* On success it clears `lookup`, and fills it with the question and its answer. */
bool dama_library_look_up_finish(DamaLibrary *self, GAsyncResult *result, DamaLookup *lookup,
                                 GError **error);
