/* What the library offers to someone who is filling in a game's details. */
#pragma once

#include "record/record.h"
#include "store/store.h"

/* Up to `limit` names in which each word of `typed` begins a word, whatever the case and accents:
 * the profiles', and then those most frequent in the latest games that have such words. */
GStrv dama_store_complete_name(DamaStore *self, const char *typed, uint32_t limit, GError **error);

/* Sets `*record` to a new copy of the latest entered or imported game that names an event, if there
 * is one among the last few; otherwise to NULL. */
bool dama_store_last_event(DamaStore *self, DamaRecord **record, GError **error);

/* A new query for the table `search`, for games with words that begin as those of `name` do; NULL
 * if it has no words. */
char *dama_name_search(const char *name);

/* In SQL on `games`: it was entered or imported. */
#define DAMA_SQL_PLAYED_ELSEWHERE "mode = 0"
