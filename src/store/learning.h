/* Each profile's finished lessons, attempts at puzzles and other achievements. Times are Unix
 * seconds. */
#pragma once

#include "rules/rules.h"
#include "store/store.h"

typedef struct {
  DamaPosition position; /* its rule set is not stored */
  bool personal;
  bool solved;
  int32_t rating; /* the player's, afterwards */
  int64_t at;
} DamaAttempt;

bool dama_store_finish_lesson(DamaStore *self, int64_t profile, const char *id, int64_t at,
                              GError **error);
bool dama_store_add_attempt(DamaStore *self, int64_t profile, const DamaAttempt *attempt,
                            GError **error);
/* Of two values for one id, the greater stays. */
bool dama_store_achieve(DamaStore *self, int64_t profile, const char *id, int32_t value, int64_t at,
                        GError **error);

/* Adds new strings to the set `lessons` and, each with GINT_TO_POINTER() of its value, to
 * `achievements`. Appends each DamaAttempt, oldest first. */
bool dama_store_load_learning(DamaStore *self, int64_t profile, GHashTable *lessons,
                              GHashTable *achievements, GArray *attempts, GError **error);
