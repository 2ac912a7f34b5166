/* Finished lessons and attempts at puzzles. Times are Unix seconds. */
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

bool dama_store_finish_lesson(DamaStore *self, const char *id, int64_t at, GError **error);
bool dama_store_add_attempt(DamaStore *self, const DamaAttempt *attempt, GError **error);

/* Adds new strings to the set `lessons`, and appends each DamaAttempt, oldest first. */
bool dama_store_load_learning(DamaStore *self, GHashTable *lessons, GArray *attempts,
                              GError **error);
