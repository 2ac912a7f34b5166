/* A game's review. The store keeps its text without reading it. */
#pragma once

#include "store/statistics-values.h"
#include "store/store.h"

/* What the statistics use. It is dropped when the game's main line changes. */
typedef struct {
  struct {
    double accuracy; /* from 0 to 100, or below 0 if no move was judged */
    uint32_t counts[DAMA_STORED_MISTAKE_KINDS];
  } sides[2];
} DamaStoredReviewStats;

/* `line` is dama_line_hash() of what was reviewed. A game that is missing, or has another main line
 * by now, is passed over. */
bool dama_store_save_review(DamaStore *self, int64_t game, int64_t line, const char *text,
                            const char *engine_version, const DamaStoredReviewStats *stats,
                            GError **error);

/* Sets `*text` to a new string, or to NULL if the game has no review. */
bool dama_store_load_review(DamaStore *self, int64_t game, char **text, GError **error);

/* A new array with the ids (int64_t) of a profile's latest reviewed games against the computer
 * or a friend. */
GArray *dama_store_reviewed_games(DamaStore *self, int64_t profile, uint32_t limit, GError **error);
