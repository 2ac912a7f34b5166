/* Finding games, a page at a time. */
#pragma once

#include "store/listing-values.h"
#include "store/store.h"

bool dama_store_count(DamaStore *self, const DamaFilter *filter, uint32_t *count, GError **error);

/* A new array of int64_t, in the filter's order. A `limit` below 0 is none. */
GArray *dama_store_list(DamaStore *self, const DamaFilter *filter, uint32_t offset, int64_t limit,
                        GError **error);

/* A new array with a DamaSummary for each id; it has NULL for a game that is gone. */
GPtrArray *dama_store_summarize(DamaStore *self, const GArray *ids, GError **error);

/* The names that occur most in the latest games between people, in a collection or with 0 in the
 * library. */
GStrv dama_store_frequent_names(DamaStore *self, int64_t collection, uint32_t limit,
                                GError **error);
