/* The four-piece endgame tables on disk, one file for each rule set. Those for three pieces are
 * part of the program. An engine whose `tables_dir` is the same folder finds new files by itself.
 */
#pragma once

#include "rules/rules.h"

#include <glib.h>
#include <stdatomic.h>

typedef enum { DAMA_TABLES_MISSING, DAMA_TABLES_DAMAGED, DAMA_TABLES_READY } DamaTablesState;

/* Called on the building thread, a few hundred times at most, as `fraction` grows to 1. */
typedef void (*DamaTablesProgressFunc)(double fraction, void *data);

/* The folder in the user's cache. Free it with g_free(). */
char *dama_tables_default_dir(void);

/* The bytes that one rule set's file takes. */
uint64_t dama_tables_file_size(void);

/* Reads and verifies the whole file, so keep it off the main thread. */
DamaTablesState dama_tables_check(const char *dir, DamaRules rules);

/* Blocks for about 20 seconds, on one thread. The file appears whole or not at all. If another
 * thread sets `cancel`, it soon returns false and leaves `error` unset. `cancel` and `progress` may
 * be NULL. */
bool dama_tables_build(const char *dir, DamaRules rules, const atomic_bool *cancel,
                       DamaTablesProgressFunc progress, void *data, GError **error);
