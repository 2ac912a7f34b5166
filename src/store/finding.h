/* The games that a filter finds. The collection and the search's words are settled at once, as a
 * set; what is asked of the games' columns is left to each query. Keep one within a transaction. */
#pragma once

#include "store/listing-values.h"
#include "store/store.h"

typedef struct DamaFinding DamaFinding;

/* A failure here or below stays with the store. `filter` must outlive it. */
DamaFinding *dama_finding_new(DamaStore *store, const DamaFilter *filter);
void dama_finding_free(DamaFinding *self);

uint32_t dama_finding_count(DamaFinding *self);
/* Appends ids (int64_t), in the filter's order. A `limit` below 0 is none. */
void dama_finding_list(DamaFinding *self, uint32_t offset, int64_t limit, GArray *ids);

/* What the row of a game says of its players. The names are lent, and empty if there are none. */
typedef struct {
  int64_t id;
  const char *names[2];
  DamaResult result;
} DamaPairing;

/* Calls `func` for each game, in the order they were added, until it returns false. */
typedef bool (*DamaPairingFunc)(const DamaPairing *game, void *data);
void dama_finding_visit(DamaFinding *self, DamaPairingFunc func, void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaFinding, dama_finding_free)
